import type { RawSource, RedactedSource } from "./source";

/** The one door in the wall: for `analyze --unredacted`, where the user has asked to see their own values. */
export function asUnredacted(raw: RawSource): RedactedSource {
  return {
    side: "redacted",
    name: raw.name,
    lineCount: raw.lineCount,
    firstLines: raw.firstLines,
    bytes: (block) => raw.bytes(block),
    text: (block) => raw.text(block),
  };
}
