import { groupBy } from "../../base/group";
import { callsOf, strayWrites, wasAccepted } from "../../model/trails/change-calls";
import { type ChangeHistory, remarksOf } from "../../model/trails/histories";
import { FIT } from "../../model/trails/names";
import { isUnfinished } from "../../parse/http/series";
import { type Attribute, editsOf } from "../../parse/plan/attributes";
import { isEmpty, isZero, showValue } from "../../parse/plan/value";
import { guessed, inferred } from "../confidence";
import type { Citation, Observation, Rule, Some } from "../rule";
import { about, at, atField, inMessage, inPlan } from "../shared/evidence";
import { ASSUMED, capitalised, listed, nameOf, sentences, showChange, theCall } from "../shared/messages";
import { newTexts, type Outcome, outcomeOf, showsOld, wasApplied } from "../shared/plan/edit-outcomes";
import { sameEditIn } from "../shared/plan/edits";
import { isApiEdit } from "../shared/plan/misreads";
import { isRemarked, withLoggedChanges } from "../shared/plan/rebuilt-changes";

/** Where the planned value was lost. */
type Loss = "unknown" | "no write" | "left out" | "sent as it was" | "refused" | "masked out" | "ignored";

interface Missed {
  attribute: Attribute;
  outcome: Outcome;
  loss: Loss;
}

const CAUSES: Record<Loss, string> = {
  unknown: "Unknown. Update may not send the field, or the API ignores it. A debug log of the apply would tell which.",
  "no write": "Update has no branch for this attribute, or the attribute should force a new object.",
  "left out": "The field is missing from the request that Update builds, or the attribute should force a new object.",
  "sent as it was": "Update builds its request from the old state or from a fresh read, and does not set this field.",
  refused: "Update swallows the API's error.",
  "masked out": "Update does not add the field to its update mask.",
  ignored:
    "The API ignores the field in this call, and the provider does not check the result. It may need another call, or a new object.",
};
/** Unlike null against empty, which every healthy run of the legacy SDK has. */
const LOST_VALUE = /: was cty\.(?:StringVal\("[^"]|Number\w+Val\([^0]|True)/;
const NEVER_PROVIDER_ONLY = /^(?:description|display_name|title)$/;
const MAX_SHOWN = 10;

export const plannedChangeNotApplied: Rule = {
  id: "planned-change-not-applied",
  summary: "The apply succeeded and the change did not happen.",
  fires:
    "A resource completes, yet its write lacks the planned value, was refused or was never sent; or the read after it has the old value. A create is checked only if Terraform tolerated another value or the next plan changes it. One curl command before and after a plan counts as those reads. With no plan, what the write sent counts as planned.",
  silent:
    "The provider logs no traffic or no bodies; provider-only and write-only attributes; a second call or a later read has the value.",
  severity: "error",
  fault: "provider",
  cause: "A field is missing from Update, an error is swallowed, or the attribute should force a new object.",
  workaround: "Make the change by hand, or replace the object with -replace.",
  needs: ["traffic"],
  explains: ["perpetual-diff", "inconsistent-result", "unplanned-change"],
  *check(picture) {
    for (const history of withLoggedChanges(picture)) {
      if (!isWorthChecking(history) || !wasApplied(history)) continue;
      const missed = editsOf(history.change).flatMap((it) => (isApiEdit(it, history) && missedEdit(history, it)) || []);
      for (const group of groupBy(missed, ({ loss }) => loss).values()) yield observe(history, group);
    }
  },
};

/** Most creates go well, so their bodies are looked at only where Terraform saw another result. */
function isWorthChecking(history: ChangeHistory): boolean {
  const { action } = history.change;
  if (action !== "create") return action === "update";
  return history.next?.change.action === "update" || remarksOf(history).some(({ text }) => LOST_VALUE.test(text));
}

function wasTolerated(history: ChangeHistory, { name }: Attribute): boolean {
  return remarksOf(history).some(({ kind, text }) => kind === "tolerated" && text.includes(`- .${name}: was cty.`));
}

function missedEdit(history: ChangeHistory, attribute: Attribute): Missed | undefined {
  const outcome = outcomeOf(history, attribute);
  // A request also holds zeros and fields that nobody planned, so with no plan a value must be seen to stay.
  const isPlain =
    !history.logged ||
    isRemarked(history, attribute.name) ||
    (!isZero(attribute.after) && showsOld(outcome.read) && !isEmpty(attribute.before) && outcome.later);
  if (outcome.arrived || !isPlain) return undefined;
  const loss = lossOf(history, attribute, outcome);
  const { next, change } = history;
  const replanned =
    change.action === "create"
      ? wasTolerated(history, attribute) ||
        (next !== undefined &&
          editsOf(next.change).some(
            (it) => it.name === attribute.name && showValue(it.after) === showValue(attribute.after),
          ))
      : sameEditIn(next, attribute) !== undefined;
  if (change.action === "create" && !replanned) return undefined;
  // A list that is logged in part may show the old value in a like block, and lack the one that changed.
  if (attribute.inElement && outcome.later?.view.isWhole === false) return undefined;
  const proven = outcome.later
    ? isStillOld(history, outcome, replanned)
    : loss !== "ignored" && loss !== "unknown" && writeTells(history, attribute, outcome, loss, replanned);
  return proven ? { attribute, outcome, loss } : undefined;
}

function isStillOld({ change }: ChangeHistory, { later, carrier }: Outcome, replanned: boolean): boolean {
  if (change.action === "create") return later?.agreement === "old" || (later?.agreement === "neither" && !carrier);
  // An accepted change may take a while, and the answer to it may show the object as it was.
  const mayLag =
    later !== undefined &&
    later.view.exchange.run === carrier?.exchange.run &&
    (carrier.exchange.status === 202 || (later.view.exchange === carrier.exchange && isUnfinished(carrier.exchange)));
  return showsOld(later) && (!mayLag || replanned);
}

/** With no later answer to go by, the write must leave no doubt. */
function writeTells(
  history: ChangeHistory,
  attribute: Attribute,
  { read, sent }: Outcome,
  loss: Loss,
  replanned: boolean,
): boolean {
  if (loss === "refused" || loss === "sent as it was") return true;
  const { writes } = callsOf(history);
  const texts = newTexts(attribute);
  const strays = strayWrites(history);
  if (loss === "no write") return showsOld(read) && strays.length === 0;
  if (
    sent ||
    texts.length === 0 ||
    !writes.every(({ isWhole }) => isWhole) ||
    strays.some((view) => view.mentions(texts[0]))
  )
    return false;
  // It may be in a request that looks up its id, or under an id of its own.
  if (showsOld(read) || replanned || NEVER_PROVIDER_ONLY.test(attribute.name))
    return writes.every(({ exchange }) => exchange.intent === "update") || history.change.action === "create";
  const mirrors = editsOf(history.change).some((it) =>
    writes[0].matches(it).some(({ fit, agreement }) => fit >= FIT.joined && agreement === "planned"),
  );
  return writes.length === 1 && mirrors && !isEmpty(attribute.before) && callsOf(history).readsBefore.length === 0;
}

function lossOf(history: ChangeHistory, attribute: Attribute, { sent, carrier, mask }: Outcome): Loss {
  const { writes, assumed } = callsOf(history);
  if (assumed) return "unknown";
  if (writes.length === 0)
    return history.write && strayWrites(history).length === 0 && callsOf(history).applyIsLogged
      ? "no write"
      : "unknown";
  if (carrier) {
    const { status } = carrier.exchange;
    if (status !== null && status >= 400) return "refused";
    return mask === "leaves it out" ? "masked out" : "ignored";
  }
  if (showsOld(sent) && !attribute.inElement) return "sent as it was";
  return writes.every(({ isWhole, exchange }) => isWhole && wasAccepted(exchange)) && !sent ? "left out" : "unknown";
}

function observe(history: ChangeHistory, group: Missed[]): Observation {
  const [{ outcome, loss }] = group;
  const attributes = group.map(({ attribute }) => attribute);
  const { later } = outcome;
  const edits = listed(attributes.map((it) => `${nameOf(it)} (${showChange(it)})`));
  const source = later?.view.exchange.intent === "read" ? "the read after it" : "the answer";
  return {
    ...about(history, attributes, loss),
    message:
      sentences(
        `The ${history.logged ? "" : "planned "}change to ${edits} never arrived${history.applied ? ", although the apply reported success" : ""}.`,
        explanation(history, group[0]),
        later &&
          `${capitalised(source)} still has ${showValue(later.field)}${group.length > 1 ? ` in ${later.field.key}` : ""}.`,
      ) + (callsOf(history).assumed ? ASSUMED : ""),
    evidence: [
      ...group.slice(0, MAX_SHOWN).flatMap((it) => evidenceOf(history, it)),
      toleratedOf(history, attributes[0]),
    ],
    links: [
      !later &&
        (outcome.read || loss === "refused" || NEVER_PROVIDER_ONLY.test(attributes[0].name) ? inferred : guessed)(
          "no later read shows the object",
        ),
      loss === "unknown" && inferred("the log does not show what was sent"),
    ],
    fault: loss === "ignored" ? "api" : loss === "unknown" ? "unknown" : "provider",
    cause: CAUSES[loss],
  };
}

function explanation(history: ChangeHistory, { outcome, loss }: Missed): string | undefined {
  const write = (outcome.carrier ?? outcome.sent?.view ?? callsOf(history).writes.at(-1))?.exchange;
  if (loss === "no write") return "No write was sent at all.";
  if (!write || loss === "unknown") return undefined;
  const call = capitalised(theCall(write));
  if (loss === "left out") return `${call} does not send it.`;
  if (loss === "sent as it was") return `${call} sends the old value again.`;
  if (loss === "refused") return `${call} sent it and was refused with ${write.status}, and the provider went on.`;
  return `${call} sent it${loss === "masked out" ? ", but left it out of the update mask" : `, and the API ignored it${write.status ? ` and answered ${write.status}` : ""}`}.`;
}

function evidenceOf(history: ChangeHistory, { attribute, outcome, loss }: Missed): Some<Citation> {
  const { sent, carrier, later, read } = outcome;
  const write = carrier ?? sent?.view ?? callsOf(history).writes.at(-1);
  const label = `the write, ${carrier ? "with" : "without"} the planned value`;
  const refusal = loss === "refused" && carrier?.exchange.response;
  return [
    inPlan(history, attribute, "planned, but never arrived"),
    write && (sent ? atField(sent, label) : inMessage(write, label)),
    refusal && at(refusal.place, "the refusal"),
    later && atField(later, "still the old value"),
    read && (!later || !write) && atField(read, "the value before"),
    loss === "no write" && history.write && at(history.write.place, "the apply, with no write"),
  ];
}

function toleratedOf(history: ChangeHistory, { path }: Attribute): Citation | undefined {
  const remark = remarksOf(history).find(({ kind, text }) => kind === "tolerated" && text.includes(`.${path[0]}`));
  return remark && at(remark.place, "Terraform noticed, and let it pass");
}
