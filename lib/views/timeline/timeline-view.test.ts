import { expect, test } from "vitest";
import { log, times } from "../../testing/drawn-log";
import { THREE_RUNS } from "../../testing/three-runs";
import { viewsOf } from "../../testing/views";

test("it opens on the slowest run, and another can be chosen", async () => {
  const views = await viewsOf(THREE_RUNS);
  expect(views.timelineOf(null).summary()).toMatchObject({ runs: { length: 3 }, shown: { run: 1 } });
  expect(views.timelineOf(0).summary().shown.run).toBe(0);
  expect(views.timelineOf(99).summary().shown.run).toBe(1);
});

test("calls too close to tell apart are one bar until they are zoomed to, and a failure among them shows", async () => {
  const calls = times(3000, (at) => `> GET /things/${at}\n< ${at === 1500 ? 500 : 200} {}`);
  const view = (await viewsOf(log`${calls}`)).timelineOf(null);
  const bars = (start, end) => view.laneRows(true, { start, end }, 0, 1)[0].bars.own;
  const whole = bars(0, 120_000);
  expect(whole.length).toBeLessThan(410);
  const [failed] = whole.filter(({ kind }) => kind === "failed-call");
  expect(view.spanRows(1, failed.span, failed.span + 1)).toMatchObject([{ call: { index: 1500, status: 500 } }]);
  expect(bars(0, 390)).toHaveLength(10);
});
