import type { Picture } from "../../model/run/picture";
import type { ChangeHistory } from "../../model/trails/histories";
import { attributesOf, editsOf } from "../../parse/plan/attributes";
import { LETTER_CASE } from "../../parse/plan/respelling";
import { isNull, showValue } from "../../parse/plan/value";
import { isMask } from "../../text/masks";
import { guessed, MAY_BE_MEANT } from "../confidence";
import type { Observation, Rule } from "../rule";
import { about, atField, inPlan, wholeChange } from "../shared/evidence";
import { listed, nameOf } from "../shared/messages";
import type { FalseDiff } from "../shared/plan/edits";
import {
  cameBack,
  diffEvidence,
  falseDiffsIn,
  likenessOf,
  orderMayMatter,
  updatesAndReplacements,
} from "../shared/plan/edits";
import { exponentIds } from "../shared/plan/exponent-ids";
import { extentOf, isAllFalse } from "../shared/plan/real-changes";
import { loggedUpdatesOf } from "../shared/plan/rebuilt-changes";

/** A rule for one kind of likeness between the two sides of a diff. */
interface FalseDiffRule extends Pick<Rule, "id" | "summary" | "fires" | "silent" | "cause" | "workaround"> {
  kind: FalseDiff["like"]["kind"];
  /** The sentence on one diff, or what else to report of it. Undefined if it is not worth a finding. */
  tell(diff: FalseDiff): Observation | undefined;
  /** The same bug where no pair of values shows it. */
  elsewhere?(picture: Picture): Iterable<Observation>;
  overrides?: Partial<Rule>;
}

const FREE_TEXT = /(?:display_?name|friendly_name|description|title|label|comment|summary|notes?)$/i;
const SYMPTOMS = ["perpetual-diff", "needless-replacement", "value-rewritten"];

const KINDS: readonly FalseDiffRule[] = [
  {
    kind: "masked",
    id: "masked-secret-diff",
    summary: "A mask or hash is compared with the real secret.",
    fires:
      "One side of a changed secret is a mask, or a sensitive value changes and the read gave that field masked or as a hash.",
    silent:
      "A hidden value that changes with no other evidence, which is a rotation; masks made by a logger, by CI, by the reporter or by tfsift.",
    cause: "Read overwrites a write-only field with its mask, where it should keep the prior value.",
    workaround: "Put the attribute in ignore_changes.",
    tell({ attribute, like: { before, after }, read }) {
      if (read) {
        const message = `The read returned a ${read.as} for ${attribute.name}, and the plan changes that sensitive value: the ${read.as} is probably being compared with the real secret.`;
        return { message, evidence: [atField(read, `the ${read.as} in the answer`)] };
      }
      const [mask, real] = isMask(after?.text ?? "") ? [after, before] : [before, after];
      // The message never quotes the real side, and a mask may keep some of it.
      const shown = mask && /^(.)\1*$/.test(mask.text) ? ` ${showValue(mask)}` : "";
      const exposed = real?.kind === "string" ? " The plan prints the real one in clear, so treat it as exposed." : "";
      return {
        message: `In ${nameOf(attribute)}, a mask${shown} is compared with the real secret, so the two never agree.${exposed}`,
      };
    },
  },
  {
    kind: "precision",
    id: "number-precision",
    summary: "A number was rounded, or put in exponent form.",
    fires:
      "Old and new differ as text and are equal as 32- or 64-bit floats; or an id or a part of a URL is an integer in exponent form.",
    silent:
      "Small real changes; neighbouring small integers; hex ids such as 12e4567; 1.0 against 1, which is cosmetic.",
    cause: "JSON is decoded into a float64 or float32, which is then printed with %v.",
    workaround: "Write the rounded value, or use ignore_changes.",
    overrides: {
      explains: [...SYMPTOMS, "api-error", "gone-after-create", "not-found-not-removed", "dropped-from-state"],
    },
    tell: ({ attribute, like }) => ({
      message: `In ${nameOf(attribute)}, ${showValue(like.before)} and ${showValue(like.after)} are one number: they differ only in ${like.how}.`,
    }),
    elsewhere: exponentIds,
  },
  {
    kind: "cosmetic",
    id: "cosmetic-diff",
    summary: "The old and the new value are two spellings of one value.",
    fires:
      "Old equals new but for quotes, letter case, whitespace, a final dot, slash or semicolon, HTML, URL or Unicode escapes, JSON formatting, a list of one, a default port, a /32, or the spelling of a number, quantity, boolean, duration, instant, region or IPv6 address. Also for a removed and an added element of a list. Info for case alone in a display name or description.",
    silent:
      "A secret that differs in case; whitespace inside a script or YAML; 1.10 against 1.1 in a version; values that a reporter typed over.",
    cause:
      "The state has another spelling than the configuration, and the attribute has no diff suppression or semantic equality.",
    workaround: "Write the value as the old side of the diff has it.",
    tell({ history, attribute, like: { before, after, how }, partly }) {
      const pair =
        isNull(before) || isNull(after)
          ? "the entry that goes and the one that comes"
          : `${showValue(before)} and ${showValue(after)}`;
      const moves =
        before && after && attribute.before?.children.indexOf(before) !== attribute.after?.children.indexOf(after);
      const rest = partly
        ? ". The list has real changes as well."
        : `${moves ? " and in their place in the list" : ""}.${extentOf(history)}`;
      return {
        message: `In ${nameOf(attribute)}, ${attribute.node.reformatted ? "the old and the new value" : pair} differ only in ${how}${rest}`,
        links: [how === LETTER_CASE && FREE_TEXT.test(attribute.name) && !cameBack(history, attribute) && MAY_BE_MEANT],
      };
    },
  },
  {
    kind: "order",
    id: "order-only-diff",
    summary: "A list has the same elements in another order.",
    fires:
      "The removed and the added elements or blocks are the same, or edits in place only pass values around among siblings. Also for JSON or a list with commas inside a string. Info where order has meaning (rules, routes, steps, arguments), unless the diff comes back after an apply.",
    silent:
      "Any element really differs, as when two mail hosts swap priorities; elements that are sensitive or typed over.",
    cause: "The schema has a list where the API keeps a set, so the state has another order than the configuration.",
    workaround: "Write the elements in the order of the old side. sort() helps only if the API sorts.",
    tell({ history, attribute }) {
      const { before, after } = attribute;
      const mayBeMeant = orderMayMatter(history, attribute);
      const movement =
        before?.children[0]?.kind === "object"
          ? "the same blocks come back in other places"
          : `${showValue(before)} becomes ${showValue(after)}`;
      const rest = mayBeMeant ? " Order may matter in such a list, so this could be intended." : extentOf(history);
      return {
        message: `In ${nameOf(attribute)}, only the order changes: ${movement}.${rest}`,
        links: [mayBeMeant && MAY_BE_MEANT],
      };
    },
  },
  {
    kind: "empty",
    id: "empty-vs-null-diff",
    summary: "Nothing becomes another kind of nothing.",
    fires:
      'In an update, an attribute goes between null and "", [] or {}; info if the resource has a real change too. 0 and false against null count only as the sole change. Also an update that shows no changed attribute at all.',
    silent: 'Creates, deletes, the "-> null" lines of a replacement, and changes made outside Terraform.',
    cause: "Read stores an empty value as null, or the reverse, without looking at the prior value.",
    workaround: "Set the attribute as the old side of the diff has it, or leave it out if that is null.",
    tell({ history, attribute }) {
      // One finding tells of all of them.
      const empties = falseDiffsIn(history).flatMap((it) => (it.like.kind === "empty" ? it.attribute : []));
      if (history.change.action !== "update" || attribute !== empties[0]) return undefined;
      const isAll = isAllFalse(history);
      const moves = empties.map((it) => `${nameOf(it)} goes from ${showValue(it.before)} to ${showValue(it.after)}`);
      return {
        ...about(history, empties),
        message: `${isAll ? "This update changes nothing" : "Part of this update is no change"}: ${listed(moves)}.`,
        evidence: empties.slice(1).map((it) => inPlan(history, it, "a difference in the kind of nothing")),
        severity: isAll ? "warning" : "info",
      };
    },
    elsewhere: (picture) =>
      updatesAndReplacements(picture)
        .filter((it) => showsNothing(it) && !showsNothing(it.next))
        .map(blankUpdate),
  },
  {
    kind: "sensitivity",
    id: "sensitivity-only-diff",
    summary: "Only a value's sensitivity changes, which is safe to apply.",
    fires: 'The plan says that a value will be marked as sensitive, or no longer, and that "the value is unchanged".',
    silent: "A sensitive value that changes, or of which the plan does not say that it stays.",
    cause: "A variable, an output or the provider's schema marks the value otherwise than the state does.",
    workaround: "Apply it. That records the mark, and leaves the value as it is.",
    overrides: { severity: "info", fault: "unknown", infers: undefined },
    tell: ({ history, attribute }) => ({
      message: `In ${nameOf(attribute)}, only the mark of sensitivity changes, and the value stays.${extentOf(history)}`,
    }),
  },
];

export const FALSE_DIFF_RULES: readonly Rule[] = KINDS.map(({ kind, tell, elsewhere, overrides, ...rule }) => ({
  ...rule,
  severity: "warning",
  fault: "provider",
  infers: "the two sides are taken to mean the same to the API",
  needs: ["plan"],
  explains: SYMPTOMS,
  ...overrides,
  *check(picture) {
    for (const diff of [...updatesAndReplacements(picture), ...loggedUpdatesOf(picture).filter(onlyRespells)].flatMap(
      falseDiffsIn,
    )) {
      const { history, attribute, like } = diff;
      const told = like.kind === kind && tell(diff);
      if (!told) continue;
      const evidence = [...diffEvidence(history, attribute, `a difference in ${like.how}`), ...(told.evidence ?? [])];
      yield { ...about(history, [attribute], like.how), ...told, evidence };
    }
    yield* elsewhere?.(picture) ?? [];
  },
}));

/** A request may spell values otherwise than an answer does, so that counts only in an update which sends nothing else. */
function onlyRespells({ change }: ChangeHistory): boolean {
  return editsOf(change).every(
    (it) => it.before?.kind === it.after?.kind && /cosmetic|order/.test(likenessOf(it, change)?.kind ?? ""),
  );
}

/** Terraform also updates in place to record an import, a move, or that a value has become sensitive. */
function showsNothing(history: ChangeHistory | undefined): boolean {
  const change = history?.change;
  if (change?.action !== "update" || change.detail !== "whole") return false;
  const explained = change.notes.length > 0 || change.remarks?.some(({ text }) => !text.includes("unchanged"));
  const shown = change.attributes.length > 0 || change.remarks !== undefined;
  return shown && !explained && !attributesOf(change).some(({ changed }) => changed);
}

function blankUpdate(history: ChangeHistory): Observation {
  return {
    ...about(history, []),
    message:
      "An update is planned, yet the plan shows no changed attribute. Terraform prints no difference between null and an empty value here.",
    evidence: [wholeChange(history, "an update without a change")],
    links: [guessed("the plan does not show what differs")],
    severity: "warning",
    workaround:
      "Compare before and after in the output of show -json to find the attribute, then set it as it was before.",
  };
}
