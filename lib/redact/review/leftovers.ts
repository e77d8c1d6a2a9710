import { readRecords } from "../../parse/log/records";
import type { Passage } from "../../source/passage";
import { detach } from "../../source/source";
import { isPlaceholder } from "../../text/placeholders";
import { walkValues } from "../learn/walk";
import type { RewritePlan } from "../plan";
import type { Segment } from "../segment";
import { redactedSource } from "../view";
import { shortened } from "./occurrences";
import { suspicionOf } from "./suspicion";
import type { Leftover, LeftoverGroup } from "./types";

const MOST_VALUES = 200;
const MOST_KEYS = 5000;
/** Between pairs, such as in a message or a command line. A list of bytes is one word. */
const WORD = /(?:0x[\da-f]{1,2}, ){6,700}0x[\da-f]{1,2}|[^\s"'`<>()[\]{},;=]{4,4000}/g;

interface Group {
  values: Map<string, Leftover>;
  dropped: number;
}

/** Distinct values by key. Of a key with too many, such as a request id, only the most suspicious are kept. */
export class Leftovers {
  private readonly byKey = new Map<string, Group>();

  add(key: string, value: string, count: number, describe: () => Leftover | undefined): void {
    let group = this.byKey.get(key);
    const known = group?.values.get(value);
    if (known) {
      known.count += count;
      return;
    }
    const leftover = describe();
    if (!leftover) return;
    if (!group) {
      group = { values: new Map(), dropped: 0 };
      this.byKey.set(detach(key), group);
    }
    group.values.set(leftover.whole ?? leftover.value, leftover);
    if (group.values.size > 4 * MOST_VALUES) trim(group);
  }

  merge(groups: readonly LeftoverGroup[]): void {
    for (const { key, values, distinct } of groups) {
      for (const it of values) this.add(key, it.whole ?? it.value, it.count, () => it);
      const group = this.byKey.get(key);
      if (group) group.dropped = Math.max(group.dropped, distinct - group.values.size);
    }
  }

  /** The most suspicious first. */
  groups(): LeftoverGroup[] {
    const groups = [...this.byKey].map(([key, group]) => {
      trim(group);
      const values = [...group.values.values()];
      return { key, suspicion: values[0].suspicion, values, distinct: values.length + group.dropped };
    });
    return groups.sort((a, b) => b.suspicion - a.suspicion).slice(0, MOST_KEYS);
  }
}

function trim(group: Group): void {
  const ranked = [...group.values].sort(([, a], [, b]) => b.suspicion - a.suspicion);
  group.dropped += Math.max(ranked.length - MOST_VALUES, 0);
  group.values = new Map(ranked.slice(0, MOST_VALUES));
}

/** The values that survive in a segment of the redacted log. */
export function leftovers({ plan }: { plan: RewritePlan }): (segment: Segment) => LeftoverGroup[] {
  return ({ input, source, lines }) => {
    const found = new Leftovers();
    const plainWords = new Set<string>();
    const note = (key: string, text: string, passage: Passage, offset: number, parents: readonly string[] = []): void =>
      found.add(key, text, 1, () => {
        if (text === "" || isPlaceholder(text) || (key === "" && plainWords.has(text))) return undefined;
        const whole = detach(text);
        const judged = suspicionOf(key, whole, parents);
        if (key === "" && judged.suspicion === 0) return void plainWords.add(whole);
        const value = shortened(whole);
        return { value, ...(value !== whole && { whole }), count: 1, input, line: passage.lineAt(offset), ...judged };
      });
    for (const record of readRecords(redactedSource(source, input, plan), lines)) {
      walkValues(record, (key, passage, parents) => {
        if (key !== "" && !passage.text.includes("\n")) return note(key, passage.text.trim(), passage, 0, parents);
        for (const { 0: word, index } of passage.text.matchAll(WORD))
          note(key, word.replace(/[.:]$/, ""), passage, index, parents);
      });
    }
    return found.groups();
  };
}
