import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compareFiles } from "../testing/comparisons";
import { log } from "../testing/drawn-log";
import { openTexts } from "../testing/open";
import { textOf } from "../testing/records";
import { BROKEN, WORKING } from "../testing/regression";
import { TENANTS, TENANTS_UPGRADED } from "../testing/tenants";
import { compareExtents, extentOfRun, likeliestPair } from "./comparison";

const redacted = async (inputs) => (await openTexts(inputs)).sources.map(textOf);

describe("a real upgrade", () => {
  const good = [readFileSync(TENANTS.log), readFileSync(TENANTS.console)];
  const bad = [readFileSync(TENANTS_UPGRADED)];

  test.each([
    ["raw", async () => [good, bad]],
    ["redacted apart", async () => [await redacted(good), await redacted(bad)]],
    ["one raw and one redacted", async () => [good, await redacted(bad)]],
  ])("shows the version and the call that was replaced: %s", async (_, inputs) => {
    const [first, second] = await inputs();
    const { differences } = await compareFiles(first, second);
    expect(differences.filter(({ kind }) => kind !== "time")).toMatchObject([
      { change: "added", operation: "ListTagsForResource", count: 3 },
      { change: "removed", operation: "GetBucketTagging", count: 3 },
      { name: "aws", good: "5.100.0", bad: "6.46.0" },
    ]);
    for (const { places } of differences) expect(Math.min(places.good.length, places.bad.length)).toBeGreaterThan(0);
  });

  test("has no difference from itself", async () => {
    expect((await compareFiles(bad, await redacted(bad))).differences).toEqual([]);
  });
});

test("a changed address is seen in raw logs, and taken for a renumbering in redacted ones", async () => {
  const [good, bad] = ["a", "b"].map((user) => log`> PUT /owner {"email":"${user}.vance@heronworks.io"}`);
  expect((await compareFiles([good], [bad])).alike).toBe(false);
  const apart = await compareFiles([(await redacted([bad, good]))[1]], await redacted([bad]));
  expect(apart).toMatchObject({
    alike: true,
    caveats: expect.arrayContaining([expect.stringContaining("redacted apart")]),
  });
});

test("two runs of one file each have their own versions", async () => {
  const session = await openTexts([WORKING + BROKEN]);
  const pair = likeliestPair((await session.analyse()).runs);
  const { differences } = await compareExtents(session, { good: extentOfRun(pair.good), bad: extentOfRun(pair.bad) });
  expect(differences[0]).toMatchObject({ kind: "call", method: "PUT", failsWith: 422 });
  expect(differences).toContainEqual(expect.objectContaining({ name: "acme", good: "1.2.3", bad: "1.3.0" }));
});
