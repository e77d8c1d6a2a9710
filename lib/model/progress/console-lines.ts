import { isDataSource } from "../../parse/plan/address";
import { NO_CHANGES } from "../../parse/plan/printed";
import { detach } from "../../source/source";
import { LogLinks } from "../checklist/log-links";
import { HeadlessErrors } from "../diagnostics/headless-errors";
import { PrintedDiagnostics } from "../diagnostics/printed-diagnostics";
import { PrintedVersions } from "../versions/printed-versions";
import type { Versions } from "../versions/versions";
import type { RunSequence } from "./draft";
import { type MarkedLine, Markup } from "./markup";
import { isWrite, progressMark, type StepMark } from "./steps";
import { TestLines } from "./test-lines";

const PROMPT =
  /^(?:[^#|\s][^|]{0,120}?)?(?:[$%>❯] |^\+ |\[command\]\S*?)(?:[A-Z_]+=\S* )*(?:terraform|tofu|terragrunt)(?:-bin|\.exe)? (?:-\S+ )*(init|validate|plan|apply|destroy|import|refresh|test)\b/;
const PLAN_BEGINS =
  /^\s*(?:(?:Terraform|OpenTofu) (?:used the selected providers|will perform the following|planned the following)|An execution plan has been)/;
const PLANNED = /^\s*Plan: \d+ to /;
const SAVED = /^\s*(?:Saved the plan to|This plan was saved to): /;
const DONE =
  /^\s*(?:(?:Apply|Destroy) complete!|Import successful!|(?:Terraform|OpenTofu) has been successfully initialized|Success! The configuration)/;
const INTERRUPTED =
  /^\s*(?:Interrupt received|Two interrupts received|Stopping operation\.\.\.|(?:Apply|Destroy) (?:cancelled|discarded))/;
/** How the paragraphs start that Terraform and its wrappers print around the work, and which tell nothing more. */
const BOILERPLATE = new RegExp(
  `^\\s*(?:${[
    "[─-]{20}|Initializing |- (?:Finding|Reusing|terraform\\.io)|Successfully configured|You may now|If you ever set",
    "(?:Acquiring|Releasing) state lock|(?:Terraform|OpenTofu) (?:has|used|does|detected|will invoke)|Planning failed|Either you have not",
    "Do you want to|Only 'yes'|Enter a value|To perform exactly|Note: |Outputs:",
    "\\S+\\.t(?:f|ofu)test\\.(?:hcl|json)\\.\\.\\. |(?:Success|Failure)! \\d+ passed|Action (?:started: |complete: )?\\S*action\\.",
    "Refreshing Terraform state|The state of your|State path:|Resource actions|(?:terraform|tofu) apply",
    "\\S+(?: \\(\\w+-exec\\):|: Provisioning with)|\\$ |##\\[|At line:\\d|\\+ ~+$|\\d\\d:\\d\\d:\\d\\d\\.\\d{3} [A-Z]{4,6} ",
  ].join("|")})`,
);
const ECHO_LINES = 10;
const LONGEST_HEAD = 4000;

/** Reads what one unit printed, line by line. */
export class ConsoleLines {
  readonly headless: HeadlessErrors;
  readonly links = new LogLinks();
  private readonly markup = new Markup();
  private readonly diagnostics: PrintedDiagnostics;
  private readonly versions: PrintedVersions;
  private readonly tests: TestLines;
  private inBoilerplate = false;
  private inPlan = false;

  constructor(
    input: number,
    private readonly runs: RunSequence,
    versions: Versions,
  ) {
    this.headless = new HeadlessErrors(input);
    this.diagnostics = new PrintedDiagnostics(input, (mention) => runs.current.mentions.push(mention));
    this.tests = new TestLines(input, (test) => runs.current.tests.push(test));
    this.versions = new PrintedVersions(versions, (line) => runs.current.addLandmark(line));
  }

  /** Tells whether the line was understood. */
  add(line: string, number: number): boolean {
    // Most console lines are the body of a plan, which tells this reader nothing.
    this.inPlan &&= line === "" || line.startsWith("  ") || line.startsWith("-/+") || line.startsWith("+/-");
    if (this.inPlan) return false;
    const marked = this.markup.read(line, number);
    if (!this.addPrinted(marked, line)) {
      this.links.add(marked);
      return this.headless.add(marked);
    }
    this.headless.interrupt();
    return true;
  }

  /** Tells whether Terraform or a wrapper printed the line. `whole` still has what may be a prompt's `>`. */
  private addPrinted(marked: MarkedLine, whole: string): boolean {
    const { text: line, number } = marked;
    const head = line.slice(0, LONGEST_HEAD);
    if (this.addProgress(head, number)) return true;
    const givesVersion = this.versions.add(marked);

    if (this.addMilestone(marked.quoted && PROMPT.test(whole.slice(0, LONGEST_HEAD)) ? whole : head, number))
      return true;
    const inDiagnostic = this.diagnostics.add(marked);
    if (this.runs.current.crashes.add(head, number, "")) return true;
    this.inBoilerplate = line !== "" && !marked.isFence && (this.inBoilerplate || BOILERPLATE.test(head));
    return inDiagnostic || givesVersion || this.inBoilerplate;
  }

  /** A log record or an event came between. */
  interrupt(): void {
    this.inBoilerplate = false;
    this.diagnostics.interrupt();
    this.headless.interrupt();
  }

  finish(): void {
    this.headless.close();
    this.diagnostics.close();
  }

  private addProgress(line: string, number: number): boolean {
    const mark = progressMark(line);
    if (!mark) return false;
    this.diagnostics.close();
    addStepMark(this.runs, mark, number);
    return true;
  }

  private addMilestone(line: string, number: number): boolean {
    if (line === "") return false;
    const command = /(?:terraform|tofu|terragrunt)(?:-bin|\.exe)? /.test(line) ? PROMPT.exec(line)?.[1] : undefined;
    const beginsPlan = PLAN_BEGINS.test(line);
    this.inPlan = beginsPlan && line.endsWith("actions:") && !line.startsWith(" ");
    if (command || beginsPlan) this.diagnostics.close();
    if (command) this.beginCommand(command, number);
    else if (beginsPlan) this.beginPlan(number);
    else return this.addEnding(line, number) || this.addTestLine(line, number);
    return true;
  }

  private beginCommand(command: string, number: number): void {
    // A shell may echo the command only after the first line that it wrote.
    const { log, command: known } = this.runs.current;
    const isEcho = log.hasStart && known === undefined && number - this.runs.current.place.lines[0] < ECHO_LINES;
    const run = isEcho ? this.runs.current : this.runs.begin(number);
    run.command = detach(command);
    run.addLandmark(number);
  }

  private beginPlan(number: number): void {
    if (isOver(this.runs)) this.runs.begin(number);
    this.runs.current.steps.endReads(number - 1);
    this.runs.current.printed = true;
  }

  private addEnding(line: string, number: number): boolean {
    const run = this.runs.current;
    if (PLANNED.test(line) || NO_CHANGES.test(line)) run.reached ??= "planned";
    else if (SAVED.test(line)) run.savedPlan = true;
    else if (DONE.test(line)) run.reached = "done";
    else if (INTERRUPTED.test(line)) run.interruptedAt ??= number;
    else return false;
    run.printed = true;
    run.addLandmark(number);
    return true;
  }

  private addTestLine(line: string, number: number): boolean {
    if (!this.tests.add(line, number)) return false;
    this.diagnostics.close();
    this.diagnostics.inTest = true;
    this.runs.current.command ??= "test";
    return true;
  }
}

/** Where no log or prompt marks a new run, a refresh or a plan after the end of the last one does. */
function isOver({ current }: RunSequence): boolean {
  if (current.command === "test") return false;
  // A run prints its plan before it applies it, so this log has none of its output in it.
  if (current.log.present && !current.printed) return current.phases.at(-1)?.name === "apply";
  if (current.log.present) return current.reached === "done";
  return current.reached !== undefined;
}

export function addStepMark(runs: RunSequence, mark: StepMark, line: number): void {
  if (mark.kind === "refresh" && mark.edge === "start" && !isDataSource(mark.address) && isOver(runs)) runs.begin(line);
  else if (isWrite(mark) && runs.current.savedPlan && !runs.current.log.present) runs.begin(line);
  const run = runs.current;
  run.printed = true;
  if (isWrite(mark)) run.enter("apply", line, mark.time);
  else if (mark.kind === "refresh" && !run.log.present) run.enter("plan", line, mark.time);
  run.steps.mark(mark.edge === "start" ? { time: run.clock.now, ...mark } : mark, line);
}
