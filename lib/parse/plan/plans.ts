import type { Plan, ResourceChange } from "./plan";

/** Gathers the changes of one unit into plans. */
export class PlanList {
  readonly plans: Plan[] = [];
  private current: Plan | undefined;
  private readonly seen = new Set<string>();
  private afterApply = false;

  constructor(
    private readonly input: number,
    private readonly unit: string,
  ) {}

  get isOpen(): boolean {
    return this.current !== undefined;
  }

  /** A line that introduces a plan. Several may come before the first change. */
  introduce(line: number): void {
    if (this.current?.changes.length) this.close();
    this.open(line);
  }

  /** The next plan is one that an acceptance test found after an apply. */
  expectLeftovers(): void {
    this.close();
    this.afterApply = true;
  }

  add(change: ResourceChange, section: "changes" | "drift"): void {
    const key = `${section} ${change.address} ${change.headline.startsWith("(deposed") ? change.headline : ""}`;
    const scrap = change.address === "";
    if (scrap || this.seen.has(key) || (section === "drift" && this.current?.changes.length)) this.close();
    const plan = this.open(change.place.lines[0]);
    this.seen.add(key);
    plan[section].push(change);
    plan.place.lines[1] = change.place.lines[1];
    if (scrap) this.close();
  }

  /** A line that ends a plan, even one that shows no change. */
  conclude(line: number, totals?: Plan["totals"]): void {
    const plan = this.open(line);
    plan.place.lines[1] = line;
    if (totals) plan.totals = totals;
    this.close();
  }

  close(): void {
    this.current = undefined;
    if (this.seen.size > 0) this.seen.clear();
  }

  private open(line: number): Plan {
    if (this.current) return this.current;
    this.current = { place: { input: this.input, lines: [line, line] }, unit: this.unit, changes: [], drift: [] };
    if (this.afterApply) this.current.afterApply = true;
    this.afterApply = false;
    this.plans.push(this.current);
    return this.current;
  }
}
