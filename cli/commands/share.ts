import { Problem } from "../../lib/base/errors";
import { distinct } from "../../lib/base/lists";
import type { Session } from "../../lib/engine/session";
import { describeRepro } from "../../lib/repro/describe";
import type { Finding } from "../../lib/rules/rule";
import { oversizeNotice, prepareExport } from "../../lib/share/export";
import { redactionOf } from "../../lib/share/material";
import { COMPRESSED, type Format, type Selection } from "../../lib/share/request";
import { hasChoices, sliceChoices } from "../../lib/share/slice/choices";
import { counted, formatBytes, formatCount } from "../../lib/text/format";
import { inputPaths } from "../inputs";
import type { ShareOptions } from "../options";
import { guardDestination, Outputs, STDOUT } from "../output";
import { filesRead, withSession } from "../session";
import { Status } from "../status";
import { summarise, warnOfNote } from "../summary";

const ENDINGS: readonly [string, Format][] = [
  [".gz", "gzip"],
  [".md", "markdown"],
  [".har.zip", "har-zip"],
  [".zip", "bundle"],
  [".har", "har"],
  [".yaml", "cassette"],
  [".yml", "cassette"],
];
const BINARY_FORMATS: readonly Format[] = ["gzip", "bundle", "har-zip"];

export async function share(given: string[], options: ShareOptions): Promise<void> {
  const { output = STDOUT, note } = options;
  const format = formatOf(options, output);
  const paths = [...inputPaths(given), ...(options.repro === undefined ? [] : [options.repro])];
  const status = new Status(options.quiet);
  guardDestination(output, filesRead(paths, options));

  await withSession(paths, options, status, async (session) => {
    const selection = await selectionOf(options, session);
    const plan = options.repro === undefined ? undefined : session.inputs.length - 1;
    const { bytes, slice, repro, notices } = await prepareExport(session, { format, selection, note, repro: plan });
    const outputs = new Outputs();
    const size = await outputs.write(output, bytes());
    outputs.commit();

    const extent = slice ? `, a slice of ${formatCount(slice.kept)} of ${counted(slice.total, "line")}` : "";
    status.note(`wrote ${formatBytes(size)} (${format}${extent})`);
    await summarise(session, status);
    await warnOfNote(session, note, status);
    for (const notice of [...(repro ? describeRepro(repro) : []), ...notices]) status.note(notice);
    const oversize = oversizeNotice(size);
    if (oversize) status.note([oversize, ...(await waysToShrink(session, format, selection))].join(" "));
  });
}

async function waysToShrink(session: Session, format: Format, selection: Selection | undefined): Promise<string[]> {
  const canSlice = !selection && hasChoices(sliceChoices(await session.analyse()));
  const packed = COMPRESSED[format];
  return [
    ...(packed ? [`Compress it with --format ${packed}.`] : []),
    ...(canSlice ? ["Add --resource, --provider or --finding for a slice."] : []),
  ];
}

function formatOf({ format: named, note, repro }: ShareOptions, output: string): Format {
  const format =
    named ??
    ENDINGS.find(([ending]) => output.toLowerCase().endsWith(ending))?.[1] ??
    (repro === undefined ? "log" : "bundle");
  if (named === undefined && /\.(?:har|md|zip)\.gz$/i.test(output)) {
    throw new Problem("bad-request", "Only a log is written gzipped. Name the --format, and pipe it through gzip.");
  }
  if (note !== undefined && format !== "markdown" && format !== "bundle") {
    throw new Problem("bad-request", "Only the formats markdown and bundle can carry a note.");
  }
  if (repro !== undefined && format !== "bundle")
    throw new Problem("bad-request", "Only a bundle can carry a reproduction. Name a .zip file.");
  if (BINARY_FORMATS.includes(format) && output === STDOUT && process.stdout.isTTY) {
    throw new Problem("bad-request", `The ${format} format is not text. Name a file for it with --output.`);
  }
  return format;
}

async function selectionOf(options: ShareOptions, session: Session): Promise<Selection | undefined> {
  const { resource = [], provider = [], finding = [] } = options;
  if (resource.length + provider.length + finding.length === 0) return undefined;
  const { findings } = await session.analyse();
  return {
    // The user may give an address as their configuration has it, with a name in it that has been replaced.
    resources: await Promise.all(resource.map((address) => redactionOf(session).redactText(address))),
    // As `required_providers` has it, such as hashicorp/aws.
    providers: provider.map((source) => source.replace(/^.*\//, "")),
    findings: finding.flatMap((name) => findingsNamed(name, findings)),
  };
}

/** By a rule, or by the number that `analyze` prints. */
function findingsNamed(name: string, findings: readonly Finding[]): number[] {
  const indices = findings.flatMap(({ rule }, index) => (rule === name || String(index + 1) === name ? [index] : []));
  if (indices.length > 0) return indices;
  const rules = distinct(findings.map(({ rule }) => rule)).join(", ");
  const known = findings.length === 0 ? "no findings" : `${counted(findings.length, "finding")}, of the rules ${rules}`;
  throw new Problem("bad-request", `There is no finding "${name}". The log has ${known}.`);
}
