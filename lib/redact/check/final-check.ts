import { Problem } from "../../base/errors";
import { encode, newlinesBetween } from "../../text/bytes";
import { counted } from "../../text/format";
import { type Sought, UNVOUCHED } from "../claim";
import { KIND_INFO, KINDS } from "../kinds";
import type { Entry } from "../ledger/ledger";
import type { CheckScope } from "../review/types";
import { fateOf, reachOf } from "../rewrite/replacements";
import { decided, removesKind } from "../settings";
import { isGlobal, isRemoved, type State } from "../state";
import { findLeak } from "./check";
import { type Checklist, makeChecklist } from "./checklist";
import { isCheckedInPieces } from "./traces";
import { isOwnWording } from "./wording";

/** The final check, for one state of the redaction. */
export class FinalCheck {
  private readonly checked: Sought[];
  private readonly placed: number;
  private list: Checklist | undefined;

  constructor(
    private readonly entries: readonly Entry[],
    state: State,
  ) {
    const { replacements, settings } = state;
    const removed = entries.filter((entry) => isRemoved(state, entry));
    const kept = [
      ...decided(settings, "keep"),
      ...entries.filter(({ entry }) => fateOf(replacements, entry) === "kept").map(({ value }) => value),
    ].map((text) => text.toLowerCase());
    const sparesAKind = KINDS.some((kind) => !removesKind(settings, kind));
    // What is part of a value that stays is found there, and rightly.
    const mayStay = ({ entry, value }: Entry): boolean => {
      const fate = fateOf(replacements, entry);
      if (fate !== "word" && fate !== "identifier") return false;
      return (fate === "word" && sparesAKind) || kept.some((text) => text.includes(value.toLowerCase()));
    };
    this.checked = removed
      .filter((entry) => isGlobal(state, entry) && !mayStay(entry))
      .map(({ entry, kind, value }) => ({ entry, kind, value, reach: reachOf(replacements, entry) }));
    this.placed = removed.filter(({ entry }) => reachOf(replacements, entry) === "placed").length;
  }

  get checklist(): Checklist {
    this.list ??= makeChecklist(this.checked);
    return this.list;
  }

  /** For a text that tfsift has worded around redacted ones. A name that its wording may also use is not sought there. */
  check(text: string): void {
    const bytes = encode(text);
    const hit = findLeak(this.checklist, bytes, (entry) => {
      const { kind, value, reason } = this.entries[entry];
      return kind !== "name" || !(isOwnWording(value) || reason === UNVOUCHED);
    });
    if (hit) throw this.leak(hit.entry, `line ${newlinesBetween(bytes, 0, hit.offset) + 1} of the text to be shared`);
  }

  leak(entry: number, where: string): Problem {
    const { kind, placeholder } = this.entries[entry];
    return new Problem(
      "leak",
      `Stopped: the final check found the value behind ${placeholder} (${KIND_INFO[kind].label.toLowerCase()}) in ${where}. ` +
        'Remove the text around it, in the review or with a "remove" decision in the settings.',
    );
  }

  scope(): CheckScope {
    const { checked, placed } = this;
    const credentials = checked.filter(isCheckedInPieces).length;
    const sentences = [
      checked.length === 0
        ? "No value was found that the final check could search for."
        : `The final check searches the output for ${counted(checked.length, "removed value")}, escaped and across cut lines too` +
          (credentials > 0 ? `, and for pieces of ${counted(credentials, "credential")}.` : "."),
      placed > 0 && `It looks for ${counted(placed, "short or common value")} only on the lines where they stood.`,
    ];
    return { values: checked.length, credentials, placed, text: sentences.filter(Boolean).join(" ") };
  }
}
