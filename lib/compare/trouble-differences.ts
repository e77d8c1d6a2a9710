import { groupBy } from "../base/group";
import { distinct } from "../base/lists";
import type { Diagnostic } from "../model/run/picture";
import { RULES } from "../rules/all";
import type { Finding, Need } from "../rules/rule";
import { align, lastOfEach } from "./align";
import { type Both, both, type ErrorDifference, type FindingDifference, SIDES, type Side } from "./comparison";
import { firstPlaces } from "./details";
import { hasPlan } from "./plan-differences";
import type { Blanks } from "./values/blanks";

const CHANGE_IF_ONLY_IN = { good: "removed", bad: "added" } as const;
/** What an error says of its own attempt: how long it took, from which port, under which id. */
const OF_ATTEMPT = /\b(?:\d+(?:\.\d+)?(?:ms|[hms]))+\b|(?<=\d:)\d{5}\b|(?<=request.?id\W{1,4})[\w-]+/gi;
const SHOWN_CHARS = 300;

export function errorDifferences(sides: Both<Side>, blanks: Blanks): ErrorDifference[] {
  const form = (text: string): string => blanks.text(text.replace(OF_ATTEMPT, "")).replace(/\s+/g, " ");
  const owner = ({ address = "" }: Diagnostic): string => blanks.text(address);
  const whole = (it: Diagnostic): string => form(`${it.summary} ${it.detail}`);
  const errors = both((side) => {
    const all = sides[side].runs.flatMap(({ diagnostics }) => diagnostics.filter((it) => it.severity === "error"));
    return lastOfEach(all, (it) => `${it.address} ${whole(it)}`);
  });
  const { pairs, ...left } = align(errors, [
    (it) => owner(it) + whole(it),
    whole,
    (it) => owner(it) + form(it.summary),
    (it) => form(it.summary),
  ]);
  // A log file often holds only the summary.
  const reworded = pairs.filter(({ good, bad }) => good.detail && bad.detail && whole(good) !== whole(bad));
  const changed = Array.from(
    groupBy(reworded, ({ bad }) => whole(bad)).values(),
    (group): ErrorDifference => ({
      kind: "error",
      change: "changed",
      summary: shortened(group[0].bad.summary),
      resources: distinct(group.map(({ bad }) => bad.address)),
      details: [
        {
          part: "error",
          name: "",
          count: group.length,
          ...both((side) => shortened(group[0][side].detail)),
          places: both((side) => group[0][side].places[0]),
        },
      ],
      places: both((side) => firstPlaces(group.map((pair) => pair[side].places[0]))),
    }),
  );
  const lone = SIDES.flatMap((side) =>
    Array.from(
      groupBy(left[side], whole).values(),
      (group): ErrorDifference => ({
        kind: "error",
        change: CHANGE_IF_ONLY_IN[side],
        summary: shortened([group[0].summary, group[0].detail].filter(Boolean).join(": ")),
        resources: distinct(group.map(({ address }) => address)),
        details: [],
        places: { good: [], bad: [], [side]: firstPlaces(group.flatMap(({ places }) => places)) },
      }),
    ),
  );
  return [...lone, ...changed];
}

/** Never inside a word, where half a placeholder would look like a real value. */
function shortened(text: string): string {
  const line = text.replace(/\s+/g, " ");
  return line.length > SHOWN_CHARS ? `${line.slice(0, SHOWN_CHARS).replace(/[\w.-]{1,60}$/, "")}…` : line;
}

interface Claim {
  finding: Finding;
  resource: string | undefined;
}

export function findingDifferences(sides: Both<Side>, blanks: Blanks): FindingDifference[] {
  const has: Record<Need, boolean> = {
    plan: SIDES.every((side) => hasPlan(sides[side])),
    traffic: SIDES.every((side) => sides[side].runs.some(({ exchanges }) => exchanges.length > 0)),
    config: true,
  };
  // A rule that one side gives nothing to work on is silent there for that reason alone.
  const checked = new Set(RULES.filter(({ needs = [] }) => needs.every((need) => has[need])).map(({ id }) => id));
  const claims = both((side) => {
    const findings = sides[side].findings.filter(({ rule }) => checked.has(rule));
    const all = findings.flatMap((finding): Claim[] =>
      finding.resources.length > 0
        ? finding.resources.map((resource) => ({ finding, resource }))
        : [{ finding, resource: undefined }],
    );
    return lastOfEach(all, ({ finding, resource }) => `${finding.rule} ${resource}`);
  });
  const left = align(claims, [({ finding, resource = "" }) => `${finding.rule} ${blanks.text(resource)}`]);
  return SIDES.flatMap((side) => {
    // One log may tell whose a call is, and the other not.
    const others = claims[side === "good" ? "bad" : "good"];
    const rules = new Set(others.map(({ finding }) => finding.rule));
    const ownerless = new Set(others.flatMap(({ finding, resource }) => (resource ? [] : finding.rule)));
    const lone = left[side].filter(({ finding, resource }) => !(resource ? ownerless : rules).has(finding.rule));
    return Array.from(
      groupBy(lone, ({ finding }) => finding),
      ([{ rule, severity, statement, attributes, evidence }, group]): FindingDifference => ({
        kind: "finding",
        change: CHANGE_IF_ONLY_IN[side],
        rule,
        severity,
        message: statement,
        attributes,
        resources: distinct(group.map(({ resource }) => resource)),
        details: [],
        places: { good: [], bad: [], [side]: firstPlaces(evidence) },
      }),
    );
  });
}
