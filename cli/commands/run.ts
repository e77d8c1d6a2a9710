import { rmSync } from "node:fs";
import { Problem } from "../../lib/base/errors";
import type { Session } from "../../lib/engine/session";
import { describeRepro } from "../../lib/repro/describe";
import { type Export, oversizeNotice, prepareExport } from "../../lib/share/export";
import { withoutPackText } from "../../lib/share/known-issues";
import { NOTE_CHARS } from "../../lib/share/request";
import { formatBytes } from "../../lib/text/format";
import { configOf } from "../config";
import { explainFailure } from "../exit";
import type { RunOptions } from "../options";
import { Outputs } from "../output";
import { exitOnSignals, PrivateFolder } from "../private-folder";
import { projectOf } from "../project";
import { gather, RAW_FILES, rawPaths, runCommand } from "../run/capture";
import { destinationOf } from "../run/destination";
import { type Invocation, readInvocation } from "../run/invocation";
import { teachingFiles } from "../run/teaching";
import { withSession } from "../session";
import { eraseProgress, Status } from "../status";
import { summarise, warnOfNote } from "../summary";
import { knownIssuesText, packText } from "../terminal/known-issues";
import { findingsText } from "../terminal/report";
import { Screen } from "../terminal/screen";

export async function run(command: string[], options: RunOptions): Promise<void> {
  // Whatever can be refused is refused now: an apply cannot be repeated.
  const { packs } = await configOf(options);
  await projectOf(options);
  destinationOf(options);
  if ((options.note?.length ?? 0) > NOTE_CHARS)
    throw new Problem("bad-request", `The note is longer than ${NOTE_CHARS} characters.`);
  const invocation = readInvocation(command, process.env);
  const status = new Status(options.quiet);
  const raw = new PrivateFolder();

  const ending = await runCommand(invocation, raw, packs);
  exitOnSignals();
  process.exitCode = ending.status;
  if (rawPaths(raw, RAW_FILES.log).length === 0)
    return new Status().note(`${command[0]} wrote no log, so there is no bundle.`);
  try {
    if (!ending.wasSignalled) await gather(invocation, raw, status);
    await report(invocation, raw, options, status);
  } catch (error) {
    const failure = explainFailure(error);
    keepRawLog(raw, invocation, failure.message);
    process.exitCode = ending.status || failure.status;
  }
}

async function report(invocation: Invocation, raw: PrivateFolder, options: RunOptions, status: Status): Promise<void> {
  const logs = rawPaths(raw, RAW_FILES.log, RAW_FILES.console);
  const [planJson] = rawPaths(raw, RAW_FILES.plan);
  const teaching = await teachingFiles(invocation, raw, process.env);
  const write = (paths: readonly string[], repro?: number): Promise<void> =>
    withSession(paths, options, status, (session) => writeBundle(session, repro, options, status), { teaching });

  if (invocation.plan && options.repro) {
    try {
      if (planJson) return await write([...logs, planJson], logs.length);
      status.note("The bundle gets no reproduction, since no plan was saved.");
    } catch (error) {
      // The log is worth having without it. Any other fault will come again.
      if (error instanceof Problem && error.code === "empty") status.note(error.message);
      else status.note(`The bundle gets no reproduction: ${explainFailure(error).message}`);
    }
  }
  return write(logs);
}

async function writeBundle(
  session: Session,
  repro: number | undefined,
  options: RunOptions,
  status: Status,
): Promise<void> {
  const bundle = await prepareExport(session, { format: "bundle", note: options.note, repro });
  const findings = await findingsOf(bundle);
  const destination = destinationOf(options);
  const outputs = new Outputs();
  const size = await outputs.write(destination, bundle.bytes());
  outputs.commit();

  // Standard output is the command's own.
  eraseProgress();
  if (!options.quiet) process.stderr.write(`${findings}\n`);
  await summarise(session, status);
  await warnOfNote(session, options.note, status);
  for (const notice of [bundle.repro ? describeRepro(bundle.repro) : [], oversizeNotice(size) ?? []].flat())
    status.note(notice);
  status.note(`wrote ${destination} (${formatBytes(size)})`);
  status.note(`Before you attach it, read the words that are left in it: tfsift review ${destination}`);
  if (bundle.repro) status.note(`To read the reproduction: unzip -p ${destination} "repro/*"`);
}

function keepRawLog(raw: PrivateFolder, { folder }: Invocation, cause: string): void {
  raw.isKept = true;
  for (const name of [RAW_FILES.saved, RAW_FILES.plan, RAW_FILES.schema]) rmSync(raw.file(name), { force: true });
  const status = new Status();
  status.note(cause);
  status.note(`No bundle was written. The raw log is kept, and holds secrets: ${raw.file(RAW_FILES.log)}`);
  status.note(
    `Try again with: tfsift share ${rawPaths(raw, RAW_FILES.log, RAW_FILES.console).join(" ")} --learn-from ${folder} -o bundle.zip`,
  );
  status.note(`Then delete ${raw.path}`);
}

async function findingsOf({ material }: Export): Promise<string> {
  const screen = new Screen(process.stderr, process.env);
  const report = await material.analyse();
  const view = {
    report,
    run: undefined,
    session: material,
    names: material.sources,
    bundles: [],
    verbose: false,
    screen,
  };
  const text = [...findingsText(view), ...knownIssuesText(view)].join("");
  material.redaction.check(
    withoutPackText(
      text,
      report.knownIssues.map((it) => packText(screen, it)),
    ),
  );
  return text;
}
