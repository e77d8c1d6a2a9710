import { Problem } from "../base/errors";
import { counted } from "../text/format";
import { findLeak } from "./check/check";
import { type Checklist, makeChecklist } from "./check/checklist";
import { isCheckedInPieces } from "./check/traces";
import { KIND_INFO, KINDS } from "./kinds";
import type { Entry } from "./ledger";
import { encode, newlinesBetween } from "./match/bytes";
import { roleOf } from "./plan";
import type { Verdict } from "./review/types";
import { decided, removesKind } from "./settings";
import { isGlobal, isRemoved, type State } from "./state";

/** The final check, for one state of the redaction. */
export class Gate {
  private readonly checked: Entry[];
  private readonly placed: number;
  private list: Checklist | undefined;

  constructor(
    private readonly entries: readonly Entry[],
    private readonly state: State,
  ) {
    const removed = entries.filter((entry) => isRemoved(state, entry));
    // A name may be part of a value whose kind is switched off, and stays there.
    const checksNames = KINDS.every((kind) => removesKind(state.settings, kind));
    this.checked = removed.filter((entry) => (entry.isPhrase ? checksNames : isGlobal(state, entry) && !entry.edges));
    this.placed = removed.filter((entry) => entry.kind !== "name" && !isGlobal(state, entry)).length;
  }

  get checklist(): Checklist {
    const { plan, settings } = this.state;
    const keptCredentials = new Set(decided(settings, "keep-credential"));
    this.list ??= makeChecklist(this.checked, ({ entry }) => ["credential", "chosen"].includes(roleOf(plan, entry)), [
      ...decided(settings, "keep"),
      ...this.entries.filter(({ placeholder }) => keptCredentials.has(placeholder)).map(({ value }) => value),
    ]);
    return this.list;
  }

  check(text: string): void {
    const bytes = encode(text);
    const hit = findLeak(this.checklist, bytes);
    if (hit) throw this.leak(hit.entry, `line ${newlinesBetween(bytes, 0, hit.offset) + 1} of the text to be shared`);
  }

  leak(entry: number, where: string): Problem {
    const { kind, placeholder } = this.entries[entry];
    const what = `${placeholder ? `the value behind ${placeholder}` : "a value"} (${KIND_INFO[kind].label.toLowerCase()})`;
    return new Problem(
      "leak",
      `Stopped: the final check found ${what} in ${where}. ` +
        'Remove the text around it, in the review or with a "remove" decision in the settings, and try again.',
    );
  }

  verdict(): Verdict {
    const { checked, placed } = this;
    const credentials = checked.filter(isCheckedInPieces).length;
    const sentences = [
      checked.length === 0
        ? "No value was found that the final check could search for."
        : `The final check searches the output for ${counted(checked.length, "removed value")}, escaped and across cut lines too` +
          (credentials > 0 ? `, and for pieces of ${counted(credentials, "credential")}.` : "."),
      placed > 0 &&
        `It does not cover ${counted(placed, "value")} removed only in place, such as a short or common word.`,
      "It cannot know of a secret that no detector recognised.",
    ];
    return { values: checked.length, credentials, placed, text: sentences.filter(Boolean).join(" ") };
  }
}
