import type { Exchange } from "../../parse/http/exchange";
import type { Plan } from "../../parse/plan/plan";
import type { Place } from "../../source/source";
import { CrashList } from "../diagnostics/crashes";
import type { Mention } from "../diagnostics/diagnostics";
import type { Phase, Remark, Run, TestResult, Tool } from "../run/picture";
import { RunClock } from "./clock";
import { ProviderStarts } from "./provider-starts";
import { StepList } from "./steps";

/** A run while it is being read. */
export class RunDraft {
  readonly place: Place;
  tool: Tool | undefined;
  command: string | undefined;
  readonly phases: Phase[] = [];
  readonly log: Run["log"] = { present: false, hasStart: false, hasEnd: false };
  readonly clock = new RunClock();
  readonly providerStarts = new ProviderStarts();
  /** The first line which says that somebody stopped it. */
  interruptedAt: number | undefined;
  /** It asked whether to apply its plan. */
  asked = false;
  /** It is read from a slice, so what it does not show may still have happened. */
  sliced = false;
  /** The furthest that the run said it got. */
  reached: "planned" | "done" | undefined;
  /** It said that it failed, which a log may do without giving the error. */
  saidFailed = false;
  /** Whether it has what Terraform prints, which a `TF_LOG_PATH` file lacks. */
  printed = false;
  /** It saved its plan, so whatever is written next is another run's doing. */
  savedPlan = false;
  /** Whether the `-json` interface has given its version. */
  hasEvents = false;
  /** The providers that have written since their process last exited. */
  readonly liveProviders = new Set<string>();
  /** Whether its log says which provider exits. Old versions do not. */
  namesExits = false;
  readonly graphAddresses = new Set<string>();
  readonly tests: TestResult[] = [];
  readonly landmarks: Place[] = [];
  readonly steps: StepList;
  readonly crashes: CrashList;
  readonly mentions: Mention[] = [];
  readonly remarks: Remark[] = [];
  readonly exchanges: Exchange[] = [];
  readonly plans: Plan[] = [];

  constructor(
    input: number,
    line: number,
    readonly unit: string,
  ) {
    this.place = { input, lines: [line, line] };
    this.steps = new StepList(input);
    this.crashes = new CrashList(input);
  }

  /** Nothing has happened in it yet, so what starts a run starts this one. */
  get isBlank(): boolean {
    return !this.log.hasStart && !this.printed && this.phases.length === 0 && this.mentions.length === 0;
  }

  addLandmark(first: number, last: number = first): void {
    this.landmarks.push({ input: this.place.input, lines: [first, last] });
  }

  enter(name: Phase["name"], line: number, time: number | undefined = this.clock.now): void {
    const current = this.phases.at(-1)?.name;
    if (current === name) return;
    if (current !== undefined) this.steps.endReads(line - 1);
    this.phases.push({ name, line, time });
  }
}

/** The runs of one unit of one input, in order. */
export class RunSequence {
  readonly drafts: RunDraft[];
  current: RunDraft;

  constructor(input: number, line: number, unit: string) {
    this.current = new RunDraft(input, line, unit);
    this.drafts = [this.current];
  }

  begin(line: number): RunDraft {
    const { place, unit, isBlank } = this.current;
    if (isBlank) return this.current;
    place.lines[1] = Math.max(place.lines[0], Math.min(place.lines[1], line - 1));
    this.current.clock.stop();
    this.current = new RunDraft(place.input, line, unit);
    this.drafts.push(this.current);
    return this.current;
  }
}
