import { Problem } from "../base/errors";
import { isPackText } from "../packs/pack";
import { type Encoding, encodingOf } from "./encoding";
import { hasBareCarriageReturns } from "./line-ends";
import { isSettingsText, isStateText } from "./private-files";
import type { ByteStore } from "./store";

export type Content =
  { kind: "gzip" } | { kind: "zip" } | { kind: "text"; encoding: Encoding; bareCarriageReturns: boolean };

const SAMPLE_BYTES = 64 * 1024;

const CAPTURE = "To capture a log, run: TF_LOG=DEBUG terraform plan > run.log 2>&1";
const UNPACK = "Unpack it first, or pack it with gzip or zip.";
const DECODE = "Open it in a mail program or a browser, and save the log as plain text.";

/** By their first bytes, read one byte to a character. */
const REFUSED: readonly [magic: RegExp, what: string, advice: string][] = [
  [
    /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4}|.{4}ftyp(?:hei|avif))/s,
    "a picture",
    CAPTURE,
  ],
  [/^%PDF-/, "a PDF document", "Give the log as the text file that it was."],
  [/^\{\\rtf/, "a rich-text (RTF) document", "Save it as plain text."],
  [/^(?:\xff\xfe\0\0|\0\0\xfe\xff)/, "UTF-32 text", "Convert it first: iconv -f UTF-32 -t UTF-8 FILE > run.log"],
  [/^\{\s*"version": ?[123],\s*"(?:width|height|term)":/, "a terminal recording", CAPTURE],
  [/^.{3}[\x40-\x7f].{2}[\0-\x0f]\0[^\0].\0\0/s, "a terminal recording", CAPTURE],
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
  if (isEncodedMail(text) || isQuotedPrintable(text)) {
    const what = /quoted-printable/i.test(text) || !isEncodedMail(text) ? "quoted-printable" : "base64";
    throw new Problem("not-text", `${name} is ${what} text, as in an e-mail, where secrets cannot be found. ${DECODE}`);
  }
  if (isStateText(text)) throw stateFile(name);
  if (isSettingsText(text)) throw settingsFile(name);
  if (isPackText(text)) throw new Problem("settings-file", `${name} is a pack, not a log. Give it as --config.`);
  return { kind: "text", encoding, bareCarriageReturns: hasBareCarriageReturns(text) };
}

export function savedPlan(name: string): Problem {
  return new Problem(
    "saved-plan",
    `${name} is a saved binary plan, which holds the whole state. Give its text instead: terraform show -no-color PLANFILE > plan.txt`,
  );
}

function stateFile(name: string): Problem {
  const advice = "To learn from it what is private, give it as --learn-from, or drop it on the page by itself.";
  return new Problem("state-file", `${name} is a state file, not a log, and should never be shared. ${advice}`);
}

function settingsFile(name: string): Problem {
  return new Problem(
    "settings-file",
    `${name} holds tfsift's settings, which are private. Load it in the review, or give it as --config.`,
  );
}

/** One random byte in ten is a control code. A log may hold binary bodies, but then it has records too. */
function isBinary(text: string): boolean {
  const controls = text.match(/[\x01-\x08\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  return controls > text.length * 0.04 && !/\[(?:TRACE|DEBUG|INFO|WARN|ERROR)\]|HTTP\/\d/.test(text);
}

/** A log may hold such a body, but then most of its equals signs stand bare. */
function isQuotedPrintable(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const softBreaks = count(/^.{70,75}=\r?$/gm);
  const escaped = count(/=3D/g);
  const isEncoded = escaped > 2 || (softBreaks > 0 && (escaped > 0 || /^(?=.{70,75}=\r?$)\S+ \[[A-Z]+\] /m.test(text)));
  return isEncoded && escaped + softBreaks > 4 * count(/=(?![\dA-F]{2}|\r?$)/gm);
}

function isEncodedMail(text: string): boolean {
  const headers = /^(?:(?:From |[\w-]+:|[ \t]).*\r?\n)+/.exec(text)?.[0] ?? "";
  return /^MIME-Version:/im.test(headers) && /^Content-Transfer-Encoding: *(?:quoted-printable|base64)/im.test(text);
}
