import type { Report } from "../../lib/engine/report";
import type { Session } from "../../lib/engine/session";
import type { Manifest } from "../../lib/share/manifest";
import { formatCount } from "../../lib/words";
import type { Screen } from "./screen";

/** All that the readable report is printed from. */
export interface View {
  report: Report;
  session: Pick<Session, "analysisAt">;
  /** Of the inputs, as they may be shown. */
  names: readonly { name: string }[];
  bundles: readonly Manifest[];
  verbose: boolean;
  screen: Screen;
}

/** The text of the first few items and a line that counts the rest, or with `--verbose` the text of all. */
export function* listed<Item>(
  { verbose, screen }: View,
  items: readonly Item[],
  { limit, indent }: { limit: number; indent: number },
  spell: (item: Item, index: number) => string,
): Generator<string> {
  const shown = verbose || items.length <= limit + 1 ? items : items.slice(0, limit);
  for (const [index, item] of shown.entries()) yield spell(item, index);
  const hidden = items.length - shown.length;
  if (hidden > 0) yield screen.line(indent, ["dim", `and ${formatCount(hidden)} more, which --verbose lists`]);
}
