import { detach, type Place } from "../../source/source";
import type { TestResult } from "../run/picture";

/** `go test -v` says whose turn it is whenever another test's output begins. */
const TURN = /^\s*=== (?:RUN|CONT|PAUSE|NAME) +(\S+)/;
const GO_RESULT = /^\s*--- (FAIL|PASS|SKIP): (\S+)(?: \(([\d.]+)s\))?/;
const SAID = /^\s*(?:\w+_test|testing\w*)\.go:\d+: (.*)/;
/** Of `terraform test`. */
const RUN_RESULT = /^\s*run "([^"]+)"\.\.\. (pass|fail|skip)\s*$/;

const RESULTS: Record<string, TestResult["result"]> = { pass: "passed", fail: "failed", skip: "skipped" };
const MAX_SAID = 500;

/** Reads the tests that one unit printed. Parallel tests interleave, and one can outlast the run that it began in. */
export class TestLines {
  private readonly open = new Map<string, TestResult>();
  private readonly lastSaid = new WeakMap<TestResult, { text: string; place: Place }>();
  private current: TestResult | undefined;

  constructor(
    private readonly input: number,
    private readonly found: (test: TestResult) => void,
  ) {}

  /** Tells whether the line is the test runner's. */
  add(line: string, number: number): boolean {
    const place: Place = { input: this.input, lines: [number, number] };
    const turn = TURN.exec(line);
    const result = turn ? null : GO_RESULT.exec(line);
    const said = turn || result ? null : SAID.exec(line);
    const block = turn || result || said ? null : RUN_RESULT.exec(line);
    if (turn) this.current = this.testNamed(turn[1], place);
    else if (result) this.end(result[2], result[1], result[3], place);
    else if (said) this.addSaid(said[1], place);
    else if (block) this.end(block[1], block[2], undefined, place);
    return Boolean(turn ?? result ?? said ?? block);
  }

  private testNamed(name: string, place: Place): TestResult {
    const known = this.open.get(name);
    if (known) return known;
    const test: TestResult = { name: detach(name), result: "unknown", duration: undefined, error: undefined, place };
    this.open.set(test.name, test);
    this.found(test);
    return test;
  }

  private end(name: string, word: string, seconds: string | undefined, place: Place): void {
    const test = this.testNamed(name, place);
    this.open.delete(name);
    this.current = test;
    test.result = RESULTS[word.toLowerCase()];
    test.duration = seconds === undefined ? undefined : Math.round(Number(seconds) * 1000);
    test.place = place;
    this.blame(test);
  }

  /** Without `-v`, what a test said comes after its result. */
  private addSaid(text: string, place: Place): void {
    const test = this.current;
    if (!test) return;
    // A step's failure is followed by that of the clean-up, which is not the cause.
    if (/^Step \d\S* error/.test(this.lastSaid.get(test)?.text ?? "")) return;
    this.lastSaid.set(test, { text: detach(text.slice(0, MAX_SAID).trim()), place });
    this.blame(test);
  }

  private blame(test: TestResult): void {
    const said = this.lastSaid.get(test);
    if (said && test.result === "failed") Object.assign(test, { error: said.text, place: said.place });
  }
}
