import { groupBy } from "../../base/group";
import type { ChangeHistory } from "../../model/trails/histories";
import { configuredAt } from "../../parse/hcl/config";
import type { Attribute } from "../../parse/plan/attributes";
import { editsOf } from "../../parse/plan/attributes";
import { isEmpty, isKnown, isNull, isZero, showValue } from "../../parse/plan/value";
import { MAY_BE_MEANT } from "../confidence";
import type { Rule } from "../rule";
import { about, at, inPlan } from "../shared/evidence";
import { listed } from "../shared/messages";
import { isImported, latestEdits, updatesAndReplacements } from "../shared/plan/edits";
import { unreadValues } from "../shared/plan/misreads";

/** A switch, a small number or a keyword. */
const DEFAULT_LIKE = /^(?:-?\d{1,6}|[A-Za-z][\w-]{0,24})$/;

export const newDefault: Rule = {
  id: "new-default",
  summary: "Attributes that the configuration does not set appear in the plan, as after a provider upgrade.",
  fires:
    "An update or replacement adds attributes that the supplied configuration does not set. With no configuration, an info if it does nothing but add switches, numbers or keywords: several, a zero, or the same to several resources.",
  silent:
    "The configuration sets them; imports; tags and labels, which a provider's block can set; values that the API has just returned.",
  severity: "warning",
  fault: "provider",
  infers: "the supplied configuration is taken to be the one that was planned",
  cause:
    "The schema has a default that the state lacks, as when a new version adds an attribute with no state upgrader.",
  workaround:
    "Check that the default is what the object has now, then apply once. Until then, pin the previous version.",
  needs: ["plan"],
  explains: ["needless-replacement", "empty-vs-null-diff"],
  *check(picture) {
    const candidates = updatesAndReplacements(picture).flatMap((history) => {
      const added = isImported(history) ? [] : latestEdits(history).filter((it) => mayBeDefault(history, it));
      return added.length > 0 && unreadValues(history).length === 0 ? { history, added } : [];
    });
    for (const alike of groupBy(candidates, ({ history, added }) => about(history, added).key).values()) {
      for (const { history, added } of alike) {
        const config = history.configs.find(({ whole }) => whole);
        const isAll = added.length === editsOf(history.change).length;
        if (!config && !(isAll && (added.length > 1 || alike.length > 1 || isZero(added[0].after)))) continue;
        const values = listed(added.map(({ name, after }) => `${name} = ${showValue(after)}`));
        yield {
          ...about(history, added),
          message: config
            ? `The plan adds ${values}, which the configuration does not set.`
            : `The plan does nothing but add ${values}. If the configuration does not set that, it is the provider's default.`,
          evidence: [
            ...added.map((it) => inPlan(history, it, "added, though nobody may have set it")),
            config && at(config.place, "the configuration does not set it"),
          ],
          links: [!config && MAY_BE_MEANT],
        };
      }
    }
  },
};

function mayBeDefault({ configs }: ChangeHistory, { before, after, path, name, node, within }: Attribute): boolean {
  if (!isNull(before) || !after || isEmpty(after) || !isKnown(after) || node.quoted || within) return false;
  if (/tags|labels|annotations/.test(name) || configs.some((it) => configuredAt(it, path).length > 0)) return false;
  return configs.some(({ whole }) => whole) || DEFAULT_LIKE.test(after.text);
}
