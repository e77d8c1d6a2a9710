import type { Episode } from "../../model/trails/episodes";
import type { Attribute } from "../../parse/plan/attributes";
import { type Likeness, likeElements } from "../../parse/plan/likeness";
import { LETTER_CASE } from "../../parse/plan/respelling";
import { isNull, showValue } from "../../parse/plan/value";
import type { Observation, Rule } from "../rule";
import { diffEvidence, extentOf, latestEdits, likenessOf, revisionsOf } from "../shared/plan/false-diffs";
import { cameBack } from "../shared/plan/recurrence";
import { about, keyOf, nameOf } from "../shared/plan/wording";

const FREE_TEXT = /(?:display_?name|friendly_name|description|title|label|comment|summary|notes?)$/i;

export const cosmeticDiff: Rule = {
  id: "cosmetic-diff",
  summary: "The old and the new value are two spellings of one value.",
  fires:
    "Old equals new but for quotes, letter case, whitespace, a final dot, slash or semicolon, HTML, URL or Unicode escapes, JSON formatting, a list of one, a default port, a /32, or the spelling of a number, quantity, boolean, duration, instant, region or IPv6 address. Also for a removed and an added element of a list. Info for case alone in a display name or description.",
  silent:
    "A secret that differs in case; whitespace inside a script or YAML; 1.10 against 1.1 in a version; values that a reporter typed over.",
  severity: "warning",
  fault: "provider",
  cause: "Read stores the API's spelling, and the attribute has no diff suppression or semantic equality.",
  workaround: "Write the value as the old side of the diff has it.",
  needs: ["plan"],
  explains: ["perpetual-diff", "needless-replacement"],
  *check(picture) {
    for (const episode of revisionsOf(picture)) {
      for (const attribute of latestEdits(episode)) {
        const whole = likenessOf(attribute, episode.change);
        const like = whole ?? respelledElement(attribute);
        if (like?.kind === "cosmetic") yield observe(episode, attribute, like, whole !== undefined);
      }
    }
  },
};

function respelledElement({ before, after, name }: Attribute): Likeness | undefined {
  return before?.kind === "array" && after?.kind === "array" ? likeElements(before, after, name).pairs[0] : undefined;
}

function observe(episode: Episode, attribute: Attribute, like: Likeness, isAll: boolean): Observation {
  const { before, after, how } = like;
  const values = attribute.node.reformatted
    ? "the old and the new value"
    : isNull(before) || isNull(after)
      ? "the entry that goes and the one that comes"
      : `${showValue(before)} and ${showValue(after)}`;
  const moves =
    before && after && attribute.before?.children.indexOf(before) !== attribute.after?.children.indexOf(after);
  const rest = isAll ? extentOf(episode) : " The list has real changes as well.";
  const mayBeMeant = how === LETTER_CASE && FREE_TEXT.test(attribute.name) && !cameBack(episode, attribute);
  return {
    key: keyOf(episode, [attribute], how),
    ...about(episode, [attribute]),
    message: `In ${nameOf(attribute)}, ${values} differ only in ${how}${moves && isAll ? " and in their place in the list" : ""}.${rest}`,
    evidence: diffEvidence(episode, attribute, `a difference in ${how}`),
    severity: mayBeMeant ? "info" : "warning",
    confidence: mayBeMeant ? "possible" : "likely",
  };
}
