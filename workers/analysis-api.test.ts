import { expect, test } from "vitest";
import { inputTexts, loadCase } from "../corpus/cases";
import { secretsRemovedBy, traceOf } from "../corpus/leaks";
import { DEFAULT_SETTINGS } from "../lib/redact/settings";
import { openTexts } from "../lib/testing/open";
import { NAMES_STAY } from "../lib/testing/redaction";
import { analysisApi } from "./analysis-api";

const ALL_LINES = { hiddenLevels: [], hideCore: false, provider: "", resource: "", phase: "" };
const tunnel = loadCase("made-cloudflare-tunnel-route");

/** A little of every screen, as the page would get it. */
async function screens(api) {
  const response = { exchange: 0, side: "response" };
  while (!(await api.filterLog(0, ALL_LINES)).done);
  const answers = await Promise.all([
    api.logRows(0, ALL_LINES, null, 0, 999),
    api.triageFocus({}),
    api.exchangeDetail(0),
    api.bodyRows(response, { from: 99, toggled: [] }, [], 0, 99),
    api.copyBody(response),
    api.copyCurl(0),
  ]);
  return JSON.stringify(structuredClone(answers));
}

test("no answer holds a secret, and none outlives a change of the redaction", async () => {
  const session = await openTexts(inputTexts(tunnel));
  const api = analysisApi(() => session);
  const before = await screens(api);
  expect(secretsRemovedBy("standard", tunnel.truth).filter((secret) => traceOf(secret, before))).toEqual([]);

  await session.update(NAMES_STAY.settings);
  expect(await screens(api)).toContain("pilot-uplink");
  await session.update(DEFAULT_SETTINGS);
  expect(await screens(api)).not.toContain("pilot-uplink");
});
