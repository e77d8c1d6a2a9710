import { pauser } from "../../base/steps";
import type { Analysis } from "../../engine/analysis";
import { distinct } from "../../model/run/lists";
import type { Picture } from "../../model/run/picture";
import { trailsOf } from "../../model/trails/trails";
import type { ResourceChange } from "../../parse/plan/plan";
import { overlaps } from "../../share/places";
import type { Place, RedactedSource } from "../../source/source";
import type { Catalog } from "../catalog";
import { Recent } from "../recent";
import { AnnotatedDiff, type DiffPage } from "./diff-rows";
import { type DiffVerdict, diffVerdict, type JudgedChange, judgeChanges } from "./diff-verdict";
import { type Choice, type Chosen, resolveChoice } from "./focus";
import { type FocusCalls, focusCalls } from "./focus-calls";
import { type Quote, quotesOf } from "./quotes";
import { passes, type ResourceFilter, type ResourceList, type ResourceRow, resourceRow } from "./resource-list";
import { type PlanEntry, type Resource, resourcesOf } from "./resources";
import { type Story, storyMembers, storyOf } from "./story";
import { type TrailView, trailView } from "./trail-view";

const MOST_ENTRIES = 200;
const MOST_PINNED = 30;

/** What the report alone says of one choice, and so is known at once. */
export interface Diagnosis extends Chosen {
  story: Story | undefined;
  subject: (ResourceRow & { entries: (PlanEntry & { unit: string })[]; findings: number[] }) | undefined;
}

/** All that the Triage screen shows for one choice. Of a large log, its part must first be analysed again. */
export interface Focus extends Diagnosis {
  diff: DiffPage | undefined;
  trail: TrailView | undefined;
  quotes: Quote[];
  calls: FocusCalls;
}

/** Findings and resources, as the Triage screen asks for them. */
export class TriageView {
  readonly resources: Resource[];
  private readonly verdicts: (DiffVerdict | undefined)[] = [];
  private readonly diffs = new Recent<Promise<AnnotatedDiff | undefined>>(4);
  private readonly changesByLine = new WeakMap<Picture, Map<string, ResourceChange>>();
  private judging: Promise<Record<DiffVerdict, number>> | undefined;

  constructor(
    private readonly catalog: Catalog,
    private readonly sources: readonly RedactedSource[],
    private readonly analysisAt: (place: Place) => Promise<Analysis>,
  ) {
    this.resources = resourcesOf(catalog.report);
  }

  /** Tells false diffs from real ones, and counts the resources of each kind. Rows have their verdicts from then on. */
  judge(): Promise<Record<DiffVerdict, number>> {
    this.judging ??= this.judgeAll();
    return this.judging;
  }

  list(filter: ResourceFilter, resource: number | null): ResourceList {
    const indices = this.filtered(filter);
    const row = indices.indexOf(resource ?? -1);
    return { count: indices.length, total: this.resources.length, row: row < 0 ? undefined : row };
  }

  rows(filter: ResourceFilter, from: number, to: number): ResourceRow[] {
    return this.filtered(filter)
      .slice(from, to)
      .map((index) => this.row(index));
  }

  private filtered(filter: ResourceFilter): number[] {
    return [...this.resources.keys()].filter((index) => passes(this.resources[index], this.verdicts[index], filter));
  }

  private row(index: number): ResourceRow {
    return resourceRow(this.catalog, this.resources[index], index, this.verdicts[index]);
  }

  diagnosis(choice: Choice): Diagnosis {
    const chosen = resolveChoice(this.catalog, this.resources, choice);
    const subject = this.subject(chosen);
    const places = subject?.entries.map(({ place }) => place) ?? [];
    const story = chosen.finding === undefined ? undefined : storyOf(this.catalog, chosen.finding, places);
    return { ...chosen, story, subject };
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
      quotes: this.quotes(finding, resource),
      calls: focusCalls(catalog, {
        address: resource?.address,
        findings: story,
        trail,
        trailFirst,
        near: entry?.place,
      }),
    };
  }

  private subject({ resource, entry }: Chosen): Diagnosis["subject"] {
    if (resource === undefined) return undefined;
    const entries = this.resources[resource].entries.slice(0, Math.max(MOST_ENTRIES, entry + 1));
    const { plans } = this.catalog.report;
    const findings = this.resources[resource].findings.slice(0, MOST_PINNED);
    return { ...this.row(resource), findings, entries: entries.map((it) => ({ ...it, unit: plans[it.plan].unit })) };
  }

  private quotes(finding: number | undefined, resource: Resource | undefined): Quote[] {
    const { findings, diagnostics, plans } = this.catalog.report;
    const evidence = (finding === undefined ? [] : findings[finding].evidence).filter(
      (item) => this.catalog.messagesAt(item).length === 0 && !plans.some(({ place }) => overlaps(place, item)),
    );
    const unexplained = finding === undefined ? diagnostics.filter(({ address }) => !address) : [];
    return quotesOf(this.sources, evidence, diagnostics, [...(resource?.diagnostics ?? []), ...unexplained]);
  }

  private async annotate(resource: Resource, entry: PlanEntry): Promise<AnnotatedDiff | undefined> {
    const found = await this.changeAt(resource, entry);
    if (!found) return undefined;
    const { picture, change, judged } = found;
    const { findings } = this.catalog.report;
    const pinned = resource.findings.slice(0, MOST_PINNED).map((index) => [index, findings[index]] as const);
    return new AnnotatedDiff(change, trailsOf(picture, change), judged, pinned);
  }

  private async judgeAll(): Promise<Record<DiffVerdict, number>> {
    const pause = pauser();
    const counts = { false: 0, mixed: 0, real: 0 };
    // In the order of the plans, so that each part of a large log is analysed once.
    const planned = [...this.resources.entries()].filter(([, { entries }]) => entries[0]?.drift === false);
    for (const [index, resource] of planned.sort(([, a], [, b]) => a.entries[0].plan - b.entries[0].plan)) {
      const verdict = diffVerdict((await this.changeAt(resource, resource.entries[0]))?.judged ?? []);
      this.verdicts[index] = verdict;
      if (verdict) counts[verdict]++;
      await pause();
    }
    return counts;
  }

  private async changeAt(
    resource: Resource,
    entry: PlanEntry,
  ): Promise<{ picture: Picture; change: ResourceChange; judged: JudgedChange[] } | undefined> {
    const { picture } = await this.analysisAt(entry.place);
    const changes = this.changesByLine.get(picture) ?? indexChanges(picture);
    this.changesByLine.set(picture, changes);
    const change = changes.get(changeKey(entry, entry.drift));
    if (!change) return undefined;
    const findings = resource.findings.map((index) => this.catalog.report.findings[index]);
    return { picture, change, judged: entry.drift ? [] : judgeChanges(picture, change, findings) };
  }
}

function indexChanges({ plans }: Picture): Map<string, ResourceChange> {
  return new Map(
    plans.flatMap(({ changes, drift }) => [
      ...changes.map((change) => [changeKey(change, false), change] as const),
      ...drift.map((change) => [changeKey(change, true), change] as const),
    ]),
  );
}

function changeKey({ address, place }: Pick<ResourceChange, "address" | "place">, drift: boolean): string {
  return `${place.input} ${place.lines[0]} ${drift} ${address}`;
}
