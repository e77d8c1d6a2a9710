import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Problem } from "../../lib/base/errors";
import type { Tool } from "../../lib/model/run/picture";
import type { PlanOutcome } from "../../lib/repro/changes";
import { outcomeOf } from "../../lib/repro/replay/outcome";
import type { Value } from "../../lib/repro/value";
import { type Finished, findOnPath, isExecutable, runProgram } from "../programs";
import type { Scratch, Variables } from "./scratch";

/** What Terraform says of the way in which a replay runs it. */
const OVERRIDE_WARNING = /\n*Warning: Provider development overrides are in effect\n.*?published\s+releases\.\n/s;
const SAVED_PLAN = /\n─+\n+Saved the plan to.*/s;

export function findTool(named: string | undefined, reporters: Tool | undefined): string {
  const usual = reporters?.name === "opentofu" ? ["tofu", "terraform"] : ["terraform", "tofu"];
  const path = named && /[/\\]/.test(named) ? [resolve(named)].find(isExecutable) : findOnPath(named ? [named] : usual);
  if (path) return path;
  throw new Problem(
    "bad-request",
    `A replay runs ${named ?? usual.join(" or ")}, which was not found. Put it on the PATH, or give its path as --tool.`,
  );
}

/** Terraform or OpenTofu in the scratch folder. It can only plan. */
export class Planner {
  constructor(
    private readonly tool: string,
    private readonly scratch: Scratch,
    private readonly variables: Variables,
    private readonly seconds: number,
  ) {}

  async schemas(): Promise<Value> {
    return JSON.parse(await this.outputOf(["providers", "schema", "-json"]));
  }

  async plan(): Promise<{ text: string; outcome: PlanOutcome }> {
    const { status, stdout, stderr } = await this.run([
      "plan",
      "-input=false",
      "-lock=false",
      "-no-color",
      "-out=tfplan",
    ]);
    const text = `${stdout.replace(OVERRIDE_WARNING, "").replace(SAVED_PLAN, "")}${stderr}`.trim();
    const isPlanned = status === 0 && existsSync(this.scratch.file("tfplan"));
    const outcome = outcomeOf(text, isPlanned ? await this.outputOf(["show", "-json", "tfplan"]) : "");
    if (isPlanned || outcome.errors.length + outcome.crashes.length > 0) return { text, outcome };
    throw new Problem("bad-request", `${this.tool} made no plan.\n${text}`);
  }

  private async outputOf(args: readonly string[]): Promise<string> {
    const { status, stdout, stderr } = await this.run(args);
    if (status === 0 && stdout.startsWith("{")) return stdout;
    const advice =
      "It runs with an empty environment, so if it is a version manager's shim, give the real program as --tool.";
    throw new Problem("bad-request", `${this.tool} ${args.join(" ")} failed. ${advice}\n${stderr.trimEnd()}`);
  }

  private async run(args: readonly string[]): Promise<Finished> {
    const started = performance.now();
    const timeout = this.seconds * 1000;
    const finished = await runProgram(this.tool, args, { cwd: this.scratch.path, env: this.variables, timeout });
    if (performance.now() - started < timeout) return finished;
    const cause = "A provider may be trying a recorded failure again and again.";
    throw new Problem(
      "bad-request",
      `The plan was stopped after ${this.seconds} s. ${cause} Give a longer --timeout to wait for it.`,
    );
  }
}
