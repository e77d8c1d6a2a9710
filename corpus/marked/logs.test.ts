import { describe, expect, test } from "vitest";
import { PROFILES } from "../../lib/redact/settings";
import { NAMES_STAY, redacted, remarked, unmarked } from "../../lib/testing/redaction";
import { loadMarkedLogs } from "./logs";

describe.each(loadMarkedLogs())("$name", ({ marked }) => {
  test("loses what is marked and, while names stay, nothing else", async () => {
    expect(await remarked(marked, NAMES_STAY)).toBe(marked);
  });

  test.each(PROFILES)("is left alone by a second redaction under %s", async (profile) => {
    const once = await redacted(unmarked(marked), { profile });
    expect(await redacted(once, { profile })).toBe(once);
  });
});
