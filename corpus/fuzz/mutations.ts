import fc from "fast-check";
import { asCutByGitLab, asPowerShell, WRAPPINGS } from "../../lib/testing/wrappings";

/** Changes a log. Positions are fractions of its length, so a mutation fits any log and shrinks on its own. */
export type Mutation = (text: string) => string;

/** What opens, closes or escapes something in one of the notations that we read. */
const SYNTAX = [
  ..."\"'\\{}[]()<>=:;,&%|#@\t\0\ufffd│é😀",
  ...[
    "\n",
    "\r\n",
    "\n\n",
    '\\"',
    "\\\\",
    "\\u00",
    "\\x",
    "%2",
    "&#",
    "\x1b[",
    "\x1b[0m",
    "↩",
    "<![CDATA[",
    "</",
    "<<-EOT\n",
  ],
  ...[" -> ", "://", "__proto__", '"__proto__":{', "constructor=", "-----BEGIN A-----", "\nffffffff\n", "1e999", "-0"],
  ...[
    "---[ REQUEST ]---\n",
    "HTTP/1.1 200 OK\n",
    "Transfer-Encoding: chunked\n",
    "map[",
    "[]uint8{0x",
    "Error: ",
    "╷\n│ ",
  ],
];

export const position = fc.nat(9999).map((it) => it / 10_000);

export function offsetIn(text: { length: number }, at: number): number {
  return Math.floor(at * text.length);
}

function splice(text: string, at: number, removed: number, inserted: string): string {
  const offset = offsetIn(text, at);
  return text.slice(0, offset) + inserted + text.slice(offset + removed);
}

function onLines(change: (lines: string[]) => string[]): Mutation {
  return (text) => change(text.split("\n")).join("\n");
}

const syntax = fc.constantFrom(...SYNTAX);
const length = fc.integer({ min: 1, max: 300 });

const insertion = fc.tuple(position, syntax).map(
  ([at, it]): Mutation =>
    (text) =>
      splice(text, at, 0, it),
);
/** Long enough that work which grows with its square would be taken for a hang. */
const repetition = fc
  .tuple(position, fc.array(fc.oneof(syntax, fc.constantFrom(..."a1 .-/_")), { minLength: 1, maxLength: 3 }))
  .map(([at, parts]): Mutation => {
    const unit = parts.join("");
    return (text) => splice(text, at, 0, unit.repeat(30_000 / unit.length));
  });
const deletion = fc.tuple(position, length).map(
  ([at, count]): Mutation =>
    (text) =>
      splice(text, at, count, ""),
);
const copy = fc.tuple(position, position, length).map(
  ([from, to, count]): Mutation =>
    (text) => {
      const start = offsetIn(text, from);
      return splice(text, to, 0, text.slice(start, start + count));
    },
);
const truncation = position.map(
  (at): Mutation =>
    (text) =>
      text.slice(0, offsetIn(text, at) + 1),
);
const substitution = fc.tuple(syntax, syntax).map(
  ([old, it]): Mutation =>
    (text) =>
      text.split(old, 400).join(it),
);
const lostLine = position.map((at) => onLines((lines) => lines.toSpliced(offsetIn(lines, at), 1)));
const strayLine = fc
  .tuple(position, position)
  .map(([from, to]) => onLines((lines) => lines.toSpliced(offsetIn(lines, to), 0, lines[offsetIn(lines, from)])));

export const mutation: fc.Arbitrary<Mutation> = fc.oneof(
  { arbitrary: insertion, weight: 4 },
  { arbitrary: deletion, weight: 2 },
  ...[repetition, copy, truncation, substitution, lostLine, strayLine].map((arbitrary) => ({ arbitrary, weight: 1 })),
);

const width = fc.integer({ min: 79, max: 200 });

/** How the log was saved, which comes after all else. */
export const wrapping: fc.Arbitrary<Mutation> = fc.oneof(
  { arbitrary: fc.constant((text: string) => text), weight: 6 },
  { arbitrary: fc.constantFrom(...Object.values(WRAPPINGS)), weight: 2 },
  { arbitrary: width.map((it) => (text: string) => asPowerShell(text, it)), weight: 1 },
  { arbitrary: width.map((it) => (text: string) => asCutByGitLab(text, it)), weight: 1 },
);
