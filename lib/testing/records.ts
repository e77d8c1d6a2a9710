import type { LogRecord } from "../parse/log/record";
import { readRecords } from "../parse/log/records";
import { blockCount, type Source } from "../source/source";
import { textSource } from "../source/text";
import { asUnredacted } from "../source/unredacted";

export function recordsOf(text: string, blockBytes?: number): LogRecord[] {
  return [...readRecords(asUnredacted(textSource(text, "run.log", blockBytes)))];
}

export function textOf(source: Source): string {
  return Array.from({ length: blockCount(source) }, (_, block) => source.text(block)).join("");
}
