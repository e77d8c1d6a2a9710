import { expect, test } from "vitest";
import { openTexts } from "../../testing/open";
import { EMAIL, SAMPLE_LOG } from "../../testing/sample-log";
import { sliceChoices } from "./choices";

test("choices keep their anchors when the profile changes their names", async () => {
  const log = SAMPLE_LOG.replaceAll("widget_pool.web", `widget_pool.web["${EMAIL}"]`);
  const under = async (profile) =>
    Object.values(sliceChoices(await (await openTexts([log], { profile })).analyse())).flat();
  const [mild, strict] = [await under("credentials"), await under("strict")];
  expect(strict.map(({ label }) => label)).not.toEqual(mild.map(({ label }) => label));
  expect(strict.map(({ anchors }) => anchors)).toEqual(mild.map(({ anchors }) => anchors));
  const anchors = mild.flatMap((choice) => choice.anchors);
  expect(new Set(anchors).size).toBe(anchors.length);
});
