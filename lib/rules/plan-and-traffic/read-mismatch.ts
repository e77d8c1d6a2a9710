import { callsOf } from "../../model/trails/change-calls";
import type { ChangeHistory } from "../../model/trails/histories";
import type { Attribute } from "../../parse/plan/attributes";
import { isEmpty, isKnown, isZero, showValue } from "../../parse/plan/value";
import { inferred } from "../confidence";
import type { Observation, Rule } from "../rule";
import { about, atField, inPlan } from "../shared/evidence";
import { callName, listed, nameOf, namesOf, sentences } from "../shared/messages";
import { sameEditIn, updatesAndReplacements } from "../shared/plan/edits";
import { misplacedIds, type Unread, unreadValues } from "../shared/plan/misreads";

const MAX_SHOWN = 20;

export const readMismatch: Rule = {
  id: "read-mismatch",
  summary: "The read put a wrong value, or none, into the state.",
  fires:
    "The refresh's answer already holds the planned value, while the old side is absent, zero or something else. Where no answer shows it, a warning if an id of the object sits in an unrelated attribute.",
  silent:
    "A cosmetic difference or a change of unit; sensitive or provider-only attributes; a plan with no refresh; an answer that came after the write.",
  severity: "error",
  fault: "provider",
  cause: "Read does not set the attribute, or sets it from the wrong field.",
  workaround: "Put the attribute in ignore_changes.",
  needs: ["plan"],
  explains: ["perpetual-diff", "needless-replacement"],
  *check(picture) {
    for (const history of updatesAndReplacements(picture)) {
      const { next } = history;
      const unread = unreadValues(history);
      const repeated = (attributes: Attribute[]): boolean => attributes.every((it) => sameEditIn(next, it));
      if (unread.length > 0) {
        if (!(next && repeated(unread.map(({ attribute }) => attribute)) && unreadValues(next).length > 0))
          yield observe(history, unread);
        continue;
      }
      const misplaced = misplacedIds(history);
      if (!repeated(misplaced.map(({ attribute }) => attribute))) yield observeIds(history, misplaced);
    }
  },
};

function observe(history: ChangeHistory, unread: Unread[]): Observation {
  const attributes = unread.map(({ attribute }) => attribute);
  const values = listed(unread.map(({ attribute, match }) => `${match.field.key} = ${showValue(attribute.after)}`));
  const others = attributes.filter(({ before }) => !isEmpty(before));
  const state =
    others.length === 0 ? "nothing" : listed(others.map((it) => `${showValue(it.before)} in ${nameOf(it)}`));
  const { exchange } = unread[0].match.view;
  return {
    ...about(history, attributes),
    key: history.change.type,
    message: sentences(
      `The answer to ${callName(exchange)} already has what the plan wants to set (${values}), yet the state has ${state}.`,
      `The read did not store what the API returned, so the change to ${namesOf(attributes.map((it) => (it.within ? { name: it.within.path.join(".") } : it)))} is false.`,
      callsOf(history).assumed && "It is assumed that the curl command shows what the provider read.",
    ),
    evidence: unread
      .slice(0, MAX_SHOWN)
      .flatMap(({ attribute, match }) => [
        inPlan(history, attribute, "planned, though the API has it already"),
        atField(match, "the API has it already"),
      ]),
  };
}

function observeIds(history: ChangeHistory, misplaced: { attribute: Attribute; id: string }[]): Observation {
  const attributes = misplaced.map(({ attribute }) => attribute);
  const [{ attribute: first, id }] = misplaced;
  const own = misplaced.filter((it) => it.id === id).map(({ attribute }) => attribute);
  const owner = first.path.length > 1 ? first.path.at(-2) : "object";
  const leaves = (list: Attribute[]): string => listed(list.map(({ path }) => path.at(-1) ?? "the list"));
  const blanks = first.siblings.filter(
    ({ changed, before, after }) => changed && isZero(before) && !isZero(after) && isKnown(after),
  );
  const blocks = new Set(misplaced.map((it) => it.id)).size;
  return {
    ...about(history, [...attributes, ...blanks]),
    key: history.change.type,
    message: sentences(
      `The state has the ${owner}'s own id, "${id}", in ${leaves(own)}, where the configuration has ${listed(own.map(({ after }) => showValue(after)))}.`,
      blanks.length > 0 && `It also has ${leaves(blanks)} empty or zero.`,
      blocks > 1 && `This is so in ${blocks} ${owner} blocks.`,
    ),
    evidence: attributes.slice(0, MAX_SHOWN).map((it) => inPlan(history, it, "an id in place of the value")),
    severity: "warning",
    links: [inferred("no logged answer shows what the provider read")],
    cause: "Read seems to set the attribute from the wrong field.",
  };
}
