import { expect, test, vi } from "vitest";
import { LatestResult } from "./latest";

test("equal keys share one piece of work, and other keys stop it", async () => {
  const latest = new LatestResult();
  const first = await latest.get(["a"], async (signal) => signal);
  expect(await latest.get(["a"], async () => "again")).toBe(first);
  expect(first.aborted).toBe(false);
  expect(await latest.get(["b"], async () => "other")).toBe("other");
  expect(first.aborted).toBe(true);
});

test("work that failed is tried again", async () => {
  const latest = new LatestResult();
  const work = vi.fn().mockRejectedValueOnce(new Error("once")).mockResolvedValue("then fine");
  await expect(latest.get(["a"], work)).rejects.toThrow("once");
  expect(await latest.get(["a"], work)).toBe("then fine");
});
