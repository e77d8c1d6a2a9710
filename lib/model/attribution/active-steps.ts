import type { Exchange } from "../../parse/http/exchange";
import { isWrite } from "../progress/steps";
import type { Step } from "../run/picture";
import type { KnownResource } from "./known-resources";

/**
 * Where a call lies against a resource's steps. Progress lines and the log are two streams that overtake each other,
 * so a call can come a little `early` or `late`. `untold`: this input does not show such steps.
 */
export type Timing = "inside" | "early" | "late" | "untold" | "outside";

const NEAR_LINES = 120;
/** Steps with no known end pile up, and only the latest can still be at work. */
const MOST_ACTIVE = 32;

const KINDS_OF_RPC: Record<string, readonly Step["kind"][]> = {
  ReadResource: ["refresh", "import"],
  ImportResourceState: ["import"],
  ReadDataSource: ["read", "refresh"],
  ApplyResourceChange: ["create", "update", "delete"],
};

function canMake(step: Step, { rpc = "", method }: Exchange): boolean {
  if (Object.hasOwn(KINDS_OF_RPC, rpc)) return KINDS_OF_RPC[rpc].includes(step.kind);
  // Many a read is a POST.
  return isWrite(step) || (method !== "PUT" && method !== "PATCH" && method !== "DELETE");
}

export function stepAround({ steps }: KnownResource, exchange: Exchange, margin = 0): Step | undefined {
  const { input, lines } = exchange.request.place;
  return steps.findLast(
    (step) =>
      step.place.input === input &&
      step.place.lines[0] - margin <= lines[0] &&
      step.place.lines[1] + margin >= lines[0] &&
      canMake(step, exchange),
  );
}

/** No line ends a refresh, and a log without its progress lines ends no step at all. */
function hasKnownEnd({ kind, outcome }: Step): boolean {
  return kind !== "refresh" && outcome !== "unknown";
}

/** Follows which steps are under way as a run's calls go by in order. */
export class ActiveSteps {
  private active: Step[] = [];
  private next = 0;
  private readonly told: { reads: boolean; writes: boolean };

  /** The steps are those of one input, in order. */
  constructor(private readonly steps: readonly Step[]) {
    this.told = { reads: steps.some((step) => step.kind === "refresh"), writes: steps.some(isWrite) };
  }

  /** Those that are under way or have just ended. Ask in order of the calls. */
  stepsNear(exchange: Exchange): Step[] {
    const line = exchange.request.place.lines[0];
    const begun = this.next;
    while (this.next < this.steps.length && this.steps[this.next].place.lines[0] <= line) this.next++;
    this.active = this.active
      .concat(this.steps.slice(begun, this.next))
      .filter(({ place }) => place.lines[1] + NEAR_LINES >= line);
    let surplus = this.active.length - MOST_ACTIVE;
    if (surplus > 0)
      this.active = this.active.filter((step) => hasKnownEnd(step) || surplus-- <= 0).slice(-4 * MOST_ACTIVE);
    return this.active.filter((step) => canMake(step, exchange));
  }

  /** A call often names a parent that has just been finished, so a late call is only believed if no step began since. */
  mayBeAtWork(known: KnownResource, exchange: Exchange): boolean {
    const timing = this.timingOf(known, exchange);
    if (timing !== "late") return timing !== "outside";
    const end = stepAround(known, exchange, NEAR_LINES)?.place.lines[1] ?? 0;
    return this.active.every(({ place }) => place.lines[0] <= end);
  }

  timingOf(known: KnownResource, exchange: Exchange): Timing {
    if (stepAround(known, exchange)) return "inside";
    const near = stepAround(known, exchange, NEAR_LINES);
    if (near) return near.place.lines[0] > exchange.request.place.lines[0] ? "early" : "late";
    const isApplying =
      exchange.rpc === "ApplyResourceChange" ||
      this.active.some((step) => isWrite(step) && step.place.lines[1] >= exchange.request.place.lines[0]);
    const isRead = !isApplying && (exchange.rpc !== undefined || exchange.intent === "read");
    return (isRead ? this.told.reads : this.told.writes) ? "outside" : "untold";
  }
}
