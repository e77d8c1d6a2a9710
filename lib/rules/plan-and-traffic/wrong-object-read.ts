import { groupBy } from "../../base/group";
import type { Step } from "../../model/run/picture";
import type { Episode } from "../../model/trails/episodes";
import type { Field } from "../../model/trails/fields";
import { addressParts, configAddress } from "../../parse/plan/address";
import { showValue } from "../../parse/plan/value";
import { inferred } from "../links";
import type { Observation, Rule } from "../rule";
import { about, at, inMessage, inPlan } from "../shared/evidence";
import { revisionsOf } from "../shared/plan/false-diffs";
import { type PartialMatch, partialMatchOf } from "../shared/plan/partial-matches";
import { type WrongItem, wrongItemOf } from "../shared/plan/wrong-items";
import { callName, listed, sentences } from "../shared/wording";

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
    for (const episode of revisionsOf(picture)) {
      const found = wrongItemOf(episode);
      if (found) yield observeResource(episode, found);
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

function observeResource(episode: Episode, { view, wrong, right, attributes, id, deletion }: WrongItem): Observation {
  const olds = listed(attributes.map(({ name, before }) => `${name} = ${showValue(before)}`));
  const item = deletion ? `a soft-deleted item (${deletion.key}: ${showValue(deletion)})` : "the wrong item";
  const identified = id === undefined ? "has the planned values" : `has the resource's id, "${id}"`;
  return {
    ...about(episode, attributes),
    key: episode.change.type,
    message: sentences(
      `The plan's old values (${olds}) come from ${item}, ${positionOf(wrong)} in the answer to ${callName(view.exchange)}.`,
      `The real object is ${positionOf(right)}, which ${identified}.`,
      `Do not apply this ${episode.change.action === "replace" ? "replacement" : "update"}.`,
    ),
    evidence: [
      ...attributes.map((it) => inPlan(episode, it, "an old value from the wrong item")),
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

function observeLookup({ address, id, place }: Step, { view, term, chosen, exact }: PartialMatch): Observation {
  return {
    key: `data ${addressParts(address).type}`,
    resource: address,
    message: `The lookup for "${term}" took ${showValue(chosen)} (id ${id}), a partial match, although the answer to ${callName(view.exchange)} also lists an item whose ${exact.key} is exactly "${term}".`,
    evidence: [
      inMessage(view, "the item that was taken", chosen),
      inMessage(view, "the exact match", exact),
      at(place, "the id that was stored"),
    ],
    workaround: "Use the right id directly, or rename the other object.",
  };
}
