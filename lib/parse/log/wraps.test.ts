import { describe, expect, test } from "vitest";
import { textSource } from "../../source/text";
import { exportText } from "../../testing/exports";
import { hardWrap } from "../../testing/generated-wrappings";
import { openTexts } from "../../testing/open";
import { recordsOf } from "../../testing/records";
import { SAMPLE_LOG } from "../../testing/sample-log";
import { asPowerShell } from "../../testing/wrappings";
import { decode, encode } from "../../text/bytes";
import { traitsOf } from "./traits";
import { withWrapMarks } from "./wrap-marks";

const HEAD = "2024-03-04T09:10:11.123Z [DEBUG]";
const messages = (text) => recordsOf(text).map((record) => record.message.text);
const rewrite = (text, change) => decode(withWrapMarks(textSource(text), encode(text), encode(change(text))));

test.each(["x", "a-much-longer-placeholder"])("wrapped lines still rejoin when a value becomes %s", (placeholder) => {
  const paths = Array.from({ length: 40 }, (_, length) => `${HEAD} /SECRET${"/a".repeat(length * 2)}`);
  const text = asPowerShell([`${HEAD} start`, ...paths, `${HEAD} /${"b".repeat(300)}`].join("\n"));
  const change = (it) => it.replaceAll("SECRET", placeholder);
  expect(messages(rewrite(text, change))).toEqual(messages(text).map(change));
});

test("an overlong line still rejoins when most of it is removed", () => {
  const head = `${HEAD} provider.terraform-provider-acme:`;
  const text = `${head} [DEBUG] body\n${head} ${"a".repeat(65_536)}\n${head} rest\n`;
  expect(messages(rewrite(text, (it) => it.replace(/a{100,}/, "blob")))).toEqual(["body\nblobrest"]);
});

test("an ordinary log gets no marks", () => {
  expect(rewrite(`${HEAD} SECRET \n`, (it) => it.replace("SECRET", "x"))).toBe(`${HEAD} x \n`);
});

test("the marks of a terminal's wrap do not depend on where blocks end", async () => {
  const wrapped = hardWrap(80).wrap(SAMPLE_LOG);
  const redacted = async (blockBytes) => exportText(await openTexts([wrapped], { blockBytes }), { format: "log" });
  expect(await redacted(undefined)).toContain("↩");
  expect(await redacted(1)).toBe(await redacted(undefined));
});

describe("a wrap that cuts too few lines to be sure of", () => {
  const redacted = async (text, options) => exportText(await openTexts([text], options), { format: "log" });
  const wrapped = (before, after) => `${before}\n${after}\n`;

  test.each([
    ["      REDIS_URL=rediss://:quiet", "harbor@cache:6380/0", "harbor"],
    ["      define('DB_PASSWORD', 'Larksp", "ur1987');", "ur1987"],
    ["db-1  | postgresPassword: Thist", "db-1  | le1942", "le1942"],
  ])("leaves no part of a secret in %s", async (before, after, rest) => {
    const text = wrapped(before, after);
    expect(traitsOf(textSource(text)).wrapped).toBe(false);
    for (const profile of ["credentials", "standard"]) expect(await redacted(text, { profile })).not.toContain(rest);
  });

  test("is seen far from the sample, and at a segment's end", async () => {
    const filler = Array(700).fill("ok\n").join("");
    const text = filler + wrapped("  REDIS_URL=rediss://:quiet", "harbor@cache:6380/0") + filler.repeat(3);
    for (const segmentBytes of [undefined, 1]) {
      expect(await redacted(text, { profile: "credentials", blockBytes: 2110, segmentBytes })).not.toContain("harbor");
    }
  });

  test.each([
    "Terraform used the selected providers to generate the following execution\nplan.\n",
    "RequestId: 7C41E0B9-52D3-4A86-B1F7-09E6D3A8C25F\nMessage: The switch was not found.\n",
  ])("leaves alone %s", async (text) => {
    expect(await redacted(text)).toBe(text);
    expect(messages(text).join("")).toBe(text.trimEnd());
  });
});
