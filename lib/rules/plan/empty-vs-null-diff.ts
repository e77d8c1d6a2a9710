import type { Episode } from "../../model/trails/episodes";
import { type Attribute, attributesOf } from "../../parse/plan/attributes";
import type { ResourceChange } from "../../parse/plan/plan";
import { showValue } from "../../parse/plan/value";
import type { Observation, Rule } from "../rule";
import { diffEvidence, isAllFalse, latestEdits, likenessOf, revisionsOf } from "../shared/plan/false-diffs";
import { about, keyOf, listed, nameOf, wholeChange } from "../shared/plan/wording";

export const emptyVsNullDiff: Rule = {
  id: "empty-vs-null-diff",
  summary: "Nothing becomes another kind of nothing.",
  fires:
    'In an update, an attribute goes between null and "", [] or {}; info if the resource has a real change too. 0 and false against null count only as the sole change. Also an update that shows no changed attribute at all.',
  silent: 'Creates, deletes, the "-> null" lines of a replacement, and changes made outside Terraform.',
  severity: "warning",
  fault: "provider",
  cause: "Read maps the API's empty value to null, or the reverse, without looking at the prior value.",
  workaround: "Set the attribute as the old side of the diff has it, or leave it out if that is null.",
  needs: ["plan"],
  explains: ["perpetual-diff", "needless-replacement"],
  *check(picture) {
    for (const episode of revisionsOf(picture)) {
      const { change } = episode;
      if (change.action !== "update") continue;
      const empties = latestEdits(episode).filter((it) => likenessOf(it, change)?.kind === "empty");
      if (empties.length > 0) yield observe(episode, empties);
      else if (showsNothing(change) && !(episode.next && showsNothing(episode.next.change)))
        yield observeBlank(episode);
    }
  },
};

function observe(episode: Episode, empties: Attribute[]): Observation {
  const isAll = isAllFalse(episode.change);
  const moves = empties.map((it) => `${nameOf(it)} goes from ${showValue(it.before)} to ${showValue(it.after)}`);
  return {
    key: keyOf(episode, empties),
    ...about(episode, empties),
    message: `${isAll ? "This update changes nothing" : "Part of this update is no change"}: ${listed(moves)}.`,
    evidence: empties.flatMap((it) => diffEvidence(episode, it, "one kind of nothing for another")),
    severity: isAll ? "warning" : "info",
  };
}

/** Terraform also updates in place to record an import, a move, or that a value has become sensitive. */
function showsNothing(change: ResourceChange): boolean {
  const explained = change.notes.length > 0 || change.remarks?.some(({ text }) => !text.includes("unchanged"));
  const shown = change.attributes.length > 0 || change.remarks !== undefined;
  return (
    change.action === "update" &&
    change.detail === "whole" &&
    shown &&
    !explained &&
    !attributesOf(change).some(({ changed }) => changed)
  );
}

function observeBlank(episode: Episode): Observation {
  return {
    key: keyOf(episode, []),
    ...about(episode, []),
    message:
      "An update is planned, yet the plan shows no changed attribute. Terraform prints no difference between null and an empty value here.",
    evidence: [wholeChange(episode, "an update without a change")],
    confidence: "possible",
    workaround:
      "Compare before and after in the output of show -json to find the attribute, then set it as it was before.",
  };
}
