import { wordsOf } from "../http/operation";
import { partsOf } from "../http/values";
import type { DiffNode, Plan, ResourceChange } from "../plan/plan";
import { typeOfAddress } from "./address";
import { append } from "./lists";
import type { Run, Step } from "./picture";

/** A resource that a run may have made calls for, with all that could give it away. Values are in lower case. */
export interface Subject {
  address: string;
  type: string;
  /** The first word of its type, which is usually its provider's name. */
  vendor: string;
  /** The other words, in the singular. */
  typeWords: string[];
  steps: Step[];
  ids: Set<string>;
  /** What its plan shows, each with the attribute's name. */
  values: Map<string, string>;
}

const MOST_VALUES = 100;
const INSTANCE_KEY = /\["(.*)"\]$/;

export function singular(word: string): string {
  if (!word.endsWith("s")) return word;
  return word.replace(/ies$/, "y").replace(/(?<=ss|x|ch)es$|(?<!s)s$/, "");
}

function newSubject(address: string): Subject {
  const type = typeOfAddress(address);
  const [vendor, ...words] = type.replace(/^data\./, "").split("_");
  const typeWords = words.flatMap(wordsOf).filter((word) => !/^v\d+$/.test(word));
  const key = INSTANCE_KEY.exec(address)?.[1];
  const values = new Map(key ? [[key.toLowerCase(), "instance key"]] : []);
  return { address, type, vendor, typeWords: typeWords.map(singular), steps: [], ids: new Set(), values };
}

function learnChange(subject: Subject, { attributes, importId }: ResourceChange): void {
  if (importId) subject.ids.add(importId.toLowerCase());
  const queue = attributes.map((node): [DiffNode, string] => [node, node.name]);
  for (const [index, [node, name]] of queue.entries()) {
    if (subject.values.size >= MOST_VALUES) return;
    for (const value of [node.before, node.after]) {
      if ((value?.kind !== "string" && value?.kind !== "number") || value.text === "") continue;
      if (name === "id" && index < attributes.length) subject.ids.add(value.text.toLowerCase());
      else subject.values.set(value.text.toLowerCase(), name);
    }
    for (const item of node.children.slice(0, MOST_VALUES)) queue.push([item, item.name || name]);
  }
}

export class Subjects {
  private readonly byAddress = new Map<string, Subject>();
  private readonly byValue = new Map<string, Subject[]>();
  private readonly byType = new Map<string, Subject[]>();
  readonly vendors = new Set<string>();

  /** `plans` are the run's own, or those that an earlier run saved for it. */
  constructor(run: Run, plans: readonly Plan[]) {
    for (const step of run.steps) {
      const subject = this.at(step.address);
      subject.steps.push(step);
      if (step.id) subject.ids.add(step.id.toLowerCase());
    }
    for (const change of plans.flatMap((plan) => [...plan.changes, ...plan.drift])) {
      if (change.address) learnChange(this.at(change.address), change);
    }
    for (const { address } of run.diagnostics) if (address) this.at(address);
    for (const subject of this.byAddress.values()) this.index(subject);
  }

  at(address: string): Subject {
    let subject = this.byAddress.get(address);
    if (!subject) {
      subject = newSubject(address);
      this.byAddress.set(address, subject);
    }
    return subject;
  }

  /** Those that have this value as an id, as a part of one, or in their plan. */
  holding(value: string): readonly Subject[] {
    return this.byValue.get(value) ?? [];
  }

  ofType(type: string): readonly Subject[] {
    return this.byType.get(type) ?? [];
  }

  private index(subject: Subject): void {
    this.vendors.add(subject.vendor);
    append(this.byType, subject.type, subject);
    const ids = [...subject.ids].flatMap((id) => [id, ...partsOf(id)]);
    for (const value of new Set([...ids, ...subject.values.keys()])) append(this.byValue, value, subject);
  }
}
