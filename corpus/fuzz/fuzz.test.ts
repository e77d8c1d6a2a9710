import { expect, test } from "vitest";
import { failureOf, trialOf } from "./trial";

test("mutated logs are redacted and analysed with no crash, no lost line and no secret left", async () => {
  for (let seed = 1; seed <= 100; seed++) expect(await failureOf(trialOf(seed)), `seed ${seed}`).toBeUndefined();
});
