import { readRecords } from "../../log/records";
import { blockCount } from "../../source/source";
import { textSource } from "../../source/text";
import { isCredential } from "../kinds";
import type { RunScan, Segment } from "../segment";
import type { Sighting } from "../sighting";
import { learn } from "./learn";
import type { LearnOptions } from "./options";
import { LEARN_SCANS } from "./scans";

const BASE62 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** Learns from each text as one segment, all in one worker. */
export function sightingsOf(texts: string | string[], options?: LearnOptions): Promise<Sighting[]> {
  const segments = [texts].flat().map((text, input): Segment => {
    const source = textSource(text);
    const records = (): ReturnType<Segment["records"]> => readRecords(source);
    return { input, source, blocks: [0, blockCount(source)], lines: [1, source.lineCount], records };
  });
  async function* runScan(name: keyof typeof LEARN_SCANS, args: never): AsyncIterable<unknown> {
    yield* segments.map<unknown>(LEARN_SCANS[name](args));
  }
  return learn(runScan as RunScan<typeof LEARN_SCANS>, options);
}

/**
 * Takes a text in which «credentials» and ‹identifiers› are marked, and gives it back with the marks where the
 * detectors put them. So a test states both what goes and that everything else stays.
 */
export async function remarked(marked: string, options?: LearnOptions): Promise<string> {
  const text = marked.replace(/[«»‹›]/g, "");
  const sightings = await sightingsOf(text, options);
  const credentials = strikeOut(
    text,
    sightings.filter(({ kind }) => isCredential(kind) || kind === "custom"),
  );
  const all = strikeOut(text, sightings);
  const classes = text.split("").map((_, at) => (credentials[at] === "█" ? "c" : all[at] === "█" ? "i" : " "));
  return [...classes.join("").matchAll(/c+|i+| +/g)]
    .map(({ 0: run, index }) => {
      const [open, close] = { c: "«»", i: "‹›" }[run[0]] ?? ["", ""];
      return open + text.slice(index, index + run.length) + close;
    })
    .join("");
}

/** Random-looking and the same on every run. Made here so that no scanner takes a test's token for a real one. */
export function madeUp(length: number, seed = 1, alphabet = BASE62): string {
  let state = seed * 7919 + length;
  return Array.from({ length }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return alphabet[Math.floor((state / 2 ** 32) * alphabet.length)];
  }).join("");
}

export function madeUpHex(length: number, seed = 1): string {
  return madeUp(length, seed, "0123456789abcdef");
}

export function madeUpUuid(seed = 1): string {
  return madeUpHex(32, seed).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** A record of that provider. */
export function logged(provider: string, text: string): string {
  return `2025-03-04T09:10:11.123Z [DEBUG] provider.terraform-provider-${provider}_v1.2.3: ${text}\n`;
}

/** The text with `█` for every character that was sighted, or that spells a global value. */
export function strikeOut(text: string, sightings: readonly Sighting[]): string {
  const struck = text.split("");
  const lineStarts = [0, 0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  for (const { value, global, spans = [] } of sightings) {
    for (const { line, from, to } of spans) struck.fill("█", lineStarts[line] + from, lineStarts[line] + to);
    for (let at = global ? text.indexOf(value) : -1; at >= 0; at = text.indexOf(value, at + 1)) {
      struck.fill("█", at, at + value.length);
    }
  }
  return struck.join("");
}
