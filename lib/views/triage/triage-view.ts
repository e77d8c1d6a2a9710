import { distinct } from "../../base/lists";
import { Recent } from "../../base/recent";
import { pauser } from "../../base/steps";
import type { Analysis } from "../../engine/analysis";
import type { KnownIssueMatch } from "../../engine/report";
import type { Picture } from "../../model/run/picture";
import { overlaps } from "../../share/places";
import { causeOf, isAboutRun, type RunCause } from "../../share/runs";
import type { Place, RedactedSource } from "../../source/source";
import type { Catalog } from "../report/catalog";
import { clip } from "../text/text";
import { type DiffKind, type JudgedDiff, judgeDiff, UNJUDGED } from "./diff/diff-kind";
import { AnnotatedDiff, type DiffPage } from "./diff/diff-rows";
import { entryChange, plannedChange } from "./diff/entry-change";
import { type FocusCalls, focusCalls } from "./evidence/focus-calls";
import { type Quote, quotesOf } from "./evidence/quotes";
import { type TrailView, trailView } from "./evidence/trail-view";
import { type Choice, type Chosen, resolveChoice } from "./focus";
import { passes, type ResourceFilter, type ResourceList, type ResourceRow, resourceRow } from "./resource-list";
import { type ChangeEntry, describeApplied, type Resource, resourcesOf } from "./resources";
import { type Story, storyMembers, storyOf } from "./story";

const MOST_ENTRIES = 200;
const MOST_PINNED = 30;
const CAUSE_CHARS = 1500;

/** What the report alone says of one choice, and so is known at once. */
export interface Diagnosis extends Chosen {
  story: Story | undefined;
  /** An error that no finding explains, unless the user has turned to something else. */
  cause: RunCause | undefined;
  subject: (ResourceRow & { entries: (ChangeEntry & { unit: string })[]; findings: number[] }) | undefined;
}

/** All that the Triage screen shows for one choice. Of a large log, its part must first be analysed again. */
export interface Focus extends Diagnosis {
  diff: DiffPage | undefined;
  trail: TrailView | undefined;
  quotes: Quote[];
  knownIssues: KnownIssueMatch[];
  calls: FocusCalls;
}

/** The findings and resources of one run or of all, as the Triage screen asks for them. */
export class TriageView {
  /** Into the report's findings. */
  readonly findings: number[];
  readonly resources: Resource[];
  private readonly cause: RunCause | undefined;
  private readonly diffKinds: (DiffKind | undefined)[] = [];
  private readonly diffs = new Recent<Promise<AnnotatedDiff | undefined>>(4);
  private judging: Promise<Record<DiffKind, number>> | undefined;

  constructor(
    private readonly catalog: Catalog,
    private readonly sources: readonly RedactedSource[],
    private readonly analysisAt: (place: Place) => Promise<Analysis>,
    private readonly run?: number,
  ) {
    const { report } = catalog;
    const cause = causeOf(report, run);
    this.findings = [...report.findings.keys()].filter(
      (it) => run === undefined || isAboutRun(report.findings[it], report.runs[run]),
    );
    this.resources = resourcesOf(report, run);
    this.cause = cause && {
      ...cause,
      summary: clip(cause.summary, CAUSE_CHARS),
      detail: clip(cause.detail, CAUSE_CHARS),
    };
  }

  /** Tells false diffs from real ones, and counts the resources of each kind. Rows have their kinds from then on. */
  judge(): Promise<Record<DiffKind, number>> {
    this.judging ??= this.judgeAll();
    return this.judging;
  }

  list(filter: ResourceFilter, resource: number | null): ResourceList {
    const indices = this.filtered(filter);
    const row = indices.indexOf(resource ?? -1);
    return {
      count: indices.length,
      total: this.resources.length,
      applied: describeApplied(this.resources),
      row: row < 0 ? undefined : row,
    };
  }

  rows(filter: ResourceFilter, from: number, to: number): ResourceRow[] {
    return this.filtered(filter)
      .slice(from, to)
      .map((index) => this.row(index));
  }

  private filtered(filter: ResourceFilter): number[] {
    return [...this.resources.keys()].filter((index) => passes(this.resources[index], this.diffKinds[index], filter));
  }

  private row(index: number): ResourceRow {
    return resourceRow(this.catalog, this.resources[index], index, this.run, this.diffKinds[index]);
  }

  diagnosis(choice: Choice): Diagnosis {
    const { cause } = this;
    const chosen = resolveChoice(this.catalog, { findings: this.findings, resources: this.resources, cause }, choice);
    const subject = this.subject(chosen);
    const places = subject?.entries.map(({ place }) => place) ?? [];
    const story = chosen.finding === undefined ? undefined : storyOf(this.catalog, chosen.finding, places);
    const leads =
      story === undefined && (subject === undefined || this.resources[subject.index].address === cause?.address);
    return { ...chosen, story, subject, cause: leads ? cause : undefined };
  }

  async focus(choice: Choice): Promise<Focus> {
    const { catalog } = this;
    const chosen = this.diagnosis(choice);
    const { finding } = chosen;
    const story =
      finding === undefined ? [] : distinct([finding, ...storyMembers(catalog, finding)]).slice(0, MOST_PINNED);
    const resource = chosen.resource === undefined ? undefined : this.resources[chosen.resource];
    const entry = resource?.entries[chosen.entry];
    const diff = resource && entry && (await this.diffs.get(entry, () => this.annotate(resource, entry)));
    const row = diff?.rowFor(
      choice.row,
      story.map((index) => catalog.report.findings[index]),
    );
    const trail = diff?.trailAt(row);
    const trailFirst = choice.row !== undefined;
    return {
      ...chosen,
      diff: diff?.pageAround(row),
      trail: trail && trailView(catalog, trail),
      knownIssues: this.knownIssues(story, resource),
      quotes: this.quotes(finding, resource, chosen.cause),
      calls: focusCalls(catalog, {
        address: resource?.address,
        run: this.run,
        findings: story,
        trail,
        trailFirst,
        near: entry?.place,
      }),
    };
  }

  /** Those of the story or the resource on show. One that adds to no finding has no other way to be seen. */
  private knownIssues(story: readonly number[], resource: Resource | undefined): KnownIssueMatch[] {
    const { knownIssues, runs } = this.catalog.report;
    return knownIssues.filter((issue) => {
      if (this.run !== undefined && !isAboutRun(issue, runs[this.run])) return false;
      const { findings, resources } = issue;
      if (findings.length === 0) return true;
      return resource && resources.length > 0
        ? resources.includes(resource.address)
        : findings.some((it) => story.includes(it));
    });
  }

  private subject({ resource, entry }: Chosen): Diagnosis["subject"] {
    if (resource === undefined) return undefined;
    const entries = this.resources[resource].entries.slice(0, Math.max(MOST_ENTRIES, entry + 1));
    const { runs } = this.catalog.report;
    const findings = this.resources[resource].findings.slice(0, MOST_PINNED);
    return { ...this.row(resource), findings, entries: entries.map((it) => ({ ...it, unit: runs[it.run].unit })) };
  }

  private quotes(finding: number | undefined, resource: Resource | undefined, cause: RunCause | undefined): Quote[] {
    const { findings, diagnostics, plans } = this.catalog.report;
    const evidence = (finding === undefined ? [] : findings[finding].evidence).filter(
      (item) => this.catalog.messagesAt(item).length === 0 && !plans.some(({ place }) => overlaps(place, item)),
    );
    const run = this.run ?? cause?.run;
    const unexplained = diagnostics.filter((it) => finding === undefined && !it.address && (run ?? it.run) === it.run);
    // The cause stands above, in full.
    const others = [...(resource?.diagnostics ?? []), ...unexplained].filter(
      ({ places }) => !cause || !overlaps(places[0], cause.places[0]),
    );
    return quotesOf(this.sources, evidence, diagnostics, others);
  }

  private async annotate(resource: Resource, entry: ChangeEntry): Promise<AnnotatedDiff | undefined> {
    const { picture } = await this.analysisAt(entry.place);
    const found = entryChange(picture, entry);
    const { findings } = this.catalog.report;
    const pinned = resource.findings.slice(0, MOST_PINNED).map((index) => [index, findings[index]] as const);
    return found && new AnnotatedDiff(found, this.judged(picture, resource, entry), pinned);
  }

  private async judgeAll(): Promise<Record<DiffKind, number>> {
    const pause = pauser();
    const counts = { false: 0, mixed: 0, real: 0 };
    // In the order of the runs, so that each part of a large log is analysed once.
    const planned = [...this.resources.entries()].filter(
      ([
        ,
        {
          entries: [first],
        },
      ]) => first?.plan !== undefined && !first.drift,
    );
    for (const [index, resource] of planned.sort(([, a], [, b]) => a.entries[0].run - b.entries[0].run)) {
      const [entry] = resource.entries;
      const { kind } = this.judged((await this.analysisAt(entry.place)).picture, resource, entry);
      this.diffKinds[index] = kind;
      if (kind) counts[kind]++;
      await pause();
    }
    return counts;
  }

  private judged(picture: Picture, resource: Resource, entry: ChangeEntry): JudgedDiff {
    const change = entry.drift ? undefined : plannedChange(picture, entry);
    const findings = resource.findings.map((index) => this.catalog.report.findings[index]);
    return change ? judgeDiff(picture, change, findings) : UNJUDGED;
  }
}
