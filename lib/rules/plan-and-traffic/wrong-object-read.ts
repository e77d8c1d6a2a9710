import { groupBy } from "../../base/group";
import type { Step } from "../../model/run/picture";
import type { Field } from "../../model/trails/fields";
import type { ChangeHistory } from "../../model/trails/histories";
import { addressParts, configAddress } from "../../parse/plan/address";
import { showValue } from "../../parse/plan/value";
import { inferred } from "../confidence";
import type { Observation, Rule } from "../rule";
import { about, at, inMessage, inPlan } from "../shared/evidence";
import { callName, listed, sentences } from "../shared/messages";
import { updatesAndReplacements } from "../shared/plan/edits";
import { type PartialMatch, partialMatchOf } from "../shared/plan/partial-matches";
import { type WrongItem, wrongItemOf } from "../shared/plan/wrong-items";

const ORDINALS = ["first", "second", "third", "fourth", "fifth"];

export const wrongObjectRead: Rule = {
  id: "wrong-object-read",
  summary: "The provider picked the wrong item of a list.",
  fires:
    "The plan's old values are those of one item of a list, while another item has the resource's id or the planned values; or a data source took a partial match although the list holds an exact one.",
  silent:
    "A single item; old values that fit the right item too; lookups that ask for the most recent or for a pattern.",
  severity: "error",
  fault: "provider",
  cause: "Read takes the first result, with no exact comparison.",
  workaround: "Do not apply. Look the object up by id, or purge or rename the other one.",
  needs: ["plan", "traffic"],
  explains: ["perpetual-diff", "needless-replacement", "planned-change-not-applied", "inconsistent-result"],
  *check(picture) {
    for (const history of updatesAndReplacements(picture)) {
      const found = wrongItemOf(history);
      if (found) yield observeResource(history, found);
    }
    const configs = groupBy(picture.config, ({ address }) => address);
    for (const step of picture.steps) {
      const found =
        step.kind === "read" &&
        partialMatchOf(picture.runs[step.run], step, configs.get(configAddress(step.address)) ?? []);
      if (found) yield observeLookup(step, found);
    }
  },
};

function observeResource(
  history: ChangeHistory,
  { view, wrong, right, attributes, id, deletion }: WrongItem,
): Observation {
  const olds = listed(attributes.map(({ name, before }) => `${name} = ${showValue(before)}`));
  const item = deletion ? `a soft-deleted item (${deletion.key}: ${showValue(deletion)})` : "the wrong item";
  const identified = id === undefined ? "has the planned values" : `has the resource's id, "${id}"`;
  return {
    ...about(history, attributes),
    key: history.change.type,
    message: sentences(
      `The plan's old values (${olds}) come from ${item}, ${positionOf(wrong)} in the answer to ${callName(view.exchange)}.`,
      `The real object is ${positionOf(right)}, which ${identified}.`,
      `Do not apply this ${history.change.action === "replace" ? "replacement" : "update"}.`,
    ),
    evidence: [
      ...attributes.map((it) => inPlan(history, it, "an old value from the wrong item")),
      inMessage(view, deletion ? "the soft-deleted item" : "the item that was read", wrong),
      inMessage(view, "the real object", right),
    ],
    links: [!(deletion && id !== undefined) && inferred("the item that was read is told by its values")],
  };
}

function positionOf(item: Field): string {
  const index = item.parent?.children.indexOf(item) ?? 0;
  return index < ORDINALS.length ? `the ${ORDINALS[index]}` : `the one at index ${index}`;
}

function observeLookup(
  { address, id, place }: Step,
  { view, term, chosen, exact, isHidden }: PartialMatch,
): Observation {
  return {
    key: `data ${addressParts(address).type}`,
    resource: address,
    message: `The lookup for "${term}" took ${showValue(chosen)} (id ${id}), a partial match, although the answer to ${callName(view.exchange)} also lists an item whose ${exact.key} is exactly "${term}".`,
    evidence: [
      inMessage(view, "the item that was taken", chosen),
      inMessage(view, "the exact match", exact),
      at(place, "the id that was stored"),
    ],
    links: [isHidden && inferred("a redacted word is taken to contain the search term")],
    workaround: "Use the right id directly, or rename the other object.",
  };
}
