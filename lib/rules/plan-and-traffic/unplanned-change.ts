import { capped } from "../../base/caps";
import { groupBy } from "../../base/group";
import { agrees } from "../../model/trails/agreement";
import { asAttribute } from "../../model/trails/api-fields";
import { callsOf, wasAccepted } from "../../model/trails/change-calls";
import { changesBetween, type FieldChange, isVolatile } from "../../model/trails/differences";
import type { ChangeHistory } from "../../model/trails/histories";
import { FIT, unwrapped } from "../../model/trails/names";
import { bestMatch, type MatchInView, type ObjectView } from "../../model/trails/object-view";
import { attributesOf } from "../../parse/plan/attributes";
import { isSecretName } from "../../parse/plan/respelling";
import { isEmpty, isZero, showValue } from "../../parse/plan/value";
import { guessed, inferred } from "../confidence";
import type { Citation, Observation, Rule, Some } from "../rule";
import { about, atField, inMessage, wholeChange } from "../shared/evidence";
import { ASSUMED, capitalised, listed, sentences, theCall } from "../shared/messages";
import { wasApplied } from "../shared/plan/edit-outcomes";
import { isRemarked, withLoggedChanges } from "../shared/plan/rebuilt-changes";
import {
  canReset,
  isPlanned,
  looksDerived,
  looksLikeDefault,
  mayBe,
  mayFollowFromPlan,
  untracedEdits,
} from "../shared/plan/side-effects";

/** What the write had to do with it. */
type Part = "left out" | "sent" | "sent as it was" | "unknown";

interface SideEffect {
  name: string;
  change: FieldChange;
  sent: MatchInView | undefined;
  part: Part;
  /** It may well be the API's due answer to what was planned. */
  doubtful: boolean;
}

const SWITCHES = /(?:stop|start|shutdown|power_?-?o(?:ff|n)|suspend|pause|resume|deallocate)\w*$/i;
const OF_A_RUNNING_THING =
  /(?:^|[._])(?:ips?|address(?:es)?|host|node|pid|ports?|running|started|ready|online)(?:[._]|$)/;
const MAX_SHOWN = 10;
const MAX_FIELDS = 200;

export const unplannedChange: Rule = {
  id: "unplanned-change",
  summary: "A write changed a field that the plan did not mention.",
  fires:
    "A field differs between the reads before and after a write, and is not in that resource's diff. A warning with no later read, if a value that was set is sent as null. Info if it may follow from the plan: a field of a like name, a change of type or role, or a partial write that cannot reset it. With no plan, only a field that was sent unchanged or that Terraform remarks on.",
  silent:
    "Timestamps, etags, versions, fingerprints, status and counters; null against empty; ids that the API makes anew; the settings of a feature that is switched off; values that follow from a planned one or are marked unknown; a change that another resource plans.",
  severity: "error",
  fault: "provider",
  cause: "Update builds the whole object from the schema alone, without reading it first.",
  workaround: "Restore the value by hand, and set it in this resource's configuration if the schema allows.",
  needs: ["traffic"],
  explains: ["inconsistent-result"],
  *check(picture) {
    for (const history of withLoggedChanges(picture)) {
      const { change, write } = history;
      if (change.action !== "update" || change.detail === "none" || !(write || wasApplied(history))) continue;
      const { readsBefore, assumed } = callsOf(history);
      const writes = callsOf(history).writes.filter(({ exchange }) => wasAccepted(exchange));
      if (readsBefore.length === 0 || (writes.length === 0 && !assumed)) continue;
      const after = answersAfter(history);
      const found = after.length > 0 ? sideEffectsOf(history, after, writes) : [];
      for (const group of groupBy(found, ({ part, doubtful }) => `${part} ${doubtful}`).values())
        yield observe(history, group, writes);
      const nulled = after.length === 0 && !history.logged ? nulledBy(history, writes) : [];
      if (nulled.length > 0) yield observeNulls(history, nulled);
    }
  },
};

/** Reads of the apply itself if there are any, since by the next run anybody may have changed the object. */
function answersAfter(history: ChangeHistory): ObjectView[] {
  const { rereads, returns, readsBefore } = callsOf(history);
  const own = rereads.filter(({ exchange }) => exchange.run === history.write?.run);
  const paths = new Set(readsBefore.map(({ exchange }) => exchange.path));
  const comparable = (views: ObjectView[]): ObjectView[] =>
    views.filter(({ exchange, subject }) => paths.has(exchange.path) && subject);
  const echoes = returns.filter(({ exchange }) => !exchange.operation && exchange.status === 200);
  return [own, rereads, echoes].map(comparable).find(({ length }) => length > 0) ?? [];
}

function sideEffectsOf(history: ChangeHistory, after: ObjectView[], writes: ObjectView[]): SideEffect[] {
  const isEcho = after[0].exchange.intent !== "read";
  const changes = capped(
    changesBetween(callsOf(history).readsBefore, after),
    MAX_FIELDS,
    "fields that a write changed",
  );
  // The answer to a write is often a shorter form of the object.
  const unplanned = changes.filter(
    (it) => !(isEcho && (!it.after || isSecretName(it.names.join(".")))) && !isPlanned(history, it),
  );
  const untraced = unplanned.length > 0 ? untracedEdits(history) : [];
  return unplanned.flatMap((change) => {
    const attribute = asAttribute(change.names, change.before);
    const match = bestMatch(writes, attribute);
    const sent = match && match.fit >= FIT.bare && match.inPlace ? match : undefined;
    const known = writes.length > 0 && writes.every(({ isWhole }) => isWhole);
    const part: Part = !sent
      ? known
        ? "left out"
        : "unknown"
      : agrees(change.before, sent.field)
        ? "sent as it was"
        : "sent";
    const doubtful = mayFollowFromPlan(history, change) || (part === "left out" && !canReset(writes, change));
    const effect = { name: apiNameOf(change) ?? attribute.name, change, sent, part, doubtful };
    // With no plan, a field that is left out or sent anew may well have been planned so.
    if (history.logged && part !== "sent as it was" && !isRemarked(history, attribute.name)) return [];
    return isHarm(history, effect, writes) && !untraced.some((it) => mayBe(it, change)) ? effect : [];
  });
}

/** A filter such as `jq` gives keys of the reporter's choosing, but a reference still tells its type. */
function apiNameOf({ before, names, views }: FieldChange): string | undefined {
  if (!views.before.exchange.pasted?.reshaped) return undefined;
  return before?.children.find(({ key }) => key === "type")?.text ?? unwrapped(names).join(".");
}

/** A value that is lost always counts. One that only moves counts if the write can have moved it. */
function isHarm(history: ChangeHistory, { name, change, part, sent }: SideEffect, writes: ObjectView[]): boolean {
  const { before, after } = change;
  if (
    OF_A_RUNNING_THING.test(name) &&
    writes.some(({ exchange }) => SWITCHES.test(exchange.operation ?? exchange.path))
  )
    return false;
  if (isZero(after)) return !isZero(before);
  if (part === "sent") return agrees(sent?.field, after) && !isEmpty(before);
  const replaces = writes.length === 0 || writes.some(({ exchange }) => exchange.method !== "PATCH");
  const shrinks = before?.kind === "array" && (after?.children.length ?? 0) < before.children.length;
  return (
    part !== "sent as it was" &&
    !isEmpty(before) &&
    (shrinks || (replaces && looksLikeDefault(change) && !looksDerived(history, change)))
  );
}

function observe(history: ChangeHistory, group: SideEffect[], writes: ObjectView[]): Observation {
  const { assumed } = callsOf(history);
  const [{ part, sent, doubtful }] = group;
  const write = sent?.view ?? writes.at(-1);
  const effects = group.map(({ name, change: { before, after } }) =>
    isEmpty(after)
      ? `cleared ${name} (it was ${showValue(before)})`
      : `changed ${name} from ${showValue(before)} to ${showValue(after)}`,
  );
  const planned = attributesOf(history.change).filter(({ changed, after }) => changed && after?.kind !== "unknown");
  return {
    ...about(history, group, doubtful ? "doubtful" : ""),
    message:
      sentences(
        `The write ${listed(effects)}, which ${history.logged ? "nobody asked for" : "the plan did not mention"}${planned.length > 0 && !history.logged ? `: it shows only ${listed(planned.map(({ name }) => name))}` : ""}.`,
        write && part !== "unknown" && `${capitalised(theCall(write.exchange))} ${partWords(group[0])}.`,
        doubtful && "This may just follow from the planned change.",
      ) + (assumed ? ASSUMED : ""),
    evidence: [
      ...group.slice(0, MAX_SHOWN).flatMap((it) => evidenceOf(it, write)),
      wholeChange(history, history.logged ? "the update" : `the plan says nothing of ${group[0].name}`),
    ],
    links: [
      doubtful && guessed("it may follow from the planned change"),
      part !== "sent" && inferred("something else may have changed the field"),
    ],
    fault: part === "sent as it was" ? "api" : part === "unknown" ? "unknown" : "provider",
    ...(part === "sent" && {
      cause:
        "Update sends every field of its request's type, also those that this resource does not manage or has not read.",
    }),
    ...(part === "sent as it was" && {
      cause: "The API resets the field in this call, and the provider does not restore it.",
    }),
  };
}

function partWords({ part, sent }: SideEffect): string {
  if (part === "sent")
    return `sent ${isEmpty(sent?.field) && sent?.field.kind === "object" ? "null" : showValue(sent?.field)} for it`;
  return part === "left out" ? "left it out" : "sent it unchanged, so it was the API that dropped it";
}

function evidenceOf({ change, sent }: SideEffect, write: ObjectView | undefined): Some<Citation> {
  const { before, after, views } = change;
  return [
    inMessage(views.before, "before the write", before),
    sent ? atField(sent, "what the write sent") : write && inMessage(write, "the write, which leaves the field out"),
    inMessage(views.after, "after the write", after),
  ];
}

function nulledBy(
  history: ChangeHistory,
  writes: ObjectView[],
): { name: string; read: MatchInView; sent: MatchInView }[] {
  return writes.flatMap((view) =>
    capped(
      view.fields.filter(({ kind }) => kind === "null"),
      MAX_FIELDS,
      "fields that a write sent as null",
    ).flatMap((field) => {
      const names = view.namesOf(field);
      const attribute = asAttribute(names, undefined);
      const read = bestMatch(callsOf(history).readsBefore, attribute);
      if (!read || read.fit < FIT.joined || !read.inPlace || isZero(read.field) || isVolatile(names, [read.field]))
        return [];
      const change = { names, before: read.field, after: field, views: { before: read.view, after: view } };
      const isOwn = /^(?:id|uuid|self|kind|created\w*)$/.test(attribute.name);
      return isOwn || isPlanned(history, change) ? [] : { name: attribute.name, read, sent: { ...read, view, field } };
    }),
  );
}

function observeNulls(history: ChangeHistory, nulled: ReturnType<typeof nulledBy>): Observation {
  const fields = listed(nulled.map(({ name, read }) => `${name} (it was ${showValue(read.field)})`));
  return {
    ...about(history, nulled),
    message: `${capitalised(theCall(nulled[0].sent.view.exchange))} sends null for ${fields}, which the plan did not mention. No later read shows whether that cleared it.`,
    evidence: nulled
      .slice(0, MAX_SHOWN)
      .flatMap(({ read, sent }) => [atField(sent, "sent as null"), atField(read, "before the write")]),
    severity: "warning",
    links: [inferred("no later read shows the object")],
  };
}
