import { expect, test } from "vitest";
import { withDecision } from "../redact/settings";
import { openTexts } from "../testing/open";
import { SAMPLE_LOG } from "../testing/sample-log";
import { namedCosts } from "./review-listing";

const decide = (session, action, text) => session.update(withDecision(session.redaction.settings, { action, text }));

test("a redaction that leaves every finding costs nothing", async () => {
  expect(await namedCosts(await openTexts([SAMPLE_LOG]))).toEqual([]);
});

test("a lost finding is named with the one value that it needs, and keeping that brings it back", async () => {
  const session = await openTexts([SAMPLE_LOG.replace('"TCP" -> "tcp"', '"blue quillon 8.0" -> "blue quillon 8.0 "')]);
  expect(await namedCosts(session)).toEqual([]);
  await decide(session, "remove", "protocol");
  await decide(session, "remove-pattern", "8\\.0 ");
  const costs = await namedCosts(session);
  expect(costs).toMatchObject([{ rule: "cosmetic-diff", isTried: true, needs: [{ text: "8.0 " }] }]);
  await decide(session, "keep", costs[0].needs[0].text);
  expect(await namedCosts(session)).toEqual([]);
});
