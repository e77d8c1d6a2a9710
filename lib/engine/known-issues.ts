import { type CompareOperator, compare, validate } from "compare-versions";
import { distinct } from "../base/lists";
import { remembered } from "../base/once";
import { withConclusions } from "../model/run/overview";
import type { KnownIssue, Pack } from "../packs/pack";
import { packsFor } from "../packs/providers";
import { typeOfAddress } from "../parse/plan/address";
import type { Place } from "../source/source";
import { compileExpression } from "../text/expression";
import { hiddenWordsIn } from "../text/placeholders";
import type { KnownIssueMatch, Report } from "./report";

/** One place where a condition holds. */
interface Sighting {
  place: Place;
  /** Each is undefined where the log does not tell. */
  address: string | undefined;
  provider?: string;
  type?: string;
  finding?: number;
}

const MOST_EVIDENCE = 20;
/** With fewer, too little would be left to match by. */
const FEWEST_WORDS = 3;
const MOST_TRIED = 20;

/** The report with what the packs add to it: their known issues, and their debug switches in the checklist. */
export function withPacks(report: Report, packs: readonly Pack[]): Report {
  const overview = packs.length > 0 ? withConclusions({ ...report.overview, packs }) : report.overview;
  return { ...report, overview, knownIssues: matchKnownIssues(report, packs) };
}

/** Only the redacted report is read, so a pack cannot ask after a value that was removed. */
function matchKnownIssues(report: Report, given: readonly Pack[]): KnownIssueMatch[] {
  const matches = new Map<string, KnownIssueMatch>();
  for (const { name: provider, version: told } of report.overview.providers) {
    const version = told !== null && validate(told) ? told : null;
    for (const pack of packsFor(provider, given)) {
      for (const issue of pack.knownIssues ?? []) {
        const seen = version === null || affects(issue, version) ? sightingsOf(issue, provider, report) : [];
        if (seen.length === 0) continue;
        const { title, link, workaround, fixedIn } = issue;
        const text = { pack: pack.name, title, link, workaround, fixedIn };
        // A provider's own pack may repeat an issue that is built in.
        const key = matches.get(link)?.pack === pack.name && matches.get(link)?.title !== title ? link + title : link;
        matches.set(key, { ...text, provider, version, ...extentOf(seen, report) });
      }
    }
  }
  return [...matches.values()];
}

function affects({ versions, fixedIn }: KnownIssue, version: string): boolean {
  const constraints = versions?.split(",") ?? (fixedIn ? [`< ${fixedIn}`] : []);
  return constraints.every((constraint) => {
    const [, operator, bound] = /^ ?([<>!=]*) ?(.*)/.exec(constraint) ?? [];
    return compare(version, bound, (operator || "=") as CompareOperator);
  });
}

/** Those of the resources for which every condition holds. What the log ties to no resource may be any one's. */
function sightingsOf({ when, resourceType }: KnownIssue, provider: string, report: Report): Sighting[] {
  const named = report.runs.flatMap(({ resources }) => resources);
  const isOfType = (type: string): boolean =>
    resourceType
      ? type.replace(/^data\./, "") === resourceType
      : type.replace(/^data\./, "").split("_")[0] === provider.split("-")[0];
  const mayBeAnyones = named.length === 0 || !resourceType || named.some((address) => isOfType(typeOfAddress(address)));
  const isOwn = (it: Sighting): boolean => {
    const type = it.address ? typeOfAddress(it.address) : it.type;
    return (it.provider ?? provider) === provider && (type ? isOfType(type) : mayBeAnyones);
  };
  const lists = [
    when.rule !== undefined && findingsWhere(report, ({ rule }) => rule === when.rule),
    when.request !== undefined && requestsLike(when.request, provider, report),
    when.error !== undefined && errorsLike(when.error, report),
    when.attribute !== undefined && changesTo(when.attribute, report),
  ].flatMap((list) => (list ? [list.filter(isOwn)] : []));
  const owners = lists.map((list) => new Set(list.map(({ address }) => address)));
  const fits = (address: string | undefined): boolean => owners.every((it) => it.has(address) || it.has(undefined));
  const matching = new Set(owners.flatMap((it) => [...it]).filter(fits));
  return matching.size > 0 ? lists.flat().filter(({ address }) => address === undefined || matching.has(address)) : [];
}

function findingsWhere({ findings }: Report, holds: (finding: Report["findings"][number]) => boolean): Sighting[] {
  return findings.flatMap((it, finding): Sighting[] => {
    const [place] = it.evidence;
    if (!place || !holds(it)) return [];
    return (it.resources.length > 0 ? it.resources : [undefined]).map((address) => ({ place, address, finding }));
  });
}

function requestsLike(
  wanted: NonNullable<KnownIssue["when"]["request"]>,
  provider: string,
  report: Report,
): Sighting[] {
  const fitsPath = wanted.path === undefined ? () => true : searcher(wanted.path);
  return report.exchanges.flatMap((call): Sighting[] => {
    const isAlike = (["method", "operation", "status"] as const).every(
      (key) => (wanted[key] ?? call[key]) === call[key],
    );
    if (!isAlike || (call.provider ?? provider) !== provider || call.pasted) return [];
    if (!fitsPath(call.query ? `${call.path}?${call.query}` : call.path)) return [];
    return [{ place: call.request.place, address: call.resource?.address, type: call.resourceType }];
  });
}

function errorsLike(expression: string, { diagnostics, runs }: Report): Sighting[] {
  const fits = despiteHiddenWord(expression);
  // A panic is a run's failure, and no diagnostic.
  const errors = [
    ...diagnostics.filter(({ severity }) => severity === "error"),
    ...runs.flatMap((it) => it.failure ?? []),
  ];
  return errors
    .filter(({ summary, detail }) => fits(`${summary}: ${detail}`.replace(/\s+/g, " ")))
    .map(({ places, address }) => ({ place: places[places.length - 1], address }));
}

function changesTo(attribute: string, report: Report): Sighting[] {
  const isIt = (name: string): boolean => name === attribute || name.startsWith(`${attribute}.`);
  const planned = report.plans.flatMap(({ changes }) => changes).filter(({ edited }) => edited?.some(isIt));
  const logged = report.loggedChanges.filter(({ newValues }) => newValues.some((it) => isIt(it.attribute)));
  return [
    ...findingsWhere(report, ({ attributes }) => attributes.some(isIt)),
    ...[...planned, ...logged].map(({ place, address }) => ({ place, address: address || undefined })),
  ];
}

function searcher(expression: string): (text: string) => boolean {
  const compiled = compileExpression(expression, true, "bad-settings");
  return remembered((text) => compiled.matcher(text).find());
}

/** A rare word of the API's may have been redacted as the owner's, so one placeholder may stand for one of the expression's. */
function despiteHiddenWord(expression: string): (text: string) => boolean {
  const fits = searcher(expression);
  const words = distinct(expression.replace(/\\.|\[[^\]]*\]/g, " ").match(/[A-Za-z]{3,}/g) ?? []).slice(0, MOST_TRIED);
  const guessesAt = (text: string): string[] =>
    distinct(hiddenWordsIn(text))
      .slice(0, MOST_TRIED)
      .flatMap((hidden) => words.map((word) => text.replace(new RegExp(`${hidden}(?!\\d)`, "g"), word)));
  return remembered((text) => fits(text) || (words.length >= FEWEST_WORDS && guessesAt(text).some(fits)));
}

function extentOf(
  seen: Sighting[],
  { findings }: Report,
): Pick<KnownIssueMatch, "findings" | "resources" | "evidence"> {
  const startOf = ({ input, lines }: Place): string => `${input} ${lines[0]}`;
  const places = new Map(seen.map(({ place: { input, lines } }) => [startOf({ input, lines }), { input, lines }]));
  const named = distinct(seen.map(({ finding }) => finding));
  const citing = (): number[] =>
    [...findings.keys()].filter((index) => findings[index].evidence.some((it) => places.has(startOf(it))));
  return {
    findings: named.length > 0 ? named : citing(),
    resources: distinct(seen.map(({ address }) => address)),
    evidence: [...places.values()].slice(0, MOST_EVIDENCE),
  };
}
