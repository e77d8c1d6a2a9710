import { expect, test } from "vitest";
import { compareOutcomes } from "./compare";

const CLEAN = { changes: [], errors: [], crashes: [] };
const changing = (before, after, action = "update") => ({
  ...CLEAN,
  changes: [{ address: "widget_pool.a", action, attributes: [{ name: "zones", before, after }] }],
});
const failing = (summary) => ({ ...CLEAN, errors: [{ summary, detail: "" }] });

test.each([
  ["a set in another order", changing(["a", "b"], ["c"]), changing(["b", "a"], ["c"])],
  ["JSON with other spacing", changing('{"a":1,"b":2}', "x"), changing('{ "b": 2, "a": 1 }', "x")],
  [
    "an error at another port",
    failing("GET http://127.0.0.1:81/x: 403 denied"),
    failing("GET http://127.0.0.1:92/x: 403 denied"),
  ],
  [
    "a crash with other errors",
    { ...failing("cancelled"), crashes: ["panic: nil map"] },
    { ...CLEAN, crashes: ["panic: nil map"] },
  ],
])("%s is the reporter's", (_, expected, actual) => {
  expect(compareOutcomes(expected, actual)).toEqual({ reproduced: true, absent: [], extra: [] });
});

test.each([
  ["no change", changing("a", "b"), CLEAN],
  ["another value", changing("a", "b"), changing("c", "b")],
  ["another action", changing("a", "b"), changing("a", "b", "replace")],
  ["the change and an error", changing("a", "b"), { ...changing("a", "b"), errors: failing("denied").errors }],
  ["another status", failing("reading the pool: 403"), failing("reading the pool: 400")],
  ["a change where there was none", CLEAN, changing("a", "b")],
])("%s is not", (_, expected, actual) => {
  expect(compareOutcomes(expected, actual).reproduced).toBe(false);
});
