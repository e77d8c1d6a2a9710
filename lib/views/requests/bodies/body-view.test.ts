import { expect, test } from "vitest";
import { bodyOf } from "../../../testing/views";
import { BodyView } from "./body-view";

const OPEN = { from: 99, toggled: [] };
const view = (value) => new BodyView(bodyOf(typeof value === "string" ? value : JSON.stringify(value)));
const mark = (...field) => ({ field, label: "here", kind: "evidence" });
const drawn = (rows) =>
  rows.map((row) =>
    "skipped" in row ? `(${row.skipped})` : `${" ".repeat(row.depth)}${row.key}${row.marked ? "*" : ""}`,
  );

const nested = view({ list: [{ id: 1 }, { id: 2 }], next: null });

test("a tree is laid out in reading order, with a mark on its node and all under it", () => {
  const rows = nested.rows(OPEN, [mark("list", 1)], 0, 99);
  expect(drawn(rows)).toEqual(["list", " 0", "  id", " 1*", "  id*", "next"]);
  expect(rows.map(({ labels }) => labels.length)).toEqual([0, 0, 0, 1, 0, 0]);
  expect(nested.shape(OPEN, [mark("list", 1)])).toEqual({ count: 6, markedRow: 3 });
});

test("nodes fold one by one, or all at once", () => {
  expect(drawn(nested.rows({ from: 99, toggled: [1] }, [], 0, 99))).toEqual(["list", " 0", " 1", "  id", "next"]);
  expect(drawn(nested.rows({ from: 0, toggled: [0] }, [], 0, 99))).toEqual(["list", " 0", " 1", "next"]);
  expect(nested.parentRow({ from: 99, toggled: [1] }, 3)).toBe(2);
});

test("large numbers stay exact, and any key is an ordinary key", () => {
  const rows = view('{"__proto__":12345678901234567890}').rows(OPEN, [mark("__proto__")], 0, 9);
  expect(rows).toMatchObject([{ key: "__proto__", text: "12345678901234567890", marked: "evidence" }]);
});

test("a path into JSON inside a string marks the string, and a path to nowhere marks nothing", () => {
  const body = view({ policy: '{"a":1}', tags: {} });
  expect(drawn(body.rows(OPEN, [mark("policy", "a"), mark("tags", "b")], 0, 9))).toEqual(["policy*", "tags"]);
});

test("an excerpt of a long list shows the marked item under its parents, and counts the rest", () => {
  const body = view({ items: Array.from({ length: 1000 }, (_, id) => ({ id })) });
  const rows = drawn(body.excerpt([mark("items", 500)]).rows);
  expect(rows).toEqual(["items", "(998)", " 499", "  id", " 500*", "  id*", " 501", "(997)"]);
});

test("a huge value is cut in its row, and can be read in parts", () => {
  const body = view({ blob: `${"x".repeat(2_000_000)}end` });
  expect(body.rows(OPEN, [], 0, 1)[0].text.length).toBeLessThan(1000);
  expect(body.page(0, 9999)).toEqual({ text: "end", page: 200, pages: 201, length: 2_000_003 });
});

test("what is no tree is shown as text", () => {
  const body = view("<html>\x07Sign in");
  expect(body.shape(OPEN, [])).toBeNull();
  expect(body.excerpt([])).toEqual({ text: "<html>␇Sign in" });
});
