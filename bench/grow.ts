import { closeSync, openSync, writeSync } from "node:fs";
import { type Case, inputTexts, loadCases } from "../corpus/cases";

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/;
const OPAQUE = /^[\w-]{12,}$/;
const ALPHABETS = ["0123456789", "abcdef", "ghijklmnopqrstuvwxyz", "ABCDEF", "GHIJKLMNOPQRSTUVWXYZ"];

/** A recording cut at its changing values: even parts are fixed text, odd parts are values. */
interface Recording {
  parts: string[];
  credentials: Set<string>;
}

/**
 * The corpus's plain-text recordings, over and over. Each round has its own request ids and object ids, and every
 * tenth its own credentials, so the set of secrets grows with the log. Those are added to `planted`.
 */
export function* grownLog(planted: Set<string>): Generator<string> {
  const recordings = loadCases(/^rec-(?!.*(?:json|trace))/).map(loadRecording);
  for (let round = 0; ; round++) {
    for (const { parts, credentials } of recordings) {
      const varied = parts.map((part, index) => {
        if (index % 2 === 0) return part;
        if (!credentials.has(part)) return vary(part, round);
        const credential = vary(part, Math.floor(round / 10));
        planted.add(credential);
        return credential;
      });
      yield varied.join("");
    }
  }
}

/** Writes whole pieces until the file has at least that many bytes, or the pieces end. */
export function writePieces(path: string, pieces: Iterable<string>, bytes = Number.POSITIVE_INFINITY): void {
  const file = openSync(path, "w");
  let written = 0;
  for (const piece of pieces) {
    written += writeSync(file, piece);
    if (written >= bytes) break;
  }
  closeSync(file);
}

function loadRecording(recording: Case): Recording {
  const opaque = (recording.truth.secrets ?? []).filter(
    ({ value, class: kind }) => kind !== "name" && OPAQUE.test(value) && /\d/.test(value),
  );
  const values = opaque.map(({ value }) => value).sort((a, b) => b.length - a.length);
  return {
    parts: inputTexts(recording)[0].split(new RegExp(`(${[...values, UUID.source].join("|")})`)),
    credentials: new Set(opaque.filter((secret) => secret.class === "credential").map(({ value }) => value)),
  };
}

/** The value with its last six characters changed by `round`, each within its own alphabet. */
function vary(value: string, round: number): string {
  let rest = round;
  const tail = [...value.slice(-6)].map((character) => {
    const alphabet = ALPHABETS.find((letters) => letters.includes(character));
    if (!alphabet) return character;
    const shifted = alphabet[(alphabet.indexOf(character) + rest) % alphabet.length];
    rest = Math.floor(rest / alphabet.length);
    return shifted;
  });
  return value.slice(0, -6) + tail.join("");
}
