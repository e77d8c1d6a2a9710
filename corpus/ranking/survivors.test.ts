import { expect, test } from "vitest";
import { unmarked } from "../../lib/testing/redaction";
import { loadMarkedLogs, secretsOf } from "../marked/logs";
import { shareWithin, survivorsOf } from "./survivors";

test("with any one detector switched off, what it would have caught is near the top of what is left", async () => {
  const survivors = [];
  for (const log of loadMarkedLogs()) survivors.push(...(await survivorsOf(unmarked(log.marked), secretsOf(log))));
  expect(survivors.length).toBeGreaterThan(400);
  expect(shareWithin(survivors, "credential", 10)).toBeGreaterThan(0.93);
  expect(shareWithin(survivors, "identifier", 10)).toBeGreaterThan(0.93);
});
