import { expect, test } from "vitest";
import { textSource } from "../../source/text";
import { exportText } from "../../testing/exports";
import { hardWrap } from "../../testing/generated-wrappings";
import { openTexts } from "../../testing/open";
import { recordsOf } from "../../testing/records";
import { SAMPLE_LOG } from "../../testing/sample-log";
import { asPowerShell } from "../../testing/wrappings";
import { wrapMarker } from "./wrap-marks";

const HEAD = "2024-03-04T09:10:11.123Z [DEBUG]";
const messages = (text) => recordsOf(text).map((record) => record.message.text);
const rewrite = (text, change) => wrapMarker(textSource(text))(text, change(text));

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
