import { expect, it } from "vitest";
import { log, printedError } from "../../testing/drawn-log";
import { pictureOf } from "../../testing/picture";
import { mergeOverviews, overviewOf } from "./overview";
import { gapMark, sliceHeading } from "./slice-marks";

const overview = (text) => overviewOf(pictureOf(text));
const item = (text, id) => overview(text).checklist.find((it) => it.id === id);
const notices = (text) => overview(text).notices.map(({ id }) => id);

const START = log`
  [INFO] OpenTofu version: 1.8.5
  [INFO] CLI command args: []string{"apply"}
  [DEBUG] Starting graph walk: walkApply
  after 2s
  P [DEBUG] working`;
const END = log`
  after 3s
  [DEBUG] provider: plugin exited`;

it("tells a whole log from one that is cut at either end", () => {
  expect(item(START + END, "log").state).toBe("present");
  expect(item(START, "log")).toMatchObject({ state: "partial", detail: expect.stringContaining("its end") });
  expect(item(END, "log").detail).toContain("its version line");
});

it("asks for a provider's own debug switch", () => {
  const { state, command } = item(START.replace("provider-acme", "provider-openstack"), "traffic");
  expect([state, command]).toEqual(["missing", "TF_LOG=DEBUG OS_DEBUG=1 tofu apply -no-color 2>&1 | tee debug.log"]);
  expect(item(START, "traffic").command).toContain("TF_LOG=TRACE");
});

it("names a log without DEBUG lines, and says what to run", () => {
  const [notice] = overview(log`[INFO] Terraform version: 1.9.8`).notices;
  expect(notice).toMatchObject({ id: "no-debug", command: expect.stringContaining("TF_LOG=DEBUG terraform plan") });
  expect(notices(START)).toEqual([]);
  expect(notices("Dear diary")).toEqual(["nothing-found"]);
});

it("counts the lines that nothing understands", () => {
  expect(overview(`Dear diary\n\n${printedError("no")}\nbye\n`).linesNotUnderstood).toBe(2);
});

it("knows a slice, and does not take its silence for success", () => {
  const slice = `${sliceHeading(5, 90)}\n${START}${gapMark(85)}\n${END}`;
  expect(overview(slice)).toMatchObject({ slice: true, linesNotUnderstood: 0, outcome: "unknown" });
});

it("adds up the parts of a log", () => {
  const parts = [START + END, `${START}${printedError("no")}\n${END}`];
  expect(mergeOverviews(parts.map(overview))).toEqual(overview(parts.join("")));
  expect(overview(parts.join(""))).toMatchObject({ runs: 2, outcome: "failed", commands: ["apply"] });
});
