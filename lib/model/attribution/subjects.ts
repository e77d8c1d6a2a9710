import { remembered } from "../../base/once";
import { wordsOf } from "../../parse/http/operation";
import { isCompound, partsOf } from "../../parse/http/values";
import { typeOfAddress } from "../../parse/plan/address";
import type { DiffNode, Plan, ResourceChange } from "../../parse/plan/plan";
import { append } from "../run/lists";
import type { Run, Step } from "../run/picture";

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

const namesOfType = remembered((type: string): Pick<Subject, "vendor" | "typeWords"> => {
  const [vendor, ...words] = type.replace(/^data\./, "").split("_");
  const typeWords = words.flatMap(wordsOf).filter((word) => !/^v\d+$/.test(word));
  return { vendor, typeWords: typeWords.map(singular) };
});

function newSubject(address: string): Subject {
  const type = typeOfAddress(address);
  const { vendor, typeWords } = namesOfType(type);
  const values = new Map<string, string>();
  const key = address.endsWith("]") && INSTANCE_KEY.exec(address)?.[1];
  if (key) values.set(key.toLowerCase(), "instance key");
  return { address, type, vendor, typeWords, steps: [], ids: new Set(), values };
}

function learnChange(subject: Subject, { attributes, importId }: ResourceChange): void {
  if (importId) subject.ids.add(importId.toLowerCase());
  const queue = attributes.slice();
  const names = attributes.map(({ name }) => name);
  const learn = (value: DiffNode["before"], at: number): void => {
    if ((value?.kind !== "string" && value?.kind !== "number") || value.text === "") return;
    if (names[at] === "id" && at < attributes.length) subject.ids.add(value.text.toLowerCase());
    else subject.values.set(value.text.toLowerCase(), names[at]);
  };
  for (let at = 0; at < queue.length && subject.values.size < MOST_VALUES; at++) {
    const { before, after, children } = queue[at];
    learn(before, at);
    learn(after, at);
    for (let index = 0; index < Math.min(children.length, MOST_VALUES); index++) {
      queue.push(children[index]);
      names.push(children[index].name || names[at]);
    }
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

  /** All of them, if they are that few. */
  fewerThan(most: number): Subject[] | undefined {
    return this.byAddress.size < most ? [...this.byAddress.values()] : undefined;
  }

  ofType(type: string): readonly Subject[] {
    return this.byType.get(type) ?? [];
  }

  private index(subject: Subject): void {
    this.vendors.add(subject.vendor);
    append(this.byType, subject.type, subject);
    const hold = (value: string): void => {
      if (this.byValue.get(value)?.at(-1) !== subject) append(this.byValue, value, subject);
    };
    for (const id of subject.ids) {
      hold(id);
      if (isCompound(id)) partsOf(id).forEach(hold);
    }
    for (const value of subject.values.keys()) hold(value);
  }
}
