import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inputTexts, loadCase } from "../../../corpus/cases";
import { timelineOfRun } from "../../engine/timelines";
import { log, loggedApply, times, tolerating } from "../../testing/drawn-log";
import { openTexts } from "../../testing/open";
import { longestChain } from "./chain";
import { describeTime } from "./describe";

async function timelineIn(...texts: string[]) {
  return timelineOfRun(await (await openTexts(texts, { unredacted: true })).analyse(), 0);
}

const apply = (...lines: string[]) => timelineIn(log`${loggedApply("", "Create", ...lines)}`);
const lane = (timeline, name = "acme_thing.a") => timeline.lanes.find((it) => it.name === name);
const kinds = ({ spans }) => spans.map(({ kind }) => kind);

const BINARY = "p/terraform-provider-acme_v1.2.3";
const START = `[DEBUG] provider: starting plugin: path=${BINARY} args=["${BINARY}"]`;
const READY = "P [DEBUG] plugin address: address=/tmp/plugin1 network=unix";

describe("where the time goes", () => {
  test("to a provider that starts slowly, and is slow to give its schema", async () => {
    const timeline = await timelineIn(log`
      [INFO] Terraform version: 1.9.8
      after 1s
      ${START}
      after 2s
      ${READY}
      after 6s
      [INFO] provider: plugin process exited: plugin=${BINARY} id=7
      [DEBUG] Starting graph walk: walkPlan
      > GET /things/7
      < 200 {}`);
    expect(lane(timeline, "acme").spans).toMatchObject([
      { kind: "start", start: 1020, end: 3040 },
      { kind: "schema", start: 3040, end: 9060 },
    ]);
    expect(timeline.phases.map(({ name }) => name)).toEqual(["start-up", "plan"]);
    expect(describeTime(timeline)).toMatch(
      /8\.0 s \(88%\) went to starting providers.*provider acme.*only after 9\.1 s/,
    );
  });

  test("to the pauses before retries", async () => {
    const attempt = (status) => `> POST /things {"name":"a"}\n< ${status} {}`;
    const timeline = await apply(attempt(429), "after 4s", attempt(429), "after 8s", attempt(201));
    expect(kinds(lane(timeline))).toEqual(["step", "call", "retry", "call", "retry", "call"]);
    expect(timeline.spent).toMatchObject({ calls: 60, retries: 12_040, polls: 0 });
  });

  test("to the pauses between polls", async () => {
    const poll = (at) => `after 5s\n> GET /things/7\n< 200 {"id":7,"status":"${at < 3 ? "pending" : "ready"}"}`;
    const timeline = await apply('> POST /things {"name":"a"}', '< 202 {"id":7}', times(4, poll));
    expect(timeline.spent).toMatchObject({ retries: 0, polls: 15_060 });
    expect(describeTime(timeline)).toContain("pauses between polls, mostly for acme_thing.a");
  });

  test("to a call that hangs until the log breaks off", async () => {
    const timeline = await timelineIn(log`
      [INFO] Terraform version: 1.9.8
      > GET /me
      < 200 {}
      > GET /things/7
      after 30s
      P [DEBUG] still here`);
    expect(timeline.spent.calls).toBe(30_040);
  });

  test("not to a call whose provider logs no answers", async () => {
    const timeline = await timelineIn(log`
      [INFO] Terraform version: 1.9.8
      > GET /things/7
      after 30s
      P [DEBUG] still here`);
    expect(timeline.spent.calls).toBe(0);
  });

  test("calls that overlap count once", async () => {
    const timeline = await timelineIn(log`
      a> GET /things/1
      b> GET /things/2
      after 3s
      a< 200 {}
      b< 200 {}`);
    expect(timeline.spent.calls).toBe(3060);
  });
});

describe("a write without logged calls", () => {
  test.each([
    ["the console's word", "acme_thing.a: Creation complete after 9s [id=7]", 9000],
    ["its error", '[ERROR] vertex "acme_thing.a" error: no room', 9020],
    ["a remark on its result", tolerating('.name: was cty.StringVal("A"), but now cty.StringVal("a")'), 9020],
  ])("is timed by %s", async (_, end, took) => {
    expect(lane(await apply("after 9s", end, "after 2s")).busy).toBe(took);
  });

  test("has no time if nothing tells of its end", async () => {
    const { busy, spans } = lane(await apply("after 9s"));
    expect(busy).toBeUndefined();
    expect(spans).toMatchObject([{ untimed: true, place: { lines: [6, 6] } }]);
  });
});

test("output without timestamps has no timeline", async () => {
  expect(await timelineIn("acme_thing.a: Creating...\nacme_thing.a: Creation complete after 9s\n")).toBeUndefined();
});

test.each(["rec-aws-apply", "rec-aws-json", "rec-aws-trace", "rec-google-wait-timeout", "rec-terragrunt"])(
  "%s: the shares add up to the run, and everything lies within it",
  async (name) => {
    const { duration, spent, lanes, phases } = await timelineIn(...inputTexts(loadCase(name)));
    expect(Object.values(spent).reduce((sum, share) => sum + share)).toBe(duration);
    for (const { start, end } of [...phases, ...lanes.flatMap(({ spans }) => spans)]) {
      expect([0, start, end, duration]).toEqual([0, start, end, duration].sort((a, b) => a - b));
    }
  },
);

test("no other sequence fills more time than the longest chain", () => {
  const interval = fc.tuple(fc.nat(20), fc.nat(8)).map(([start, length]) => ({ start, end: start + length }));
  const most = (items, from = 0) =>
    Math.max(
      0,
      ...items.flatMap(({ start, end }) => (start >= from && end > start ? end - start + most(items, end) : [])),
    );
  fc.assert(
    fc.property(fc.array(interval, { maxLength: 8 }), (items) => {
      const chain = longestChain(items);
      expect(chain.every(({ start }, at) => at === 0 || start >= chain[at - 1].end)).toBe(true);
      expect(chain.reduce((sum, { start, end }) => sum + end - start, 0)).toBe(most(items));
    }),
    { seed: 1 },
  );
});
