import { Problem } from "../base/errors";
import type { ByteStore } from "./store";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

export type Content =
  { kind: "gzip" } | { kind: "zip" } | { kind: "text"; encoding: Encoding; bareCarriageReturns: boolean };

const SAMPLE_BYTES = 64 * 1024;

const CAPTURE = "To capture a log, run: TF_LOG=DEBUG terraform plan > run.log 2>&1";
const UNPACK = "Unpack it first, or pack it with gzip or zip.";

/** By their first bytes, read one byte to a character. */
const REFUSED: readonly [magic: RegExp, what: string, advice: string][] = [
  [
    /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4}|.{4}ftyp(?:hei|avif))/s,
    "a picture",
    CAPTURE,
  ],
  [/^%PDF-/, "a PDF document", "Give the log as the text file that it was."],
  [/^\xfd7zXZ\0/, "packed with xz", UNPACK],
  [/^BZh[1-9]1AY&SY/, "packed with bzip2", UNPACK],
  [/^\x28\xb5\x2f\xfd/, "packed with zstd", UNPACK],
  [/^7z\xbc\xaf/, "a 7-Zip archive", UNPACK],
  [/^Rar!\x1a/, "a RAR archive", UNPACK],
  [/^.{257}ustar[\0 ]/s, "a tar archive", "Unpack it first, and give the files that it holds."],
  [/^(?:\x7fELF|\xcf\xfa\xed\xfe|MZ\x90\0)/, "a program", CAPTURE],
];

/** Tells what a file is by its content, and throws a `Problem` that names it if tfsift cannot read it. */
export function sniff(name: string, store: ByteStore): Content {
  const sample = store.read(0, Math.min(SAMPLE_BYTES, store.size));
  const magic = String.fromCharCode(...sample.subarray(0, 300));
  if (magic.startsWith("\x1f\x8b")) return { kind: "gzip" };
  if (magic.startsWith("PK\x03\x04") || magic.startsWith("PK\x05\x06")) return { kind: "zip" };
  if (magic.startsWith("tfplan")) throw savedPlan(name);
  for (const [pattern, what, advice] of REFUSED) {
    if (pattern.test(magic)) throw new Problem("not-text", `${name} is ${what}, not a log. ${advice}`);
  }

  const encoding = encodingOf(sample);
  const text = new TextDecoder(encoding).decode(sample);
  if (store.size <= SAMPLE_BYTES && !/[^\s\0]/.test(text)) throw new Problem("empty", `${name} is empty. ${CAPTURE}`);
  if (isBinary(text)) throw new Problem("not-text", `${name} holds binary data, not a log. ${CAPTURE}`);
  if (isState(text)) throw stateFile(name);
  if (/^\s*\{\s*"tfsift"\s*:\s*"settings"/.test(text)) throw settingsFile(name);
  return { kind: "text", encoding, bareCarriageReturns: hasBareCarriageReturns(text) };
}

export function savedPlan(name: string): Problem {
  return new Problem(
    "saved-plan",
    `${name} is a saved binary plan, which holds the whole state. Give its text instead: terraform show -no-color PLANFILE > plan.txt`,
  );
}

function stateFile(name: string): Problem {
  return new Problem("state-file", `${name} is a state file, not a log, and should never be shared. ${CAPTURE}`);
}

function settingsFile(name: string): Problem {
  return new Problem(
    "settings-file",
    `${name} holds tfsift's settings, which are private. Load it in the review, or give it as --config.`,
  );
}

function encodingOf(sample: Uint8Array): Encoding {
  if (sample[0] === 0xff && sample[1] === 0xfe) return "utf-16le";
  if (sample[0] === 0xfe && sample[1] === 0xff) return "utf-16be";
  // With no BOM: text that is mostly ASCII has a zero in one half of each pair of bytes.
  const pairs = Math.min(sample.length, 4096) >>> 1;
  let low = 0;
  let high = 0;
  for (let at = 0; at < pairs * 2; at += 2) {
    if (sample[at] !== 0 && sample[at + 1] === 0) low++;
    if (sample[at] === 0 && sample[at + 1] !== 0) high++;
  }
  if (low > pairs * 0.6) return "utf-16le";
  return high > pairs * 0.6 ? "utf-16be" : "utf-8";
}

/** One random byte in ten is a control code. A log may hold binary bodies, but then it has records too. */
function isBinary(text: string): boolean {
  const controls = text.match(/[\x01-\x08\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  return controls > text.length * 0.04 && !/\[(?:TRACE|DEBUG|INFO|WARN|ERROR)\]|HTTP\/\d/.test(text);
}

function isState(text: string): boolean {
  const start = text.slice(0, 1000);
  return /^\s*\{\s*"version"\s*:\s*\d/.test(start) && /"serial"\s*:/.test(start) && /"lineage"\s*:/.test(start);
}

function hasBareCarriageReturns(text: string): boolean {
  return !text.slice(0, -1).includes("\n") && /\r[^\r\n]/.test(text);
}
