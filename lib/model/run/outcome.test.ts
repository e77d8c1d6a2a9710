import { describe, expect, it } from "vitest";
import { log, printedError } from "../../testing/drawn-log";
import { pictureOf } from "../../testing/picture";
import { resourcesNamedBy } from "./named-resources";
import { failureOf } from "./outcome";
import { overviewOf } from "./overview";

const opening = (command, walk) =>
  `[INFO] Terraform version: 1.9.8\n[INFO] CLI command args: []string{"${command}"}\n[DEBUG] Starting graph walk: walk${walk}`;
const exited = (name) => `[INFO] provider: plugin process exited: plugin=p/terraform-provider-${name}_v1.2.3 id=7`;
const STOP = "[WARN] terraform: Stop called, initiating interrupt sequence";
const course = (text) => pictureOf(text).runs.map((run) => [run.outcome, failureOf(run)?.summary]);

describe("a run is cancelled", () => {
  it("by Ctrl-C, and the errors that follow are not its own", () => {
    const text = log`
      ${opening("plan", "Plan")}
      ${STOP}
      [ERROR] vertex "acme_thing.a" error: Plugin did not respond`;
    expect(course(text)).toEqual([["cancelled", undefined]]);
  });

  it("and keeps an error from before that", () => {
    const text = log`
      ${opening("apply", "Apply")}
      [ERROR] vertex "acme_thing.a" error: no room
      ${STOP.replace("terraform", "tofu")}
      [ERROR] vertex "acme_thing.b" error: execution halted`;
    expect(course(text)).toEqual([["cancelled", "no room"]]);
  });

  it("on the console, by a dump of its goroutines, or by not approving its plan", () => {
    const asked = String.raw`[DEBUG] command: asking for input: "\nDo you want to perform these actions?"`;
    for (const text of [
      `acme_thing.a: Creating...\nInterrupt received.\n${printedError("Request cancelled")}`,
      log`${opening("plan", "Plan")}` + log`P [DEBUG] SIGQUIT: quit`,
      log`${opening("apply", "Plan")}` + log`${asked}`,
    ]) {
      expect(course(text)).toEqual([["cancelled", undefined]]);
    }
  });
});

it("does not take one provider's exit for the end while another is at work", () => {
  const text = log`
    ${opening("apply", "Apply")}
    P [DEBUG] working
    ${exited("random")}
    [DEBUG] provider: plugin exited`;
  expect(course(text)).toEqual([["unknown", undefined]]);
  expect(course(text + log`${exited("acme")}`)).toEqual([["succeeded", undefined]]);
});

it("does not call a file a success if one of its runs breaks off", () => {
  const validated = log`${opening("validate", "Validate")}` + log`${exited("acme")}`;
  expect(overviewOf(pictureOf(validated)).outcome).toBe("succeeded");
  expect(overviewOf(pictureOf(validated + log`${opening("plan", "Plan")}`)).outcome).toBe("unknown");
});

it("believes a plan that says that it failed", () => {
  const text = log`
    ${opening("plan", "Plan")}
    [WARN] Planning encountered errors, so plan is not applyable
    [INFO] backend/local: plan operation completed`;
  expect(course(text)).toEqual([["failed", undefined]]);
});

describe("tests", () => {
  const results = (text) =>
    pictureOf(text).runs.flatMap((run) => run.tests.map((it) => [it.name, it.result, it.duration, it.error]));

  it("each get their own result and error when they run in parallel", () => {
    const text = log`
      === RUN   TestAccA
      === RUN   TestAccB
      === RUN   TestAccC
      === CONT  TestAccA
          a_test.go:9: using region west
      === NAME  TestAccB
          b_test.go:20: Step 1/2 error: Check failed
          testing_new.go:91: Error running post-test destroy
      --- FAIL: TestAccB (1.21s)
      --- PASS: TestAccA (2.00s)`;
    expect(results(text)).toEqual([
      ["TestAccA", "passed", 2000, undefined],
      ["TestAccB", "failed", 1210, "Step 1/2 error: Check failed"],
      ["TestAccC", "unknown", undefined, undefined],
    ]);
    expect(course(text)).toEqual([["failed", "TestAccB: Step 1/2 error: Check failed"]]);
  });

  it("are read without -v, and from terraform test", () => {
    expect(results("--- FAIL: TestAccA (0.50s)\n    a_test.go:9: no\n")).toEqual([["TestAccA", "failed", 500, "no"]]);
    expect(results('  run "setup"... pass\n')).toEqual([["setup", "passed", undefined, undefined]]);
  });

  it("may pass although they provoke an error", () => {
    const text = log`
      === RUN   TestAccA
      [ERROR] sdk.proto: Response contains error diagnostic: diagnostic_summary="bad name"
      --- PASS: TestAccA (1.00s)`;
    expect(course(text)).toEqual([["succeeded", undefined]]);
  });
});

it("names each resource of the graph once, by its instances where it has any", () => {
  const { runs } = pictureOf(log`
    ${opening("plan", "Plan")}
    [DEBUG] ProviderTransformer: "module.m.acme_thing.a (expand)" (*terraform.nodeExpandPlannableResource) needs provider["acme"]
    [DEBUG] ReferenceTransformer: "module.m[\"k\"].acme_thing.a[0]" references: []
    [DEBUG] ReferenceTransformer: "acme_net.b" references: [var.x]
    [DEBUG] ReferenceTransformer: "module.m.var.x (expand)" references: []
    [DEBUG] ReferenceTransformer: "acme_user.c (destroy)" references: []`);
  expect(resourcesNamedBy(runs[0])).toEqual(['module.m["k"].acme_thing.a[0]', "acme_net.b", "acme_user.c"]);
});
