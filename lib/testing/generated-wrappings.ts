import fc from "fast-check";

/** A way to wrap a log that no table lists. */
export interface GeneratedWrapping {
  name: string;
  /** Of the terminal, if it cuts lines. */
  width?: number;
  wrap(text: string): string;
}

/** What a wrapper says about the line with this index. */
type Part = (index: number) => string;

const linesOf = (text: string): string[] => text.replace(/\r?\n$/, "").split(/\r?\n/);
const textOf = (lines: readonly string[]): string => `${lines.join("\n")}\n`;
const timeAt = (index: number): Date => new Date(Date.UTC(2025, 8, 30, 9, 59, 50) + index * 173);

function wrapping(name: string, change: (lines: string[]) => string[]): GeneratedWrapping {
  // fast-check prints a counterexample through `toString`.
  return Object.assign({ name, wrap: (text: string) => textOf(change(linesOf(text))) }, { toString: () => name });
}

const clocks = fc.constantFrom<Part>(
  (index) => timeAt(index).toISOString(),
  (index) => timeAt(index).toISOString().replace("Z", "123456Z"),
  (index) => timeAt(index).toISOString().slice(11, 19),
  (index) => timeAt(index).toISOString().slice(0, 19).replace("T", " "),
  (index) => timeAt(index).toISOString().slice(0, 19).replace("T", " ").replaceAll("-", "/"),
  (index) => timeAt(index).toUTCString().slice(5, 25),
  (index) => String(timeAt(index).getTime()),
  (index) => `${(index * 0.173).toFixed(1)}s`,
);
const counters = fc.constantFrom<Part>(
  (index) => String(index + 1),
  (index) => String(index + 1).padStart(6),
  (index) => `#12 ${(index * 0.173).toFixed(3)}`,
);
const labels = fc
  .constantFrom("runner-1", "pod/infra-7d9c/main", "Step 2/5", "deploy_job", "stdout F", "INFO", "build.sh", "ci")
  .map(
    (label): Part =>
      () =>
        label,
  );

const framed = fc
  .tuple(
    fc.oneof(clocks, counters, labels),
    fc.constantFrom("_ ", "[_] ", "_ | ", "_: ", "_\t", "(_) ", "[_]: ", "_> "),
  )
  .map(
    ([part, frame]): Part =>
      (index) =>
        frame.replace("_", part(index)),
  );
const margins = fc.constantFrom("> ", "> > ", "  ", "    ", "\t", "| ", "remote: ").map(
  (margin): Part =>
    () =>
      margin,
);

export const prefixes: fc.Arbitrary<GeneratedWrapping> = fc
  .tuple(
    fc.oneof({ arbitrary: fc.array(framed, { minLength: 1, maxLength: 3 }), weight: 3 }, fc.tuple(margins)),
    fc.boolean(),
  )
  .map(([parts, trims]) => {
    const prefix: Part = (index) => parts.map((part) => part(index)).join("");
    return wrapping(`prefix ${JSON.stringify(prefix(0))}${trims ? ", trimmed" : ""}`, (lines) =>
      lines.map((line, index) => (trims && line === "" ? prefix(index).trimEnd() : prefix(index) + line)),
    );
  });

/** The columns or fields of an export, of which the one without a part holds the log. */
const columns = fc
  .tuple(
    fc.shuffledSubarray(["timestamp", "host", "seq"], { minLength: 1 }),
    fc.tuple(clocks, labels, counters),
    fc.constantFrom("message", "@message", "log", "textPayload", "Line", "_raw"),
    fc.nat(3),
  )
  .map(([keys, [timestamp, host, seq], logKey, at]) => {
    const parts: Record<string, Part> = { timestamp, host, seq };
    const others = keys.map((key): [string, Part | undefined] => [key, parts[key]]);
    return [...others.slice(0, at), [logKey, undefined] as const, ...others.slice(at)];
  });

export const tables: fc.Arbitrary<GeneratedWrapping> = fc
  .tuple(columns, fc.constantFrom(",", ";", "\t", "|"), fc.boolean(), fc.boolean())
  .map(([own, separator, quotesAll, hasHeader]) => {
    const cell = (text: string): string =>
      quotesAll || text.includes(separator) || text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
    const row = (texts: string[]): string => texts.map(cell).join(separator);
    const header = row(own.map(([key]) => key));
    return wrapping(`table ${JSON.stringify(header)}${hasHeader ? "" : " without its header"}`, (lines) => [
      ...(hasHeader ? [header] : []),
      ...lines.map((line, index) => row(own.map(([, part]) => part?.(index) ?? line))),
    ]);
  });

export const jsonLines: fc.Arbitrary<GeneratedWrapping> = fc
  .tuple(columns, fc.constantFrom("", "\n"), fc.boolean())
  .map(([own, ending, isNested]) => {
    const row = (line: string, index: number): string => {
      const fields = Object.fromEntries(own.map(([key, part]) => [key, part?.(index) ?? line + ending]));
      return JSON.stringify(isNested ? { id: index, result: fields } : fields);
    };
    return wrapping(`JSON lines ${row("…", 0)}`, (lines) => lines.map(row));
  });

export const pages: fc.Arbitrary<GeneratedWrapping> = fc
  .tuple(
    fc.constantFrom("_", '<span class="line">_</span>', "<div>_</div>", "_<br>"),
    fc.constantFrom("&quot;", "&#34;", '"'),
  )
  .map(([frame, quote]) => {
    const escaped = (line: string): string =>
      line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', quote);
    return wrapping(`page ${frame} ${quote}`, (lines) =>
      lines.map(
        (line, index) =>
          (index === 0 ? "<html><body><pre>" : "") +
          frame.replace("_", () => escaped(line)) +
          (index === lines.length - 1 ? "</pre></body></html>" : ""),
      ),
    );
  });

export const typography: fc.Arbitrary<GeneratedWrapping> = fc.constantFrom(
  wrapping("no-break spaces", (lines) => lines.map((line) => line.replaceAll(" ", "\u00a0"))),
  wrapping("no-break indentation", (lines) => lines.map((line) => line.replaceAll("  ", "\u00a0 "))),
  wrapping("smart quotes", (lines) => lines.map((line) => line.replace(/(?<![^\s[{(])"/g, "“").replaceAll('"', "”"))),
);

export function hardWrap(width: number, margin = ""): GeneratedWrapping {
  const pieces = new RegExp(`.{1,${width}}`, "gs");
  const cutting = wrapping(`wrapped at ${width} behind "${margin}"`, (lines) =>
    lines.flatMap((line) => line.match(pieces) ?? [""]).map((line) => margin + line),
  );
  return { ...cutting, width };
}

export const hardWraps: fc.Arbitrary<GeneratedWrapping> = fc
  .tuple(fc.integer({ min: 40, max: 240 }), fc.constantFrom("", "", "", "> "))
  .map(([width, margin]) => hardWrap(width, margin));
