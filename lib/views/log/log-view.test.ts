import { expect, test } from "vitest";
import { log, times } from "../../testing/drawn-log";
import { openTexts } from "../../testing/open";
import { finish } from "../../testing/views";
import { filterScope, logFacets } from "./log-scope";
import { LogView } from "./log-view";

const ALL = { hiddenLevels: [], hideCore: false, provider: "", resource: "", phase: "" };
const RUN = log`
  [INFO] Terraform version: 1.9.0
  [INFO] backend/local: starting Apply operation
  [DEBUG] Starting graph walk: walkPlan
  acme_thing.a: Refreshing state... [id=thing-17]
  > GET /things/thing-17
  < 200 {"id":"thing-17"}
  acme_thing.ab: Refreshing state... [id=thing-18]
  [WARN] core has doubts:
    reason="on a line of its own"
  [DEBUG] Starting graph walk: walkApply
  P [ERROR] it broke
`;

async function open(text, blockBytes = 200) {
  const session = await openTexts([text], { unredacted: true, blockBytes });
  const report = await session.analyse();
  return { report, view: new LogView(session.sources[0], async (filter) => filterScope(report, 0, filter)) };
}

async function rowsOf(view, change, search = null) {
  const filter = { ...ALL, ...change };
  finish(await view.filtered(filter));
  return view.rows(filter, search, 0, 99);
}

const { view, report } = await open(RUN);
const linesOf = async (change) => (await rowsOf(view, change)).map(({ line }) => line);
const search = (text, regex = false) => ({ text, regex, matchCase: false });

test("each line has its record's level, with a filter or without", async () => {
  const levels = ["info", "info", "debug", "output", "debug", "debug", "output", "warn", "warn", "debug", "error"];
  expect((await rowsOf(view, {})).map(({ level }) => level)).toEqual(levels);
  expect((await rowsOf(view, { hiddenLevels: ["trace"] })).map(({ level }) => level)).toEqual(levels);
});

test("lines are filtered by level, provider and phase", async () => {
  expect(await linesOf({ hiddenLevels: ["debug", "info", "output"] })).toEqual([8, 9, 11]);
  expect(await linesOf({ provider: "acme" })).toEqual([5, 6, 11]);
  expect(await linesOf({ phase: "apply" })).toEqual([10, 11]);
  expect(await linesOf({ phase: "apply", provider: "acme" })).toEqual([11]);
  expect(logFacets(report).provider.values).toEqual([{ value: "acme" }]);
});

test("hiding core's chatter keeps its warnings and what it printed", async () => {
  expect(await linesOf({ hideCore: true })).toEqual([4, 5, 6, 7, 8, 9, 11]);
});

test("a resource has its calls and the lines that name it, but not those of a longer name", async () => {
  expect(await linesOf({ resource: "acme_thing.a" })).toEqual([4, 5, 6]);
  expect(await linesOf({ resource: "THING.A" })).toEqual([4, 5, 6, 7]);
});

test("a hidden line leads to the next that is shown", async () => {
  const filter = { ...ALL, provider: "acme" };
  finish(await view.filtered(filter));
  expect(await view.rowOf(filter, 6)).toEqual({ row: 1, hidden: false });
  expect(await view.rowOf(filter, 8)).toEqual({ row: 2, hidden: true });
});

test("a search goes through every block, and steps round its ends", async () => {
  const { view } = await open(times(500, (index) => `line ${index + 1}\r`));
  const found = finish(view.search(search("99$", true)));
  expect(view.hits(search("99$", true), 0, 9).map(({ line }) => line)).toEqual([99, 199, 299, 399, 499]);
  expect([found.next(99, 1), found.next(499, 1), found.next(99, -1), found.rowOf(299), found.rowOf(300)]).toEqual([
    199,
    99,
    499,
    2,
    null,
  ]);
});

test("colour codes are neither shown nor in a search's way", async () => {
  const { view } = await open("\x1b[1mPlan:\x1b[0m 1 to add\n");
  expect(finish(view.search(search("plan: 1"))).lines.length).toBe(1);
  expect(await rowsOf(view, {}, search("plan: 1"))).toMatchObject([
    { text: "Plan: 1 to add", marks: [{ from: 0, to: 7 }] },
  ]);
});

test("a huge line is cut in its row, and opens at its match", async () => {
  const { view } = await open(`${"word ".repeat(400_000)}needle and more\n`, 64_000);
  const [row] = await rowsOf(view, {});
  expect([row.text.length, row.moreChars]).toEqual([1001, 1_999_015]);
  finish(view.search(search("needle")));
  expect(view.hits(search("needle"), 0, 1)[0].text).toMatch(/^….*needle and more$/);
  expect(view.linePage(1, null, search("needle"))).toMatchObject({ page: 200, marks: [{ from: 0, to: 6 }] });
});

test("a line's head is its date, level and logger, with the provider's own", async () => {
  const outer = "2024-03-04T09:10:00.000Z [INFO]  provider.terraform-provider-acme_v1.2.3: ";
  const lines = await open(`${outer}2024/03/04 09:10:00 [DEBUG] Reading\n[not] a head\n`);
  expect((await rowsOf(lines.view, {})).map(({ text, head }) => text.slice(head))).toEqual(["Reading", "[not] a head"]);
});
