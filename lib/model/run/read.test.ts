import { describe, expect, it } from "vitest";
import { runToEnd } from "../../base/steps";
import { textSource } from "../../source/text";
import { asUnredacted } from "../../source/unredacted";
import { log, printedError } from "../../testing/drawn-log";
import { pictureOf } from "../../testing/picture";
import { readPicture } from "./read";

const opening = (command) => `[INFO] Terraform version: 1.9.8\n[INFO] CLI command args: []string{"${command}"}`;
const PLAN = `Terraform will perform the following actions:

  # acme_thing.a will be created
  + resource "acme_thing" "a" {
      + name = "web"
    }

Plan: 1 to add, 0 to change, 0 to destroy.`;
const APPLY_LOG = log`
  ${opening("apply")}
  [DEBUG] Starting graph walk: walkPlan
  [DEBUG] Starting graph walk: walkApply
  [DEBUG] acme_thing.a: applying the planned Create change
  > POST /things {}
  < 201 {"id":"t-81"}
  [DEBUG] provider: plugin exited`;
const outline = ({ runs }) => runs.map(({ command, outcome }) => `${command} ${outcome}`);
const steps = (picture) => picture.steps.map(({ address, kind, id, outcome }) => [address, kind, id, outcome]);

describe("runs", () => {
  it("start at each version line, and each has its own exchanges", () => {
    const picture = pictureOf(APPLY_LOG + APPLY_LOG);
    expect(outline(picture)).toEqual(["apply succeeded", "apply succeeded"]);
    expect(picture.exchanges.map(({ run }) => run)).toEqual([0, 1]);
    expect(picture.runs[1].phases.map(({ name }) => name)).toEqual(["plan", "apply"]);
  });

  it("start at each prompt of a pasted session", () => {
    const text = `$ terraform apply\n${PLAN}\nApply complete! Resources: 1 added.\nme@box:~/x$ tofu plan\n${PLAN}`;
    expect(outline(pictureOf(text))).toEqual(["apply succeeded", "plan succeeded"]);
  });

  it("do not start again where a shell echoes the command late", () => {
    expect(pictureOf(`${log`[INFO] Terraform version: 1.9.8`}+ terraform plan *> plan.log`).runs).toHaveLength(1);
  });

  it("are kept apart by Terragrunt's unit", () => {
    const line = (unit, text) => `09:10:11.123 STDOUT [${unit}] tofu: ${text}\n`;
    const text =
      line("net", "acme_net.a: Creating...") +
      line("app", "acme_app.a: Creating...") +
      line("net", "Apply complete! Resources: 1 added.");
    expect(pictureOf(text).runs.map(({ unit, outcome }) => [unit, outcome])).toEqual([
      ["net", "succeeded"],
      ["app", "unknown"],
    ]);
  });

  it("take in the output that is given beside their log", () => {
    const picture = pictureOf(
      APPLY_LOG,
      `${PLAN}\nacme_thing.a: Creating...\nacme_thing.a: Creation complete after 1s [id=t-81]`,
    );
    expect(picture.runs).toHaveLength(1);
    expect(picture.runs[0].plans).toHaveLength(1);
    expect(picture.steps).toMatchObject([{ id: "t-81", outcome: "completed", place: { input: 0 } }]);
  });

  it("take in the output that is pasted before or after their log", () => {
    const output = `${PLAN}\nacme_thing.a: Creating...\nacme_thing.a: Creation complete after 1s [id=t-81]\n`;
    for (const text of [APPLY_LOG + output, output + APPLY_LOG]) {
      const { runs, steps } = pictureOf(text);
      expect(runs.map(({ plans, exchanges }) => [plans.length, exchanges.length])).toEqual([[1, 1]]);
      expect(steps).toMatchObject([{ id: "t-81", outcome: "completed" }]);
    }
  });

  it("leave a later plan beside an apply's log as a run of its own", () => {
    expect(outline(pictureOf(APPLY_LOG, `$ terraform plan\n${PLAN}`))).toEqual(["apply succeeded", "plan succeeded"]);
  });

  it("share out the output of a saved plan and its apply between their two logs", () => {
    const output = `${PLAN}\nSaved the plan to: p\nacme_thing.a: Creating...\nApply complete!\n`;
    const { runs } = pictureOf(log`${opening("plan")}` + APPLY_LOG, output);
    expect(runs.map(({ command, plans, outcome }) => [command, plans.length, outcome])).toEqual([
      ["plan", 1, "succeeded"],
      ["apply", 0, "succeeded"],
    ]);
  });

  it("number the exchanges of all inputs through", () => {
    expect(pictureOf(APPLY_LOG, APPLY_LOG).exchanges.map(({ index }) => index)).toEqual([0, 1]);
  });

  it("are read from the given ranges alone", () => {
    const source = asUnredacted(textSource(APPLY_LOG + APPLY_LOG));
    const picture = runToEnd(readPicture([source], { read: [{ input: 0, lines: [9, 16] }] }));
    expect(picture.runs.map(({ place }) => place.lines)).toEqual([[9, 16]]);
  });
});

describe("steps", () => {
  it("have their address, id and outcome, in old and new spelling", () => {
    const picture = pictureOf(log`
      module.m["a: b"].acme_thing.a[0]: Refreshing state... [id=t-1]
      acme_thing.old.1: Modifying... (ID: t-2)
      acme_thing.b: Destroying... [id=a-very-long-id]
      acme_thing.b: Still destroying... [id=a-ve...g-id, 10s elapsed]
      acme_thing.old.1: Modifications complete after 1s (ID: t-2)
      ${printedError("no", "acme_thing.b")}`);
    expect(steps(picture)).toEqual([
      ['module.m["a: b"].acme_thing.a[0]', "refresh", "t-1", "completed"],
      ["acme_thing.old.1", "update", "t-2", "completed"],
      ["acme_thing.b", "delete", "a-very-long-id", "failed"],
    ]);
  });

  it("start where the graph of 0.11 enters them, if the console's line is torn", () => {
    const { steps } = pictureOf(log`
    [TRACE] [walkApply] Entering eval tree: acme_thing.a
    [TRACE] root: eval: *terraacme_thing.a: Creating...
    acme_thing.a: Creation complete after 1s (ID: t-81)`);
    expect(steps).toMatchObject([{ kind: "create", place: { lines: [1, 3] } }]);
  });

  it("come from the events of -json, with their diagnostics", () => {
    const event = (type, rest) =>
      JSON.stringify({ "@level": "info", "@message": "m", "@module": "terraform.ui", type, ...rest });
    const hook = { resource: { addr: "acme_thing.a" }, action: "create" };
    const diagnostic = { severity: "error", summary: "no", detail: "why", address: "acme_thing.a" };
    const events = [
      event("version", { terraform: "1.9.8" }),
      event("apply_start", { hook }),
      event("apply_errored", { hook }),
      event("diagnostic", { diagnostic }),
    ];
    const picture = pictureOf(events.join("\n"));
    expect(picture.tool).toEqual({ name: "terraform", version: "1.9.8" });
    expect(steps(picture)).toEqual([["acme_thing.a", "create", undefined, "failed"]]);
    expect(picture.diagnostics).toMatchObject([diagnostic]);
  });
});

describe("diagnostics", () => {
  const errors = (text) =>
    pictureOf(text).diagnostics.map(({ address, summary, detail }) => [address, summary, detail]);

  it("are one, though provider, graph and console each tell of them", () => {
    const { diagnostics } = pictureOf(log`
      P [ERROR] Response contains error diagnostic: diagnostic_summary="no luck" diagnostic_detail="why" tf_req_id=r1
      [ERROR] vertex "acme_thing.a[\"k\"]" error: no luck
      [ERROR] vertex "acme_thing.a (expand)" error: no luck
      ${printedError("no luck", 'acme_thing.a["k"]', "why")}`);
    expect(diagnostics).toMatchObject([{ address: 'acme_thing.a["k"]', rpcId: "r1", detail: "why" }]);
    expect(diagnostics[0].places).toHaveLength(3);
  });

  it("stay apart for two resources with the same words", () => {
    expect(errors(`${printedError("no", "acme_thing.a")}\n${printedError("no", "acme_thing.b")}`)).toHaveLength(2);
  });

  it("lose their wrapping, and keep an error that they quote", () => {
    const text = printedError("no", "acme_thing.a", "the thing could\nnot be made\n\nError: status 400");
    expect(errors(text)).toEqual([["acme_thing.a", "no", "the thing could not be made\n\nError: status 400"]]);
  });

  it("find their instance by the quoted source before 0.15", () => {
    const text =
      'module.m.acme_thing.a[1]: Creating...\n\nError: no\n\n  on main.tf line 1, in resource "acme_thing" "a":\n   1: resource "acme_thing" "a" {\n';
    expect(errors(text)).toEqual([["module.m.acme_thing.a[1]", "no", ""]]);
  });

  it("are taken out of the list that 0.11 prints", () => {
    const text =
      "Error: Error applying plan:\n\n1 error(s) occurred:\n\n* acme_thing.a: 1 error(s) occurred:\n\n* acme_thing.a: no luck\n\nTerraform does not automatically rollback.\n";
    expect(errors(text)).toEqual([["acme_thing.a", "no luck", ""]]);
  });

  it("are read from an acceptance test, but not from a script in a plan", () => {
    const indented = "        Error: no luck\n\n          with acme_thing.a,\n";
    expect(
      errors(`=== RUN   TestAcc\n    a_test.go:2: Step 1/1 error: exit status 1\n\n${indented}--- FAIL: TestAcc (1s)`),
    ).toEqual([["acme_thing.a", "no luck", ""]]);
    expect(errors(`      + script = <<-EOT\n${indented}`)).toEqual([]);
  });
});
