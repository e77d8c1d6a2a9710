import { BLOCK_LABEL, isGroup, RESOURCE_TYPE, type Slot } from "../../../parse/values/slot";
import { readSlots } from "../../../parse/values/slots";
import { detach } from "../../../source/source";
import { withoutColoursText } from "../../../text/colours";
import { isSensitiveMark } from "../../../text/masks";
import { isKnownText } from "../../../text/vocabulary/vocabulary";
import type { Segment } from "../../segment";
import { isSecretRole, keyOf } from "./keys";
import type { Subject, Topic } from "./topic";

/** An attribute that a plan hides. */
export interface Mark {
  /** In snake case. */
  name: string;
  /** Undefined if the resource opens in an earlier segment. */
  resourceType: string | undefined;
}

export interface SegmentMarks {
  marks: Mark[];
  /** Those that are declared sensitive, in snake case. */
  variables: string[];
  /** The type of the last resource that the segment opens. */
  lastType: string | undefined;
}

const CUE = /[(<]sensitive|sensitive += true|resource(?:\x1b\[[\d;]*m)* \\?"/;

/** Runs before the survey, since a plan comes after the traffic that it tells about. Most blocks cost one search. */
export function sensitiveMarks({ source, blocks: [first, end] }: Segment): SegmentMarks {
  const found: SegmentMarks = { marks: [], variables: [], lastType: undefined };
  for (let block = first; block < end; block++) {
    const text = source.text(block);
    if (CUE.test(text)) collect(readSlots(withoutColoursText(text)), found);
  }
  return found;
}

export function marksIn(text: string): SegmentMarks {
  const found: SegmentMarks = { marks: [], variables: [], lastType: undefined };
  if (CUE.test(text)) collect(readSlots(text), found);
  return found;
}

function collect(group: Slot, found: SegmentMarks): void {
  for (const [index, slot] of group.children.entries()) {
    const { key, text } = slot;
    if (key === RESOURCE_TYPE) found.lastType = detach(text);
    else if (isSensitiveMark(text))
      found.marks.push({ name: keyOf(key || group.key).name, resourceType: found.lastType });
    else if (isGroup(slot)) {
      const isDeclared = slot.children.some((it) => it.key === "sensitive" && it.text === "true");
      if (isDeclared && group.children[index - 1]?.key === BLOCK_LABEL) {
        found.variables.push(keyOf(key).name);
      }
      collect(slot, found);
    } else if (text.includes("\n") && CUE.test(text)) collect(readSlots(text), found);
  }
}

export interface SensitiveNames {
  everywhere: string[];
  /** They count where a variable is given its value. */
  variables: string[];
  /** Many things are called `value` or `name`, so such a name counts only in the traffic of its own resource type. */
  byType: Map<string, string[]>;
}

export function sensitiveNames(segments: readonly SegmentMarks[]): SensitiveNames {
  const everywhere = new Set<string>();
  const byType = new Map<string, string[]>();
  let type = "";
  for (const { marks, lastType } of segments) {
    for (const { name, resourceType = type } of marks) {
      const { role } = keyOf(name);
      if (name === "" || isSecretRole(role)) continue;
      const isGeneric = name.includes("_") ? role !== "unknown" : isKnownText(name);
      if (!isGeneric) everywhere.add(name);
      else if (resourceType !== "") byType.set(resourceType, [...new Set([...(byType.get(resourceType) ?? []), name])]);
    }
    type = lastType ?? type;
  }
  return { everywhere: [...everywhere], variables: segments.flatMap(({ variables }) => variables), byType };
}

/** What holds for every record, with what is known of this one. */
export function topicOf({ everywhere, variables }: SensitiveNames, subject?: Subject): Topic {
  const sensitive = new Set([...everywhere, ...(subject?.sensitive ?? [])]);
  return { store: subject?.store ?? "none", sensitive, variables: new Set(variables) };
}
