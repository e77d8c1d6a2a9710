import { Problem } from "../base/errors";
import type { Bytes } from "../base/streams";
import type { Session } from "../engine/session";
import type { Reproduction, ReproFacts } from "../repro/build/build";
import type { RedactedSource } from "../source/source";
import { formatBytes } from "../text/format";
import { cassetteSource } from "./cassette";
import { checkedBytes } from "./checked";
import { gzip, zip } from "./compress";
import { derivedSource, fixedBlock, renamed } from "./derived";
import { harSource } from "./har";
import { manifestOf, openedBundles } from "./manifest";
import { issueMarkdown } from "./markdown/issue";
import { citingLog, type Material, materialWithout, type SliceFacts } from "./material";
import { splitName } from "./names";
import { reproductionOf, savedPlansOf } from "./reproduction";
import { ATTACHMENT_BYTES, type ExportRequest, type Format, NOTE_CHARS, type Selection } from "./request";
import { sliceMaterial } from "./slice/slice";

/** One file that may leave the machine. */
export interface Export {
  fileName: string;
  mediaType: string;
  /** Exactly the text that it holds, for the preview: the files of a bundle, or the inputs that a log is made of. */
  contents: readonly RedactedSource[];
  /** What it was made from. */
  material: Material;
  slice: SliceFacts | undefined;
  repro: ReproFacts | undefined;
  /** What the user should know before sharing it. */
  notices: string[];
  /** Through the final check, which throws a `leak` Problem rather than let a known value pass. */
  bytes(): Bytes;
}

type Packed = Omit<Export, "material" | "slice" | "repro" | "notices">;

interface Job {
  material: Material;
  input: number | undefined;
  /** Redacted. */
  note: string;
  reproduction: Reproduction | undefined;
  signal: AbortSignal | undefined;
}

const LINE_FEED = 10;
const NO_HAR_ON_GITHUB = "GitHub takes no .har file as an attachment. It takes the zipped HTTP archive (.har.zip).";
const REPRO_LOST =
  "The reproduction of the bundle that was opened is not in this one. To remove more and keep it, capture the plan again with your settings: tfsift run --config FILE -- terraform plan";

const PACKERS: Record<Format, (job: Job) => Packed | Promise<Packed>> = {
  log: packLog,
  gzip: packGzip,
  markdown: packMarkdown,
  bundle: packBundle,
  har: packHar,
  "har-zip": packZippedHar,
  cassette: packCassette,
};

export async function prepareExport(
  session: Session,
  { format, selection, input, note = "", repro, withoutPlanJson }: ExportRequest,
  { signal }: { signal?: AbortSignal } = {},
): Promise<Export> {
  if (note.length > NOTE_CHARS) {
    throw new Problem("bad-request", `The note is longer than ${NOTE_CHARS} characters. Give long text as an input.`);
  }
  if (repro !== undefined && format !== "bundle")
    throw new Problem("bad-request", "Only a bundle can carry a reproduction.");
  const withheld = withoutPlanJson ? savedPlansOf(session) : [];
  const { material, reproduction } =
    repro === undefined
      ? { material: await materialFor(session, selection, withheld, signal), reproduction: undefined }
      : await reproductionOf(session, repro, selection, signal);
  // These two say how many values were removed.
  if (format === "bundle" || format === "markdown") await material.redaction.review.complete(signal);
  const redactedNote = note.trim() === "" ? "" : await material.redaction.redactText(note.trim());
  const packed = await PACKERS[format]({
    material,
    input: selection ? undefined : input,
    note: redactedNote,
    reproduction,
    signal,
  });
  return {
    ...packed,
    material,
    slice: material.slice,
    repro: reproduction?.facts,
    notices: [
      ...material.notices,
      ...(format === "har" ? [NO_HAR_ON_GITHUB] : []),
      ...(format === "bundle" && !reproduction && openedBundles(session).some((it) => it.repro) ? [REPRO_LOST] : []),
    ],
  };
}

function materialFor(
  session: Session,
  selection: Selection | undefined,
  withheld: readonly number[],
  signal: AbortSignal | undefined,
): Material | Promise<Material> {
  return selection
    ? sliceMaterial(session, selection, signal, { withheld })
    : materialWithout(session, withheld, signal);
}

/** In bytes. It takes a full pass: where the bytes are kept anyway, count those. */
export async function sizeOf({ bytes }: Export): Promise<number> {
  let size = 0;
  for await (const chunk of bytes()) size += chunk.length;
  return size;
}

export function oversizeNotice(size: number): string | undefined {
  if (size <= ATTACHMENT_BYTES) return undefined;
  const limit = formatBytes(ATTACHMENT_BYTES);
  return `At ${formatBytes(size)}, this is over the ${limit} that GitHub takes as an attachment.`;
}

function packLog({ material, input }: Job): Packed {
  const { sources } = material;
  if (input !== undefined && !sources[input]) throw new Problem("bad-request", "There is no such input.");
  const inputs = input === undefined ? [...sources.keys()] : [input];
  return {
    fileName: logNameOf(material, inputs),
    mediaType: "text/plain;charset=utf-8",
    contents: inputs.map((index) => sources[index]),
    bytes: () => joinInputs(material, inputs),
  };
}

/** An input whose last line has no end would run into the next one's first. */
async function* joinInputs(material: Material, inputs: readonly number[]): Bytes {
  let lastByte = LINE_FEED;
  for (const input of inputs) {
    if (lastByte !== LINE_FEED) yield Uint8Array.of(LINE_FEED);
    for await (const chunk of material.checkedBytes(input)) {
      lastByte = chunk.at(-1) ?? lastByte;
      yield chunk;
    }
  }
}

function packGzip(job: Job): Packed {
  const { fileName, contents, bytes } = packLog(job);
  return { fileName: `${fileName}.gz`, mediaType: "application/gzip", contents, bytes: () => gzip(bytes()) };
}

async function packMarkdown(job: Job): Promise<Packed> {
  const material = citingLog(job.material, logNameOf(job.material));
  const source = textFile(fileNameOf(material, ".md"), await issueMarkdown(material, job.note), job);
  return packOne(source, "text/markdown;charset=utf-8", job);
}

async function packHar(job: Job): Promise<Packed> {
  const material = citingLog(job.material, logNameOf(job.material));
  const { exchanges } = await material.analyse();
  if (exchanges.length === 0) throw noTraffic(material, "HTTP requests, so a HAR file");
  return packOne(harSource(fileNameOf(material, ".har"), exchanges, material.sources), "application/json", job);
}

async function packZippedHar(job: Job): Promise<Packed> {
  const { fileName: name, contents, bytes } = await packHar(job);
  return {
    fileName: `${name}.zip`,
    mediaType: "application/zip",
    contents,
    bytes: () => zip([{ name, bytes: bytes() }]),
  };
}

async function packCassette(job: Job): Promise<Packed> {
  const { material } = job;
  const answered = (await material.analyse()).exchanges.filter(({ status, pasted }) => status !== null && !pasted);
  if (answered.length === 0) throw noTraffic(material, "answered requests, so a cassette");
  return packOne(cassetteSource(fileNameOf(material, ".yaml"), answered, material.sources), "application/yaml", job);
}

function noTraffic({ slice }: Material, what: string): Problem {
  return new Problem("empty", `${slice ? "The slice" : "The log"} shows no ${what} would be empty. Share it as a log.`);
}

async function packBundle(job: Job): Promise<Packed> {
  const { material, note, reproduction, signal } = job;
  const manifest = manifestOf(material, note, reproduction?.facts);
  const inputs = material.sources.map((source, input) => renamed(source, manifest.inputs[input].name));
  const papers = [
    textFile("manifest.json", `${JSON.stringify(manifest, null, 2)}\n`, job),
    textFile("summary.md", await issueMarkdown({ ...material, sources: inputs }, note), job),
    ...(reproduction?.files ?? []).map(({ name, text }) => textFile(name, text, job)),
  ];
  return {
    fileName: fileNameOf(material, ".zip"),
    mediaType: "application/zip",
    contents: [...papers, ...inputs],
    bytes: () =>
      zip([
        ...papers.map((paper) => ({ name: paper.name, bytes: checkedBytes(paper, material.redaction, signal) })),
        ...inputs.map(({ name }, input) => ({ name, bytes: material.checkedBytes(input) })),
      ]),
  };
}

function packOne(source: RedactedSource, mediaType: string, { material, signal }: Job): Packed {
  const bytes = (): Bytes => checkedBytes(source, material.redaction, signal);
  return { fileName: source.name, mediaType, contents: [source], bytes };
}

/** Checked at once, since a person may copy it from the preview. */
function textFile(name: string, text: string, { material }: Job): RedactedSource {
  material.redaction.check(text);
  return derivedSource(name, [fixedBlock(text)]);
}

function logNameOf(material: Material, inputs: readonly number[] = [...material.sources.keys()]): string {
  const { name } = material.sources[inputs[0]];
  return fileNameOf(material, inputs.length === 1 ? splitName(name)[1] : ".log", name);
}

function fileNameOf({ sources, slice }: Material, ending: string, name: string = sources[0].name): string {
  return `${splitName(name)[0]}.${slice ? "slice" : "redacted"}${ending}`;
}
