import { capped } from "../../base/caps";
import { groupBy } from "../../base/group";
import { append } from "../../base/lists";
import { type ChangeHistory, historiesOf } from "../../model/trails/histories";
import { singularWordsOf } from "../../model/trails/names";
import { configuredAt } from "../../parse/hcl/config";
import { addressParts, configAddress } from "../../parse/plan/address";
import { type Attribute, attributesOf, editsOf } from "../../parse/plan/attributes";
import { scalarsOf, showValue } from "../../parse/plan/value";
import { guessed } from "../confidence";
import type { Citation, Observation, Rule } from "../rule";
import { about, inPlan, wholeChange } from "../shared/evidence";
import { listed, namesOf } from "../shared/messages";
import { forcingOf } from "../shared/plan/real-changes";

/** An attribute whose value turns unknown. */
interface Unknown {
  history: ChangeHistory;
  attribute: Attribute;
}

const OWN_ID = /^(?:id|arn|uuid|guid|urn|crn|self_link)$/;
const STABLE = /^(?:name|\w+_(?:id|arn|uuid))$/;
const FOLLOWS_NAME = /^(?:slug|key|identifier|handle|fqdn|hostname|endpoint)$/;
const MOVES_BY_ITSELF = /version|revision|latest|qualified|current|deployment|etag|updated|modified/;
const RENEWED_ON_PURPOSE = /trigger|keeper|time|date|expir|rotat/;
const MAX_SHOWN = 50;

export const unknownCascade: Rule = {
  id: "unknown-cascade",
  summary: "An id turns unknown in an update, and what refers to it is replaced.",
  fires:
    "A resource that is updated in place has its id turn unknown, and that id forces another's replacement. A warning if the unknown comes from a data source that is read during apply. Likewise if an unknown value alone forces a replacement and the plan creates nothing that it could come from. Info if nothing is replaced, or if the plan is not whole.",
  silent: "The source is itself created or replaced; a timestamp, version or etag turns unknown.",
  severity: "error",
  fault: "provider",
  infers: "the value is taken to stay as it is",
  cause: "A computed attribute that never changes lacks UseStateForUnknown.",
  workaround: "Do not apply. Apply the first resource alone with -target, then plan again.",
  needs: ["plan"],
  explains: ["perpetual-diff"],
  *check(picture) {
    for (const histories of groupBy(historiesOf(picture), ({ plan }) => plan).values()) {
      if (histories.some(({ change }) => change.action === "update" || change.action === "replace"))
        yield* checkPlan(histories);
    }
  },
};

function* checkPlan(histories: ChangeHistory[]): Generator<Observation> {
  const unknowns = (action: string): Unknown[] =>
    histories.filter(({ change }) => change.action === action && !change.reason).flatMap(unknownsOf);
  const forced = new Map<string, Unknown[]>();
  for (const unknown of unknowns("replace").filter(({ attribute }) => attribute.forces)) {
    // A reference may be a path that ends in the id.
    const tails = oldTexts(unknown).flatMap((text) => /\/([^/]{4,})$/.exec(text)?.[1] ?? []);
    for (const text of [...oldTexts(unknown), ...tails]) append(forced, text, unknown);
  }
  const renewed = new Set(histories.flatMap(ownValuesIfRenewed));
  const explained = new Set<Unknown>();
  const sources = unknowns("update")
    .filter(isStable)
    .sort((a, b) => Number(b.attribute.name === "id") - Number(a.attribute.name === "id"));
  for (const source of sources) {
    const [text] = oldTexts(source);
    if (renewed.has(text)) continue;
    const victims = (forced.get(text) ?? []).filter((it) => !explained.has(it));
    for (const victim of victims) explained.add(victim);
    if (victims.length > 0 || source.attribute.name === "id") yield observe(source, victims);
  }
  const unexplained = [...new Set([...forced.values()].flat())].filter(
    (it) => !explained.has(it) && !oldTexts(it).some((text) => renewed.has(text)),
  );
  yield* unexplainedReplacements(histories, unexplained);
}

function unknownsOf(history: ChangeHistory): Unknown[] {
  const turns = ({ before, after }: Attribute): boolean =>
    scalarsOf(before).some(({ text }) => text !== "") && scalarsOf(after).some(({ kind }) => kind === "unknown");
  return attributesOf(history.change)
    .filter(turns)
    .map((attribute) => ({ history, attribute }));
}

function oldTexts({ attribute }: Unknown): string[] {
  return scalarsOf(attribute.before).map(({ text }) => text);
}

function isStable({ attribute: { name }, history }: Unknown): boolean {
  if (FOLLOWS_NAME.test(name)) return !editsOf(history.change).some((it) => /name|title|domain/.test(it.name));
  return OWN_ID.test(name) || (STABLE.test(name) && !MOVES_BY_ITSELF.test(name));
}

/** What an object that goes was known by. A value that it only refers to forces its replacement, or stays. */
function ownValuesIfRenewed({ change }: ChangeHistory): string[] {
  if (change.action !== "replace" && change.action !== "delete") return [];
  const referred = new Set(
    attributesOf(change)
      .filter((it) => it.forces && it.after?.kind === "unknown")
      .map(({ before }) => before?.text),
  );
  const own = attributesOf(change).filter(({ changed, name }) => changed && !name.includes(".") && !/_id$/.test(name));
  return own.flatMap(({ before }) => (before?.text && !referred.has(before.text) ? before.text : []));
}

/** Only where nothing is created that the unknown value could come from, unless the configuration tells. */
function* unexplainedReplacements(histories: ChangeHistory[], unexplained: Unknown[]): Generator<Observation> {
  const deferred = histories.filter(({ change }) => change.action === "read");
  const reads = unexplained.length > 0 ? capped(deferred, MAX_SHOWN, "data sources that are read during an apply") : [];
  const doomed = new Set(unexplained.map(({ history }) => history));
  const renews = histories.some(
    (it) =>
      it.change.action === "create" ||
      (it.change.action === "replace" && !doomed.has(it) && !unknownsOf(it).some(({ attribute }) => attribute.forces)),
  );
  const sourceOf = (victim: Unknown): ChangeHistory | undefined =>
    reads.find((read) => refersTo(victim, read)) ??
    (renews ? undefined : reads.find((read) => mayComeFrom(victim, read)));
  for (const [read, victims] of groupBy(unexplained, sourceOf)) {
    if (renews && hasUnknownArguments(read)) continue;
    yield {
      ...about(
        victims[0].history,
        victims.map(({ attribute }) => attribute),
      ),
      key: `read ${read.change.type}`,
      others: [read, ...victims.map(({ history }) => history)].map(({ change }) => change.address),
      message: `${read.change.address} is not read until the apply, so its values are unknown, and that forces the replacement of ${chain(victims)}. They will probably be the same as now.`,
      evidence: [wholeChange(read, "the read that is put off"), ...forcingLines(victims)],
      severity: "warning",
      links: [!refersTo(victims[0], read) && guessed("only names suggest that the value comes from this data source")],
      fault: "configuration",
      cause: "The data source, or a module around it, depends on something that has a pending change.",
      workaround: "Drop the depends_on, or apply what it waits for with -target and plan again.",
    };
  }
  const changing = new Set(
    histories
      .filter(({ change }) => change.action === "update")
      .flatMap(unknownsOf)
      .flatMap(oldTexts),
  );
  const sourceless = renews
    ? []
    : unexplained.filter((it) => !sourceOf(it) && !oldTexts(it).some((text) => changing.has(text)));
  for (const [history, victims] of groupBy(sourceless, (it) => it.history)) {
    const isAlone = forcingOf(history).every((it) => victims.some(({ attribute }) => attribute === it));
    if (isAlone && !victims.some(({ attribute }) => RENEWED_ON_PURPOSE.test(attribute.name)))
      yield observeSourceless(victims, doomed.size);
  }
}

function observeSourceless(victims: Unknown[], replacements: number): Observation {
  const [{ history }] = victims;
  const attributes = victims.map(({ attribute }) => attribute);
  const isWholePlan = history.plan.totals?.add === replacements;
  return {
    ...about(history, attributes, "no source"),
    message: `The object is replaced only because ${namesOf(attributes)} is not known until the apply, and the input shows nothing new that the value could come from. It may well stay ${showValue(attributes[0].before)}.`,
    evidence: forcingLines(victims),
    links: [!isWholePlan && guessed("the input does not show the whole plan")],
    severity: isWholePlan ? "warning" : "info",
    fault: "unknown",
    cause: "Unknown. It refers to something that is not known yet, or it is computed and lacks UseStateForUnknown.",
    workaround:
      "Do not apply before you know where the value comes from. Apply that alone with -target, or write the value out.",
  };
}

function refersTo({ history, attribute }: Unknown, read: ChangeHistory): boolean {
  const expressions = history.configs.flatMap((config) => configuredAt(config, attribute.path));
  return expressions.some(({ expression }) => expression.includes(configAddress(read.change.address)));
}

function mayComeFrom({ attribute }: Unknown, { change }: ChangeHistory): boolean {
  const words = singularWordsOf(attribute.path.at(-1) ?? "");
  const ofType = singularWordsOf(addressParts(change.address).type).slice(1);
  return (
    words.some((word) => ofType.includes(word)) ||
    change.attributes.some(({ name, after }) => after?.kind === "unknown" && name === attribute.name)
  );
}

function hasUnknownArguments({ change }: ChangeHistory): boolean {
  return change.notes.some((note) => note.includes("not yet known"));
}

function observe(source: Unknown, victims: Unknown[]): Observation {
  const { history, attribute } = source;
  const turns = `${history.change.address || "The resource"} is only updated in place, yet its ${attribute.name} ${showValue(attribute.before)} turns unknown.`;
  const harmful = victims.length > 0;
  return {
    ...about(history, [attribute, ...victims.map((it) => it.attribute)]),
    key: `${history.change.type} ${attribute.name} ${harmful}`,
    others: victims.map((it) => it.history.change.address),
    message: `${turns} ${harmful ? `That forces the replacement of ${chain(victims)}, although the value will not change.` : "Anything that referred to it would be changed or replaced."}`,
    evidence: [inPlan(history, attribute, "turns unknown in an update"), ...forcingLines(victims)],
    severity: harmful ? "error" : "info",
    ...(!harmful && { workaround: "None is needed while nothing refers to it." }),
  };
}

function chain(victims: Unknown[]): string {
  return listed(victims.map(({ history, attribute }) => `${history.change.address} (through ${attribute.name})`));
}

function forcingLines(victims: Unknown[]): Citation[] {
  return victims
    .slice(0, MAX_SHOWN)
    .map(({ history, attribute }) => inPlan(history, attribute, "is replaced because of it"));
}
