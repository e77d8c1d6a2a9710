import { agrees, isDistinctive } from "../../model/trails/agreement";
import { asAttribute, membersOf } from "../../model/trails/api-fields";
import { callsOf } from "../../model/trails/change-calls";
import { isVolatile } from "../../model/trails/differences";
import type { Field } from "../../model/trails/fields";
import type { ChangeHistory } from "../../model/trails/histories";
import { FIT, nameFit, namingOf, singularWordsOf } from "../../model/trails/names";
import { bestMatch, type MatchInView, type ObjectView } from "../../model/trails/object-view";
import {
  type ConfiguredAttribute,
  type ConfiguredResource,
  configuredAt,
  ignoresChanges,
} from "../../parse/hcl/config";
import { type Attribute, attributesOf, editsOf } from "../../parse/plan/attributes";
import { isZero, scalarsOf, showValue } from "../../parse/plan/value";
import type { Observation, Rule } from "../rule";
import { about, at, atField, inMessage, inPlan } from "../shared/evidence";
import { sentences, theCall } from "../shared/messages";
import { withLoggedChanges } from "../shared/plan/rebuilt-changes";

interface Kept {
  attribute: Attribute;
  write: ObjectView;
  field: Field;
  read: MatchInView | undefined;
  /** A changed attribute that it is an alternative to: `source_ranges` to `source_tags`. */
  rival: Attribute | undefined;
}

const IDENTIFYING =
  /(?:^|_)(?:id|uuid|name|arn|kind|type|self|project|region|zone|location|account|owner|parent|namespace|slug|metadata|query|token|mask)$/;
const GOVERNS_ACCESS =
  /range|cidr|(?:^|_)ips?(?:_|$)|member|role|principal|permission|allow|whitelist|acl|grant|users|groups|scope|collaborator|admins|origins|polic/;
/** An API's own word for a default, such as `INGRESS`. */
const KEYWORD = /^[A-Z][A-Z_]*$/;

export const unconfiguredValueKept: Rule = {
  id: "unconfigured-value-kept",
  summary: "A value that the configuration does not set is sent again.",
  fires:
    "The supplied configuration lacks an attribute, the plan leaves it alone, and an update sends its old value. A warning if it governs access or is an alternative to what changed, otherwise info.",
  silent:
    "No configuration was given; ids, names, etags and defaults; a PUT that needs the whole object; ignore_changes.",
  severity: "warning",
  fault: "provider",
  infers: "the supplied configuration is taken to be the one that was applied",
  cause: 'The attribute is Optional and Computed, so leaving it out means "keep what is there".',
  workaround: "Set the attribute to an empty value explicitly, or replace the object.",
  needs: ["traffic", "config"],
  *check(picture) {
    for (const history of withLoggedChanges(picture)) {
      const config = history.change.action === "update" && history.write ? configOf(history) : undefined;
      if (!config) continue;
      const kept = callsOf(history).writes.flatMap((write) =>
        membersOf(write).flatMap((field) => keptIn(history, config, write, field) ?? []),
      );
      for (const it of new Map(kept.map((one) => [one.attribute.name, one])).values())
        yield observe(history, config, it);
    }
  },
};

/** Of an issue's variants, the first that sets what the plan sets. */
function configOf({ configs, change }: ChangeHistory): ConfiguredResource | undefined {
  const set = editsOf(change).filter(({ after }) => !isZero(after));
  const fitting =
    configs.find((config) => set.every(({ path }) => configuredAt(config, path.slice(0, 1)).length > 0)) ?? configs[0];
  return fitting?.whole ? fitting : undefined;
}

function keptIn(history: ChangeHistory, config: ConfiguredResource, write: ObjectView, field: Field): Kept | undefined {
  const attribute = asAttribute([field.key], field);
  const values = scalarsOf(field).filter((it) => isDistinctive(it) && !KEYWORD.test(it.text));
  if (values.length === 0 || IDENTIFYING.test(attribute.name) || isVolatile([field.key], [field])) return undefined;
  if (
    ignoresChanges(config, attribute.name) ||
    isConfigured(
      config,
      field,
      values.map(({ text }) => text),
    )
  )
    return undefined;

  const shown = attributesOf(history.change).filter((it) => isWithin(write.matches(it)[0]?.field, field));
  if (
    shown.some(
      ({ changed, path }) => changed || configuredAt(config, path).length > 0 || ignoresChanges(config, path[0]),
    )
  )
    return undefined;
  const read = bestMatch(callsOf(history).readsBefore, attribute);
  if (shown.length === 0 && !(read && agrees(field, read.field))) return undefined;

  const [first] = singularWordsOf(attribute.name);
  const rival = editsOf(history.change).find(
    ({ path }) => singularWordsOf(path[0] ?? "").length > 1 && singularWordsOf(path[0])[0] === first,
  );
  const isWholeObject = write.exchange.method === "PUT" && !(rival && GOVERNS_ACCESS.test(attribute.name));
  return isWholeObject ? undefined : { attribute, write, field, read, rival };
}

function isWithin(inner: Field | undefined, outer: Field): boolean {
  return inner !== undefined && (inner === outer || isWithin(inner.parent, outer));
}

/** By a like name at any depth, or by a value that the configuration spells out. */
function isConfigured(config: ConfiguredResource, field: Field, texts: string[]): boolean {
  const all = (attributes: ConfiguredAttribute[]): ConfiguredAttribute[] =>
    attributes.flatMap((it) => [it, ...all(it.children)]);
  const namings = [field, ...field.children].filter(({ key }) => key !== "").map(({ key }) => namingOf([key]));
  return all(config.attributes).some(
    ({ name, expression }) =>
      namings.some((naming) => nameFit(namingOf([name]), naming) !== FIT.none) ||
      texts.some(
        (text) => expression.includes(`"${text.slice(text.lastIndexOf("/") + 1)}"`) || expression.includes(text),
      ),
  );
}

function observe(
  history: ChangeHistory,
  config: ConfiguredResource,
  { attribute, write, field, read, rival }: Kept,
): Observation {
  const governsAccess = GOVERNS_ACCESS.test(attribute.name);
  const matters = governsAccess || rival !== undefined;
  return {
    ...about(history, [attribute]),
    message: sentences(
      `${attribute.name} = ${showValue(field)} is not in the configuration, yet ${theCall(write.exchange)} sends it again${history.logged ? "" : ", and the plan does not mention it"}.`,
      rival
        ? `It stays in force beside the new ${rival.path[0]}.`
        : governsAccess && "The access that it grants stays in force.",
    ),
    evidence: [
      inMessage(write, "sent again", field),
      at(config.place, `the configuration does not set ${attribute.name}`),
      read && atField(read, "the old value"),
      rival && inPlan(history, rival, `${attribute.name} stays in force beside this`),
    ],
    severity: matters ? "warning" : "info",
    workaround: `Set ${attribute.name} to ${field.kind === "array" ? "[]" : "an empty value"} explicitly, or replace the object.`,
  };
}
