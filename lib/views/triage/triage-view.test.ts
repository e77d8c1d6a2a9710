import { expect, test } from "vitest";
import { inputTexts, loadCase } from "../../../corpus/cases";
import { log, printedError, times } from "../../testing/drawn-log";
import { viewsOf } from "../../testing/views";
import { listFindings } from "../report/finding-list";
import { messageExcerpt } from "./evidence/message-excerpt";
import { summaryOf } from "./summary";

const ANY = { text: "", severity: "", fault: "" };
const ofCase = (name, options) => viewsOf(inputTexts(loadCase(name)), options);
const plan = (...changes) => `Terraform will perform the following actions:\n\n${changes.join("\n")}`;
const update = (name, ...lines) => `  # acme_thing.${name} will be updated in-place
  ~ resource "acme_thing" "${name}" {
${lines.map((line) => `      ${line}`).join("\n")}
    }
`;
const marked = ({ text, marks }) => marks.map(({ from, to }) => text.slice(from, to));
const rowWith = ({ diff }, text) => diff.rows.find((row) => row.text.includes(text));

const tunnel = await ofCase("made-cloudflare-tunnel-route");

test("with nothing chosen, the gravest story shows with its resource, attribute and call", async () => {
  const focus = await tunnel.triage.focus({});
  expect(focus.story.findings.map(({ rule }) => rule)).toEqual([
    "get-with-body",
    "filter-ignored",
    "wrong-object-read",
  ]);
  expect(focus.subject).toMatchObject({ address: "cloudflare_tunnel_route.warehouse", action: "replace" });
  expect(focus.trail.attribute).toBe("network");
  expect(rowWith(focus, "tunnel_id")).toMatchObject({ falseBecause: "misread", pins: [{ rule: "wrong-object-read" }] });
  expect(rowWith(focus, "comment")).toMatchObject({ falseBecause: undefined, pins: [] });

  const [call] = focus.calls.calls;
  const { excerpt } = messageExcerpt(tunnel.messages, { exchange: call.index, side: "response" }, call.marks.response);
  expect(call.startsOpen).toBe(true);
  expect(excerpt.rows.find(({ key }) => key === 0).labels[0].label).toContain("soft-deleted");
});

test("choosing a line moves the trail and its mark to that attribute", async () => {
  const { row } = rowWith(await tunnel.triage.focus({}), "tunnel_id");
  const { trail, calls } = await tunnel.triage.focus({ row });
  expect(trail.attribute).toBe("tunnel_id");
  expect(calls.calls[0].marks.response.find(({ kind }) => kind === "trail").field.at(-1)).toBe("tunnel_id");
});

test("indices left over from another log count as nothing chosen", async () => {
  const stale = await tunnel.triage.focus({ finding: 99, resource: 99, entry: 99, row: 99 });
  expect(stale).toMatchObject({ finding: 0, resource: 0, entry: 0, trail: { attribute: "network" } });
});

test("findings are filtered, and a symptom is indented only under its own story", () => {
  const listed = (change) =>
    listFindings(tunnel.report.findings, { ...ANY, ...change }, 9).items.map((it) => [it.rule, it.follows]);
  expect(listed({ severity: "error" })).toEqual([
    ["get-with-body", false],
    ["wrong-object-read", true],
  ]);
  expect(listed({ text: "WRONG-object" })).toEqual([["wrong-object-read", false]]);
  expect(listed({ fault: "environment" })).toEqual([]);
});

test("a field that a write cleared is listed under the plan that did not mention it", async () => {
  const { triage, report } = await ofCase("made-fastly-activation");
  const focus = await triage.focus({ finding: report.findings.findIndex(({ rule }) => rule === "unplanned-change") });
  const unplanned = focus.diff.rows.filter(({ role }) => role === "unplanned");
  expect(unplanned).toMatchObject([{ row: focus.diff.chosenRow, pins: [{ rule: "unplanned-change" }] }]);
  expect(unplanned[0].text).toMatch(/mutual_authentication = .* -> null$/);
});

test("a log that is analysed in parts links a trail to the calls of its own run", async () => {
  const [text] = inputTexts(loadCase("made-fastly-activation"));
  const { triage, report } = await viewsOf(text.repeat(3), { blockBytes: 2000, segmentBytes: 8000, partBytes: 20_000 });
  const { trail } = await triage.focus({ entry: 2 });
  const { message, place } = trail.stops.find(({ kind }) => kind === "sent");
  expect(message.exchange).toBeGreaterThanOrEqual((report.exchanges.length * 2) / 3);
  expect(report.exchanges[message.exchange]).toMatchObject({ method: "PATCH", request: { place } });
});

test("false diffs are told from real ones, and can be listed apart", async () => {
  const spelling = '~ target = "db.acme.dev." -> "db.acme.dev"';
  const size = "~ size   = 1 -> 2";
  const { triage } = await viewsOf(plan(update("a", spelling), update("b", spelling, size), update("c", size)));
  const listed = (show) =>
    triage.rows({ text: "", show }, 0, 9).map(({ address, diffKind }) => `${address} ${diffKind}`);
  expect(await triage.judge()).toEqual({ false: 1, mixed: 1, real: 1 });
  expect(listed("false")).toEqual(["acme_thing.a false", "acme_thing.b mixed"]);
  expect(listed("real")).toEqual(["acme_thing.b mixed", "acme_thing.c real"]);
  expect(triage.list({ text: "THING.C", show: "all" }, 2)).toMatchObject({ count: 1, total: 3, row: 0 });
});

test("changed words are marked in a value, and between the elements of a list that resemble each other", async () => {
  const list = [
    "~ paths = [",
    '    - "/common/audit/old",',
    '    - "zebra",',
    '      "kept",',
    '    + "quite else",',
    '    + "/common/audit/new",',
    "  ]",
  ];
  const { triage } = await viewsOf(
    plan(update("a", '~ cidr = "10.1.0.0/24" -> "10.2.0.0/24"', '~ id = "x" -> (known after apply)', ...list)),
  );
  const { diff } = await triage.focus({});
  expect(diff.rows.map(marked).filter((marks) => marks.length > 0)).toEqual([["1", "2"], ["old"], ["new"]]);
});

test("a diff of thousands of lines comes a page at a time", async () => {
  const { triage } = await viewsOf(plan(update("a", ...times(2000, (index) => `~ a${index} = 1 -> 2`).split("\n"))));
  const { diff, trail } = await triage.focus({ row: 1502 });
  expect([diff.total, diff.rows.length, diff.rows[0].row, trail.attribute]).toEqual([2003, 300, 1500, "a1500"]);
});

test("an error that no rule explains leads the screen, and what could not be checked is named", async () => {
  const { triage, report } = await viewsOf(log`${printedError("Odd thing", undefined, "It is not expected here.")}`);
  const { story, cause } = await triage.focus({});
  expect(story).toBeUndefined();
  expect(cause).toMatchObject({ summary: "Odd thing", detail: "It is not expected here." });
  expect(summaryOf(report).unchecked.map(({ reason }) => reason)).toContain("no plan");
});

test("of attempts that fared alike only the first is open, and a stack trace is quoted without its heads", async () => {
  const { calls } = await (await ofCase("rec-gitlab-rate-limited")).triage.focus({});
  expect(calls.calls.map(({ startsOpen }) => startsOpen)).toEqual([true, false, false, false, false, false]);
  const { quotes } = await (await ofCase("rec-provider-crash")).triage.focus({});
  expect(quotes[0].text).toMatch(/^SIGABRT/);
});

test("what the API answers for a value that was left to it is not shown as a surprise", async () => {
  const { triage } = await ofCase("rec-github-healthy");
  const { trail } = await triage.focus({ row: rowWith(await triage.focus({}), "created_at").row });
  expect(trail.stops.at(-1)).toMatchObject({ kind: "reread", agrees: undefined });
});
