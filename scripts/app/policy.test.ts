import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { withPolicy } from "./policy";

const HEAD = '<html><head><meta charSet="utf-8"/>';

test("the policy comes before every script and allows each inline one by its hash", () => {
  const html = withPolicy(`${HEAD}<script src="a.js"></script><script>one()</script><script id="r">two(\n)</script>`);
  const hashes = ["one()", "two(\n)"].map((code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`);
  expect(html).toContain(`script-src 'self' ${hashes.join(" ")};`);
  expect(html.indexOf("connect-src 'none'")).toBeLessThan(html.indexOf("<script"));
});

test("a page with no place for the policy fails the build", () => {
  expect(() => withPolicy("<html><script>early()</script>")).toThrow(/policy/);
});
