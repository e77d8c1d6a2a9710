import { expect, test } from "vitest";
import { timed } from "./progress";

const learning = (done) => ({ phase: "learning", done, total: 100 });

test("the time left follows the pace of the present pass", () => {
  const start = timed(undefined, learning(10), 5000);
  expect(timed(start, learning(40), 8000).secondsLeft).toBe(6);
});

test("there is no estimate at first, or while nothing moves", () => {
  const start = timed(undefined, learning(10), 0);
  expect(timed(start, learning(20), 100).secondsLeft).toBeUndefined();
  expect(timed(start, learning(10), 9000).secondsLeft).toBeUndefined();
});

test("a new phase, or another pass of the same one, starts afresh", () => {
  const late = timed(timed(undefined, learning(0), 0), learning(90), 9000);
  expect(timed(late, learning(5), 10_000).secondsLeft).toBeUndefined();
  expect(timed(late, { ...learning(95), phase: "analysing" }, 10_000).secondsLeft).toBeUndefined();
});
