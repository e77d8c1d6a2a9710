import { expect, test } from "vitest";
import { thirdPartyNotices } from "./notices";

test("the notices cover the command, the worker and the page, and no tool that only builds or tests", async () => {
  const notices = await thirdPartyNotices();
  for (const name of ["commander", "fflate", "comlink", "zustand", "react", "next"]) {
    expect(notices).toMatch(new RegExp(`^${name} \\d.*\\n\\n[^=]*(?:Copyright|Apache License)`, "m"));
  }
  expect(notices).not.toMatch(/^(?:vitest|esbuild|marked) \d/m);
});
