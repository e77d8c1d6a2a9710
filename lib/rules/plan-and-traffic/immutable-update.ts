import { callsOf } from "../../model/trails/calls";
import { type Episode, episodesOf } from "../../model/trails/episodes";
import { wordsOf } from "../../model/trails/names";
import { type Attribute, editsOf } from "../../parse/plan/attributes";
import type { Observation, Rule } from "../rule";
import { inPlan, listed, nameOf, showChange } from "../shared/plan/wording";
import { apiWords } from "../shared/traffic/api-error-body";
import { type Failure, providerFailures } from "../shared/traffic/failures";
import { anyOf } from "../shared/traffic/phrases";
import { quote, sentences } from "../shared/traffic/wording";

const CHANGE = "(?:chang|modif|updat|edit|alter|renam|mutat)";
const IMMUTABLE = anyOf(
  "immutable",
  "unchangeable",
  "read only(?! (?:file|mode|replica|token|key|user|access|transaction|scope))",
  "create only|write once|only be set once|fixed at creat",
  `does not support ${CHANGE}|must not change`,
  "requires? (?:recreat|re creat|replac)",
  String.raw`(?:cannot|can't|unable to) (?:change|update|modify)\s.{0,80}(?:of an existing|once (?:it|created|set)|after (?:it|creat))`,
  `(?:cannot|can't|can not|may not|must not|could not|not allowed to) be ${CHANGE}`,
  `(?:cannot|can't|can not|may not|not (?:allowed|possible|permitted) to) (?:change|modify|alter|rename)`,
  `(?:not|non) ${CHANGE}\\w*ble`,
  `${CHANGE}(?:ing|e|es|ication|ying)\\b.{0,80}(?:is|are) (?:not (?:supported|allowed|permitted)|forbidden|prohibited|unsupported)`,
  "only be (?:set|specified) (?:at|on|during|when) creat",
  "(?:cannot|can't) update (?:the )?(?:field|attribute|property|parameter)",
  "PropertyChangeNotAllowed",
);
const PASSING =
  /\b(?:while|until|during|unless)\b(?! (?:updating|modifying|creat))|\bwhen (?:it|the \w+) is|in progress|currently|(?:current|this|\w+ing) state|at this time|try again/i;
const FORBIDDEN = /permission|not authori[sz]ed|access denied|privilege|insufficient/i;
const NAMED_FIELD =
  /(?:field|attribute|property|parameter)s?:? \\?['"`]([\w.]+)|\\?['"`]([\w.]+)\\?['"`]:? (?:field |attribute |property )?(?:is|cannot|can't)|\b([\w.]*[a-z][_.A-Z][\w.]+):? (?:is (?:immutable|read)|cannot be)/;

export const immutableUpdate: Rule = {
  id: "immutable-update",
  summary: "An update in place was planned for a field that cannot change.",
  fires: 'An update fails with words such as "immutable", "cannot be changed" or "read-only".',
  silent: 'An invalid value; a passing state ("cannot be modified while…"); a missing permission.',
  severity: "error",
  fault: "provider",
  cause: "The attribute lacks ForceNew or RequiresReplace.",
  workaround: "Replace the object with -replace, or undo the change.",
  needs: [],
  explains: ["api-error", "retry-loop"],
  *check(picture) {
    const failures = providerFailures(picture).filter(({ said }) => IMMUTABLE.test(said));
    if (failures.length === 0) return;
    const updates = episodesOf(picture).filter(({ change }) => change.action === "update");
    const planned = new Map(updates.map((it) => [`${it.write?.run ?? it.run.index} ${it.change.address}`, it]));
    for (const failure of failures) {
      const episode = planned.get(`${failure.run.index} ${failure.address}`);
      const isUpdate =
        failure.action === "update" || (!failure.step && (episode !== undefined || failure.action === undefined));
      if (isUpdate && isForGood(failure)) yield observe(failure, episode);
    }
  },
};

function isForGood({ said, status }: Failure): boolean {
  const from = said.search(IMMUTABLE);
  return status !== 401 && !FORBIDDEN.test(said) && !PASSING.test(said.slice(from, from + 160));
}

function observe(failure: Failure, episode: Episode | undefined): Observation {
  const { said, address, type, call, text, evidence } = failure;
  const edits = episode ? editsOf(episode.change) : [];
  const named = edits.filter((it) => isNamedIn(said, it));
  const other = named.length === 0 && edits.length > 0 ? otherField(said, episode) : undefined;
  const culprits: readonly Attribute[] = named.length > 0 || other ? named : edits;
  return {
    key: `${type} ${other ?? culprits.map(({ name }) => name)}`,
    resource: address,
    attributes: culprits.map(({ name }) => name),
    message: sentences(
      `The update in place failed on something that cannot be changed: ${quote(apiWords(call) || text)}.`,
      culprits.length > 0 &&
        `The plan changes ${listed(culprits.map((it) => `${nameOf(it)} (${showChange(it)})`))}, and should have been a replacement.`,
      other && `The plan does not change ${other}: the provider sent a field that it should have left out.`,
    ),
    evidence: [
      ...evidence,
      ...(episode ? culprits.map((it) => inPlan(episode, it, "planned in place, but cannot change")) : []),
    ],
    ...(other && {
      cause: "Update sends the whole object, with a field that may only be set at creation.",
      workaround: "Make the change by hand, or replace the object with -replace.",
    }),
  };
}

function isNamedIn(said: string, { path }: Attribute): boolean {
  const spelled = (name: string): RegExp => new RegExp(`(?<![a-z])${wordsOf(name).join("s?[ _.-]?")}s?(?![a-z])`, "i");
  return path.some((name) => wordsOf(name).length > 0 && spelled(name).test(said));
}

/** The field that the error names, by its wording or as a key of the request. */
function otherField(said: string, episode: Episode | undefined): string | undefined {
  const worded = NAMED_FIELD.exec(said)?.slice(1).find(Boolean);
  const around = said.slice(Math.max(said.search(IMMUTABLE) - 60, 0), said.search(IMMUTABLE) + 80).split(/\W+/);
  const sent = episode ? callsOf(episode).writes.flatMap(({ fields }) => fields.map(({ key }) => key)) : [];
  return worded ?? sent.find((key) => key.length > 3 && around.includes(key));
}
