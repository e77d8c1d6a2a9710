import { remembered } from "../../base/once";
import type { Level } from "./record";

/** What stands before a record's text. */
export interface Head {
  stamp: string;
  level: Level | undefined;
  logger: string;
  /** Where the text starts. */
  length: number;
}

const ISO_STAMP = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,6})?(?:Z|[+-]\d\d:?\d\d)`;
const SLASH_STAMP = String.raw`\d{4}/\d\d/\d\d \d\d:\d\d:\d\d(?:\.\d+)?`;
const LEVEL = String.raw`\[(TRACE|DEBUG|INFO|WARN(?:ING)?|ERR(?:OR)?)\]`;
// From 1.6 on, a provider's empty line is its name with no colon.
const LOGGER = String.raw`((?:provider|plugin)(?:\.[\w.+-]+)?|backend-[\w.-]+|sdk\.[\w.]+)(?:: ?|$)`;

const TAIL = new RegExp(` ${LEVEL}(?: {1,2}|$)(?:${LOGGER})?`);
// Go's `log` with no level, as in acceptance tests; and a level with no stamp, as in a trimmed excerpt.
const BARE_STAMP = new RegExp(`^(${SLASH_STAMP})(?: |$)`);
const BARE_LEVEL = new RegExp(`^()${LEVEL} {1,2}(?:${LOGGER})?`);
// GitHub's web page writes "Error: " over the start of a line that holds "[ERROR]".
const OVERWRITTEN = new RegExp(String.raw`^(?:Error|Warning): [-\d]{0,8}T([\d:.]+)\S* ${LEVEL} {1,2}(?:${LOGGER})?`);
const LOGGER_ALONE = new RegExp(`^${LOGGER}`);
const INNER_HEAD = new RegExp(`^(?:(${SLASH_STAMP})(?: |(?=\n|$)))?(?:${LEVEL}:? {0,2})?`);

const WRITE_START = new RegExp(
  String.raw`^(?:(?:[A-Z]{4,7}:? )?${SLASH_STAMP}(?: |$)|\[(?:TRACE|DEBUG|INFO|WARN|ERR)[A-Z]*\]|panic: |fatal error: |SIG[A-Z]{3,4}: |\{"@)`,
);

const LEVELS = new Map<string, Level>([
  ["TRACE", "trace"],
  ["DEBUG", "debug"],
  ["INFO", "info"],
  ["WARN", "warn"],
  ["WARNING", "warn"],
  ["ERR", "error"],
  ["ERROR", "error"],
]);

export function levelNamed(name: string | undefined): Level | undefined {
  return name === undefined ? undefined : (LEVELS.get(name) ?? LEVELS.get(name.toUpperCase()));
}

/** What follows the stamp in a head that was seen. */
interface Tail {
  level: Level | undefined;
  logger: string;
}

// A log has few levels and loggers. Knowing them saves the capture groups of a match on every line, and gives each
// logger's name as one string whose hash is computed once.
const tailOf = remembered((text: string): Tail => {
  const match = TAIL.exec(text);
  return { level: levelNamed(match?.[1]), logger: match?.[2] ?? "" };
});
const HEAD_END = new RegExp(`(?:${ISO_STAMP}|${SLASH_STAMP})${TAIL.source.replace(/\((?!\?)/g, "(?:")}`, "my");
let latest: Head = { stamp: "", level: undefined, logger: "", length: 0 };
let latestText = "";
const DIGIT_TWO = 50;

export function readHead(line: string): Head | undefined {
  if (line[0] !== "2") return headOf(matchHead(line));
  return readFullHead(line, 0) ?? headOf(BARE_STAMP.exec(line));
}

/** A head with stamp and level, at that offset of a text of any number of lines. */
export function readFullHead(text: string, at: number): Head | undefined {
  if (text.charCodeAt(at) !== DIGIT_TWO) return undefined;
  // The lines of one dump are mostly logged within a millisecond.
  if (latest.logger !== "" && latestText.endsWith(": ") && text.slice(at, at + latest.length) === latestText)
    return latest;
  HEAD_END.lastIndex = at;
  if (!HEAD_END.test(text)) return undefined;
  const head = text.slice(at, HEAD_END.lastIndex);
  if (head === latestText) return latest;
  const stampEnd = head.indexOf(" ", 19);
  const { level, logger } = tailOf(head.slice(stampEnd));
  latestText = head;
  latest = { stamp: head.slice(0, stampEnd), level, logger, length: head.length };
  return latest;
}

function headOf(match: RegExpExecArray | null): Head | undefined {
  if (!match) return undefined;
  return { stamp: match[1], level: levelNamed(match[2]), logger: match[3] ?? "", length: match[0].length };
}

function matchHead(line: string): RegExpExecArray | null {
  switch (line[0]) {
    case "[":
      return BARE_LEVEL.exec(line);
    case "E":
    case "W":
      return OVERWRITTEN.exec(line);
    default:
      return null;
  }
}

/** The head of a line whose stamp and level a wrapper has taken for its own. */
export function headFromWrapper(line: string, stamp: string, level: string): Head {
  const logger = LOGGER_ALONE.exec(line);
  return { stamp, level: levelNamed(level), logger: logger?.[1] ?? "", length: logger?.[0].length ?? 0 };
}

const TORN_STAMP = new RegExp(String.raw`^[-/\dT:.+Z ]{0,28}${LEVEL} {1,2}(?:${LOGGER})?`);
const TORN_LOGGER = /^(?:[A-Z]{0,5}\] {1,2}| )?([\w.+-]{4,100}): ?/;

/** A head of which only the end is left, completed from the latest whole one. */
export function readTornHead(line: string, latest: Head): Head | undefined {
  const stamp = TORN_STAMP.exec(line);
  if (stamp) return { ...latest, level: levelNamed(stamp[1]), logger: stamp[2] ?? "", length: stamp[0].length };
  const logger = TORN_LOGGER.exec(line);
  return logger && /\d/.test(logger[1]) && latest.logger.endsWith(logger[1])
    ? { ...latest, length: logger[0].length }
    : undefined;
}

/** Whether a provider's line starts a write, and does not go on with one. */
export function startsWrite(line: string): boolean {
  return line[0] !== " " && WRITE_START.test(line);
}

/** The date and level that Go's `log` puts before a provider's text. */
export function readInnerHead(text: string): Head | undefined {
  if (text[0] !== "2" && text[0] !== "[") return undefined;
  const match = INNER_HEAD.exec(text);
  if (!match?.[0]) return undefined;
  return { stamp: match[1] ?? "", level: levelNamed(match[2]), logger: "", length: match[0].length };
}

const PROVIDER_BINARY = /terraform-provider-(.+?)(?:_v?\d.*|_x\d|\.exe)?$/;
const providerNamed = remembered((logger: string): string | null => {
  const stream = logger.lastIndexOf(":std");
  return (stream < 0 ? PROVIDER_BINARY.exec(logger)?.[1] : providerOfAddress(logger.slice(0, stream))) ?? null;
});

/** The short name in a logger's name, such as `x` in `provider.terraform-provider-x_v1.2.3_x5`, or in a stream's. */
export function providerOfLogger(logger: string): string | undefined {
  return logger === "" ? undefined : (providerNamed(logger) ?? undefined);
}

/** The short name in an address, such as `x` in `registry.example/acme/x`. */
export function providerOfAddress(address: string): string | undefined {
  const name = address.slice(address.lastIndexOf("/") + 1).replace(/^terraform-provider-/, "");
  return name === "" || name === "provider" ? undefined : name;
}
