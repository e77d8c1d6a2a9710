import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { inputTexts, loadCase } from "../../../corpus/cases";
import { log, printedError } from "../../testing/drawn-log";
import { THREE_RUNS } from "../../testing/three-runs";
import { viewsOf } from "../../testing/views";
import { runItems } from "./run-list";
import { summaryOf } from "./summary";

const ALL = { text: "", show: "all" };
const addresses = (triage) => triage.rows(ALL, 0, 99).map(({ address }) => address);

test("an apply's log file shows its creates, and the values that the API rewrote", async () => {
  const text = gunzipSync(readFileSync(new URL("fixtures/apply-without-plan.log.gz", import.meta.url))).toString();
  const { triage, report } = await viewsOf(text);
  expect(triage.list(ALL, null).applied).toBe("24 creates");
  expect(summaryOf(report).rewritten).toBe(6);

  const rewritten = triage.rows({ text: "", show: "rewritten" }, 0, 99);
  const diffs = await Promise.all(rewritten.map(async ({ index }) => (await triage.focus({ resource: index })).diff));
  expect(diffs.every(({ logged }) => logged)).toBe(true);
  const attributes = diffs.map(({ rows }) => /^ {2}! (\w+) = ".*" -> ".*"$/.exec(rows[0].text)[1]);
  expect(attributes.sort()).toEqual(["color", "color", "color", "description", "description", "description"]);
});

test("each run is listed with its command, outcome, duration and error", async () => {
  const { report } = await viewsOf(THREE_RUNS);
  expect(runItems(report)).toMatchObject([
    { run: 0, name: "apply", outcome: "succeeded", error: undefined },
    { run: 1, name: "apply", outcome: "failed", error: "no room for b", duration: 3120 },
    { run: 2, name: "plan", outcome: "cancelled", error: undefined },
  ]);
});

test("a chosen run has only its own resources, calls and error", async () => {
  const views = await viewsOf(THREE_RUNS);
  expect(addresses(views.triage).sort()).toEqual(["acme_thing.a", "acme_thing.b"]);
  expect(addresses(views.triageOf(0))).toEqual(["acme_thing.a"]);
  expect(await views.triageOf(0).focus({})).toMatchObject({ cause: undefined, calls: { calls: [{ index: 0 }] } });
  expect(views.triageOf(1).diagnosis({})).toMatchObject({
    cause: { heading: "Run 2 (apply) failed", summary: "no room for b" },
    subject: { address: "acme_thing.b", action: "create", outcome: "failed" },
  });
  expect(views.triageOf(99)).toBe(views.triage);
});

test("a log without its plan still lists every resource that it names, and asks for the plan", async () => {
  const { triage, report } = await viewsOf(inputTexts(loadCase("rec-aws-plan-drift"))[0]);
  expect(report.plans).toEqual([]);
  expect(addresses(triage)).toEqual(expect.arrayContaining(["aws_vpc.core", "aws_security_group.office"]));
  expect(report.overview.checklist.find(({ id }) => id === "plan").command).toContain("plan -no-color");
});

test("a failed run is asked for its plan too", async () => {
  const { report } = await viewsOf(THREE_RUNS);
  expect(report.overview.checklist.find(({ id }) => id === "plan")).toMatchObject({ state: "partial" });
});

test("a failed provisioner leads the screen, and is not laid to the provider", async () => {
  const { triage } = await viewsOf(log`
    acme_thing.a: Creating...
    ${printedError("local-exec provisioner error", "acme_thing.a", "Error running command 'false': exit status 1.")}`);
  expect((await triage.focus({})).story.findings).toMatchObject([
    { rule: "provisioner-failed", resource: "acme_thing.a", fault: "unknown" },
  ]);
});
