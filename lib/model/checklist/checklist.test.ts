import { describe, expect, it } from "vitest";
import { log, printedError } from "../../testing/drawn-log";
import { printed, received, sent } from "../../testing/http";
import { pictureOf } from "../../testing/picture";
import { sliceHeading } from "../progress/slice-marks";
import { overviewOf } from "../run/overview";

const overview = (text) => overviewOf(pictureOf(text));
const item = (text, id) => overview(text).checklist.find((it) => it.id === id);
const by = (provider, text) => text.replaceAll("provider-acme", `provider-${provider}`);
const call = (answer, status = 200) => `${sent("GET /things")}\n${received(status, answer)}\n`;

const START = log`
  [INFO] OpenTofu version: 1.8.5
  [INFO] CLI command args: []string{"apply"}
  [DEBUG] Starting graph walk: walkApply
  P [DEBUG] working`;
const END = log`[DEBUG] provider: plugin exited`;

describe("the log", () => {
  it("is whole, or cut at either end", () => {
    expect(item(START + END, "log").state).toBe("present");
    expect(item(START, "log")).toMatchObject({ state: "partial", detail: expect.stringContaining("its end") });
    expect(item(END, "log").detail).toContain("its version line");
  });

  it("is asked for if it has no DEBUG lines", () => {
    const [notice] = overview(log`[INFO] Terraform version: 1.9.8`).notices;
    expect(notice).toMatchObject({ id: "no-debug", command: expect.stringContaining("TF_LOG=DEBUG terraform plan") });
    expect(overview(START).notices).toEqual([]);
    expect(overview("Dear diary").notices).toMatchObject([{ id: "nothing-found" }]);
  });

  it.each([
    [
      "linked-log",
      `${printedError("no")}\n\nDebug output: https://paste.example/a1\n`,
      "https://paste.example/a1 (line",
    ],
    ["unread-debug", "ten past 9 [DEBUG] provider: working\n", "could not be read"],
  ])("is not asked for where it exists: %s", (id, text, words) => {
    const { notices, checklist } = overview(text);
    expect(notices).toMatchObject([{ id, message: expect.stringContaining(words) }]);
    expect(JSON.stringify([notices, checklist])).not.toContain("TF_LOG=DEBUG");
  });
});

describe("the calls", () => {
  it.each([
    ["openstack", "OS_DEBUG=1"],
    ["linode", "TF_LOG_PROVIDER_LINODE_REQUESTS=DEBUG"],
    ["alicloud", "DEBUG=terraform"],
  ])("of %s need its own switch", (provider, variable) => {
    expect(item(by(provider, START), "traffic")).toMatchObject({
      state: "missing",
      command: `TF_LOG=DEBUG ${variable} tofu apply -no-color 2>&1 | tee debug.log`,
    });
  });

  it("of an unknown provider may be at TRACE, and those of one that logs none are not asked for", () => {
    expect(item(START, "traffic").command).toContain("TF_LOG=TRACE");
    expect(item(by("helm", START), "traffic")).not.toHaveProperty("command");
  });

  it("are present only if every body is whole", () => {
    const whole = START + call("{}").repeat(30) + call("", 204);
    expect(item(whole, "traffic").state).toBe("present");
    expect(item(whole + call('{"a":[1,') + call("REDACTED").repeat(2), "traffic")).toMatchObject({
      state: "partial",
      detail: "Of acme's calls, 1 body is cut and 2 bodies are masked.",
    });
    expect(item(START + printed("Calling GET /a", "Response code: 200"), "traffic").detail).toContain("is not logged");
  });

  it("of a pasted dump are judged too", () => {
    const dump = 'GET /a HTTP/1.1\nHost: h.example\n\nHTTP/1.1 200 OK\nEtag: 1\n\n{"a":[1,\n';
    expect(item(dump, "traffic").detail).toBe("1 body is cut.");
  });

  it("come with the switch that makes their bodies whole", () => {
    const { detail, command } = item(by("databricks", START + call('["a","... (3 additional elements)"]')), "traffic");
    expect(detail).toContain("1 body is shortened");
    expect(command).toContain("DATABRICKS_DEBUG_TRUNCATE_BYTES=250000");
  });

  it("of other providers are not missed in a slice", () => {
    const text = START + by("other", log`P [DEBUG] working`) + call("{}");
    expect(item(text, "traffic").detail).toContain("other logged no calls");
    expect(item(`${sliceHeading(5, 90)}\n${text}`, "traffic").state).toBe("present");
  });
});

describe("the advice", () => {
  const commands = (text) => overview(text).checklist.flatMap(({ command }) => command ?? []);

  it("fits terraform test", () => {
    expect(commands('main.tftest.hcl... in progress\n  run "a"... fail\n')).toEqual([
      "terraform version",
      "TF_LOG=DEBUG terraform test -no-color -verbose 2>&1 | tee debug.log",
      "TF_LOG=DEBUG terraform test -no-color -verbose 2>&1 | tee debug.log",
      "terraform test -verbose -no-color > plan.txt",
    ]);
  });

  it("fits go test, and names the test that failed", () => {
    const all = commands("--- PASS: TestAccA (1.00s)\n--- FAIL: TestAccB/x';y (2.00s)\n");
    expect(all).toContain("TF_LOG=DEBUG TF_ACC=1 go test ./... -v -run '^TestAccB$' 2>&1 | tee debug.log");
    expect(all.join()).not.toMatch(/terraform (?:plan|apply)/);
  });

  it("is show -json for a plan without values", () => {
    const change = { resource: { addr: "acme_thing.a" }, action: "update" };
    const event = { "@level": "info", "@message": "Plan", "@module": "terraform.ui", change, type: "planned_change" };
    expect(item(JSON.stringify(event), "plan")).toMatchObject({
      state: "partial",
      command: expect.stringContaining("show -json"),
    });
    expect(overview(JSON.stringify(event)).has).toMatchObject({ plan: true, planValues: false });
  });
});
