import { isMask } from "../../parse/plan/likeness";
import { showValue } from "../../parse/plan/value";
import type { Rule } from "../rule";
import { diffEvidence, falseDiffs, latestEdits, revisionsOf } from "../shared/plan/false-diffs";
import { maskedRead } from "../shared/plan/masks";
import { about, atField, keyOf, nameOf } from "../shared/plan/wording";

export const maskedSecretDiff: Rule = {
  id: "masked-secret-diff",
  summary: "The API's mask or hash is compared with the real secret.",
  fires:
    "One side of a changed secret is a mask, or a sensitive value changes and the read gave that field masked or as a hash.",
  silent:
    "A hidden value that changes with no other evidence, which is a rotation; masks made by a logger, by CI, by the reporter or by tfsift.",
  severity: "warning",
  fault: "provider",
  cause: "Read overwrites a write-only field with what the API returns, where it should keep the prior value.",
  workaround: "Put the attribute in ignore_changes.",
  needs: ["plan"],
  explains: ["perpetual-diff", "needless-replacement"],
  *check(picture) {
    for (const { episode, attribute, like } of falseDiffs(picture, "masked")) {
      const [mask, real] = isMask(like.after?.text ?? "") ? [like.after, like.before] : [like.before, like.after];
      // The message never quotes the real side, and a mask may keep some of it.
      const shown = mask && /^(.)\1*$/.test(mask.text) ? ` ${showValue(mask)}` : "";
      const exposed = real?.kind === "string" ? " The plan prints the real one in clear, so treat it as exposed." : "";
      yield {
        key: keyOf(episode, [attribute]),
        ...about(episode, [attribute]),
        message: `In ${nameOf(attribute)}, the API's mask${shown} is compared with the real secret, so the two never agree.${exposed}`,
        evidence: diffEvidence(episode, attribute, "a mask against the secret"),
      };
    }
    for (const episode of revisionsOf(picture)) {
      for (const attribute of latestEdits(episode)) {
        const read = maskedRead(episode, attribute);
        if (!read) continue;
        yield {
          key: keyOf(episode, [attribute]),
          ...about(episode, [attribute]),
          message: `The read returned a ${read.as} for ${attribute.name}, and the plan changes that sensitive value: the ${read.as} is probably being compared with the real secret.`,
          evidence: [
            ...diffEvidence(episode, attribute, "the hidden change"),
            atField(read, `the ${read.as} in the answer`),
          ],
        };
      }
    }
  },
};
