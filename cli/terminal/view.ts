import type { Report, RunRow } from "../../lib/engine/report";
import type { Session } from "../../lib/engine/session";
import type { Manifest } from "../../lib/share/manifest";
import { formatCount } from "../../lib/text/format";
import type { Screen } from "./screen";

/** All that the readable report is printed from. */
export interface View {
  report: Report;
  /** The one run to report on. */
  run: RunRow | undefined;
  session: Pick<Session, "analysisAt">;
  /** Of the inputs, as they may be shown. */
  names: readonly { name: string }[];
  bundles: readonly Manifest[];
  verbose: boolean;
  screen: Screen;
}

/** The first few, or with `--verbose` all. One more is as short as the line that would count it. */
export function shownOf<Item>(
  { verbose }: Pick<View, "verbose">,
  items: readonly Item[],
  limit: number,
): readonly Item[] {
  return verbose || items.length <= limit + 1 ? items : items.slice(0, limit);
}

export function restLine({ screen }: Pick<View, "screen">, hidden: number, indent: number): string {
  return hidden > 0 ? screen.line(indent, ["dim", `and ${formatCount(hidden)} more, which --verbose lists`]) : "";
}

export function* listed<Item>(
  view: Pick<View, "screen" | "verbose">,
  items: readonly Item[],
  { limit, indent }: { limit: number; indent: number },
  spell: (item: Item, index: number) => string,
): Generator<string> {
  const shown = shownOf(view, items, limit);
  for (const [index, item] of shown.entries()) yield spell(item, index);
  yield restLine(view, items.length - shown.length, indent);
}

/** Those of the chosen run, or all. */
export function ofRun<Item extends { run: number }>({ run }: View, items: Item[]): Item[] {
  return run ? items.filter((item) => item.run === run.index) : items;
}
