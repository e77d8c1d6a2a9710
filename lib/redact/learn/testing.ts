import { readRecords } from "../../log/records";
import { blockCount } from "../../source/source";
import { textSource } from "../../source/text";
import type { RunScan, Segment } from "../segment";
import type { Sighting } from "../sighting";
import { learn } from "./learn";
import type { LearnOptions } from "./options";
import { LEARN_SCANS } from "./scans";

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
