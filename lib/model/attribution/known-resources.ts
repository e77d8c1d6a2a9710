import { append } from "../../base/lists";
import { remembered } from "../../base/once";
import { isCompound, partsOf } from "../../parse/http/values";
import { stringKeysOf, typeOfAddress } from "../../parse/plan/address";
import type { DiffNode, Plan, ResourceChange } from "../../parse/plan/plan";
import { wordsOf } from "../../text/words";
import type { Run, Step } from "../run/picture";
import { singular } from "../trails/names";

/** A resource that a run may have made calls for, with all that could give it away. Values are in lower case. */
export interface KnownResource {
  address: string;
  type: string;
  /** The first word of its type, which is usually its provider's name. */
  vendor: string;
  /** The other words, in the singular. */
  typeWords: string[];
  /** The `for_each` keys in its address, as `spacedWords`. */
  keys: string[];
  steps: Step[];
  ids: Set<string>;
  /** What its plan shows, each with the attribute's name. */
  values: Map<string, string>;
}

const MOST_VALUES = 100;
/** A shorter key is in some value of most calls. */
const SHORTEST_KEY = 3;
const INSTANCE_KEY = /\["(.*)"\]$/;

/** ` eu west ` for `EU_West`, so that one text includes another only by whole words, however they are joined. */
export function spacedWords(text: string): string {
  return ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
}

const namesOfType = remembered((type: string): Pick<KnownResource, "vendor" | "typeWords"> => {
  const [vendor, ...words] = type.replace(/^data\./, "").split("_");
  const typeWords = words.flatMap(wordsOf).filter((word) => !/^v\d+$/.test(word));
  return { vendor, typeWords: typeWords.map(singular) };
});

function newResource(address: string): KnownResource {
  const type = typeOfAddress(address);
  const { vendor, typeWords } = namesOfType(type);
  const values = new Map<string, string>();
  const key = address.endsWith("]") && INSTANCE_KEY.exec(address)?.[1];
  if (key) values.set(key.toLowerCase(), "instance key");
  const keys = stringKeysOf(address).flatMap((it) => (it.length < SHORTEST_KEY ? [] : spacedWords(it)));
  return { address, type, vendor, typeWords, keys, steps: [], ids: new Set(), values };
}

function learnChange(known: KnownResource, { attributes, importId }: ResourceChange): void {
  if (importId) known.ids.add(importId.toLowerCase());
  const queue = attributes.slice();
  const names = attributes.map(({ name }) => name);
  const learn = (value: DiffNode["before"], at: number): void => {
    if ((value?.kind !== "string" && value?.kind !== "number") || value.text === "") return;
    if (names[at] === "id" && at < attributes.length) known.ids.add(value.text.toLowerCase());
    else known.values.set(value.text.toLowerCase(), names[at]);
  };
  for (let at = 0; at < queue.length && known.values.size < MOST_VALUES; at++) {
    const { before, after, children } = queue[at];
    learn(before, at);
    learn(after, at);
    for (let index = 0; index < Math.min(children.length, MOST_VALUES); index++) {
      queue.push(children[index]);
      names.push(children[index].name || names[at]);
    }
  }
}

export class KnownResources {
  private readonly byAddress = new Map<string, KnownResource>();
  private readonly byValue = new Map<string, KnownResource[]>();
  private readonly byType = new Map<string, KnownResource[]>();
  readonly vendors = new Set<string>();

  /** `plans` are the run's own, or those that an earlier run saved for it. */
  constructor(run: Run, plans: readonly Plan[]) {
    for (const step of run.steps) {
      const known = this.at(step.address);
      known.steps.push(step);
      if (step.id) known.ids.add(step.id.toLowerCase());
    }
    for (const change of plans.flatMap((plan) => [...plan.changes, ...plan.drift])) {
      if (change.address) learnChange(this.at(change.address), change);
    }
    for (const { address } of run.diagnostics) if (address) this.at(address);
    for (const known of this.byAddress.values()) this.index(known);
  }

  at(address: string): KnownResource {
    let known = this.byAddress.get(address);
    if (!known) {
      known = newResource(address);
      this.byAddress.set(address, known);
    }
    return known;
  }

  /** Those that have this value as an id, as a part of one, or in their plan. */
  holding(value: string): readonly KnownResource[] {
    return this.byValue.get(value) ?? [];
  }

  /** All of them, if they are that few. */
  fewerThan(most: number): KnownResource[] | undefined {
    return this.byAddress.size < most ? [...this.byAddress.values()] : undefined;
  }

  ofType(type: string): readonly KnownResource[] {
    return this.byType.get(type) ?? [];
  }

  private index(known: KnownResource): void {
    this.vendors.add(known.vendor);
    append(this.byType, known.type, known);
    const hold = (value: string): void => {
      if (this.byValue.get(value)?.at(-1) !== known) append(this.byValue, value, known);
    };
    for (const id of known.ids) {
      hold(id);
      if (isCompound(id)) partsOf(id).forEach(hold);
    }
    for (const value of known.values.keys()) hold(value);
  }
}
