import type { LogRecord } from "../../parse/log/record";
import { ADDRESS, isResourceAddress } from "../../parse/plan/address";
import { detach } from "../../source/source";
import type { Step } from "../run/picture";

/** What one line says of a step. */
export interface StepMark {
  address: string;
  kind: Step["kind"];
  edge: "start" | "going" | "completed" | "failed";
  id?: string;
  time?: number;
  /** How many milliseconds the line says that it has lasted. */
  took?: number;
}

const PROGRESS_WORDS = new Map<string, [Step["kind"], StepMark["edge"]]>([
  ["Refreshing state...", ["refresh", "start"]],
  ["Reading...", ["read", "start"]],
  ["Still reading...", ["read", "going"]],
  ["Read complete", ["read", "completed"]],
  // An ephemeral resource is only ever read.
  ["Opening...", ["read", "start"]],
  ["Still opening...", ["read", "going"]],
  ["Opening complete", ["read", "completed"]],
  ["Open complete", ["read", "completed"]],
  ["Renewing...", ["read", "start"]],
  ["Still renewing...", ["read", "going"]],
  ["Renewal complete", ["read", "completed"]],
  ["Renewing complete", ["read", "completed"]],
  ["Renew complete", ["read", "completed"]],
  ["Closing...", ["read", "start"]],
  ["Still closing...", ["read", "going"]],
  ["Closing complete", ["read", "completed"]],
  ["Close complete", ["read", "completed"]],
  ["Preparing import...", ["import", "start"]],
  ["Importing...", ["import", "start"]],
  ["Importing from ID", ["import", "start"]],
  ["Import prepared!", ["import", "completed"]],
  ["Import complete", ["import", "completed"]],
  ["Creating...", ["create", "start"]],
  ["Still creating...", ["create", "going"]],
  ["Creation complete", ["create", "completed"]],
  ["Modifying...", ["update", "start"]],
  ["Still modifying...", ["update", "going"]],
  ["Modifications complete", ["update", "completed"]],
  ["Destroying...", ["delete", "start"]],
  ["Still destroying...", ["delete", "going"]],
  ["Destruction complete", ["delete", "completed"]],
]);

const WORDS = [...PROGRESS_WORDS.keys()].join("|").replaceAll(".", "\\.");
const HAS_WORDS = new RegExp(`: (?:${WORDS})`);
const PROGRESS = new RegExp(String.raw`^\s*(${ADDRESS})(?: \(deposed[^)]*\))?: (${WORDS})(.*)`, "u");
const ID = /\[[a-z_]+=(.*)\]|\(ID: (.*)\)|^ "(.*)"\.\.\./;
const ELAPSED = /(?:^ after |[[(]|, )(?:(\d+)h)?(?:(\d+)m)?(\d+)s(?: elapsed|$| [[(])/;

/** Reads a line such as `x_thing.a: Creation complete after 2s [id=7]`. */
export function progressMark(line: string): StepMark | undefined {
  const match = HAS_WORDS.test(line) && PROGRESS.exec(line);
  const meaning = match && isResourceAddress(match[1]) && PROGRESS_WORDS.get(match[2]);
  if (!match || !meaning) return undefined;
  const [kind, edge] = meaning;
  // "Still …" lines shorten the id.
  const rest = match[3].slice(0, 2000);
  const id = edge === "going" ? null : ID.exec(rest);
  const took = edge === "start" ? undefined : elapsedIn(rest);
  return { address: match[1], kind, edge, id: id?.[1] ?? id?.[2] ?? id?.[3], took };
}

function elapsedIn(text: string): number | undefined {
  const match = ELAPSED.exec(text);
  return match?.slice(1).reduce((milliseconds, part) => milliseconds * 60 + Number(part ?? 0) * 1000, 0);
}

export function isWrite({ kind }: Pick<Step, "kind">): boolean {
  return kind === "create" || kind === "update" || kind === "delete";
}

/** The steps of one run. Log and console may both tell of a step, in either order. */
export class StepList {
  readonly steps: Step[] = [];
  private readonly open = new Map<string, Step>();
  private readonly entered = new Map<string, number>();
  private readonly latestWrites = new Map<string, Step>();

  constructor(private readonly input: number) {}

  mark({ address, kind, edge, id, time, took }: StepMark, line: number): void {
    const key = `${kind} ${address}`;
    const first = (edge !== "start" && isWrite({ kind }) && this.entered.get(address)) || line;
    const step = this.open.get(key) ?? this.begin(detach(key), detach(address), kind, first);
    if (id !== undefined) step.id = detach(id);
    if (edge === "start") step.time = time ?? step.time;
    else step.took = took ?? since(step, time) ?? step.took;
    if (edge === "completed" || edge === "failed") this.close(key, line, edge);
  }

  /** The log's word that a write begins, which can come after the console has told all of it. */
  markLogged(address: string, kind: Step["kind"], line: number, time: number | undefined): void {
    if (this.latestWrites.get(address)?.kind !== kind) this.mark({ address, kind, edge: "start", time }, line);
  }

  /** The graph is about to write this address, in a way that it does not tell. The console's line for that may be torn. */
  enter(address: string, line: number): void {
    this.entered.set(detach(address), line);
  }

  /** Core speaks of the result of this address's write. At DEBUG, nothing else tells how long it took. */
  timeResult(address: string | undefined, { time }: Pick<LogRecord, "time">): void {
    const step = this.latestWrites.get(address ?? "");
    if (step?.outcome === "unknown") step.took = since(step, time) ?? step.took;
  }

  /** The graph has left this address, so nothing that was begun for it goes on. */
  leave(address: string, line: number, time: number | undefined): void {
    for (const kind of ["refresh", "read", "create", "update"]) {
      const step = this.open.get(`${kind} ${address}`);
      if (step) step.took = since(step, time);
      this.close(`${kind} ${address}`, line, "unknown");
    }
  }

  /** No line ends a refresh: it can last until its phase is over. */
  endReads(line: number): void {
    for (const [key, step] of this.open) if (!isWrite(step)) this.close(key, line, "unknown");
  }

  endAll(line: number): void {
    for (const key of this.open.keys()) this.close(key, line, "unknown");
  }

  private begin(key: string, address: string, kind: Step["kind"], line: number): Step {
    const place: Step["place"] = { input: this.input, lines: [line, line] };
    const step: Step = {
      address,
      kind,
      id: undefined,
      place,
      outcome: "unknown",
      time: undefined,
      took: undefined,
      run: 0,
    };
    this.steps.push(step);
    this.open.set(key, step);
    if (isWrite(step)) this.latestWrites.set(address, step);
    return step;
  }

  private close(key: string, line: number, outcome: Step["outcome"]): void {
    const step = this.open.get(key);
    if (!step) return;
    step.place.lines[1] = Math.max(line, step.place.lines[0]);
    step.outcome = outcome;
    this.open.delete(key);
  }
}

function since({ time: start }: Step, time: number | undefined): number | undefined {
  return start === undefined || time === undefined ? undefined : Math.max(time - start, 0);
}
