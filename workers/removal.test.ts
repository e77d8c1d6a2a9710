import { expect, test } from "vitest";
import { withDecision } from "../lib/redact/settings";
import { openTexts } from "../lib/testing/open";
import { textOf } from "../lib/testing/records";
import { NAMES_STAY } from "../lib/testing/redaction";
import { rawTextOf } from "./removal";

const TOKEN = ["q7Zk2", "Xw9Lm4", "Rt8Vb1", "Ny6Hd3Pc"].join("");
const LOG = `Authorization: Bearer ${TOKEN}\nowner: dana@heronworks.io\nteam/dana@heronworks.io/nightjar\nvault/${TOKEN}/kestrel\n`;
const { redaction } = await openTexts([LOG], NAMES_STAY);
const lines = textOf(redaction.sources[0]).split("\n");

test("quotes and spaces that were selected by a slip are left alone", () => {
  expect(rawTextOf(redaction, ' "night jar",\nsecond line')).toBe("night jar\nsecond line");
});

test("text around an identifier's placeholder goes as one value", async () => {
  const text = rawTextOf(redaction, lines[2]);
  expect(text).toBe("team/dana@heronworks.io/nightjar");
  const session = await openTexts([LOG], { settings: withDecision(redaction.settings, { action: "remove", text }) });
  expect(textOf(session.sources[0])).not.toMatch(/team|nightjar/);
});

test("a credential is never put back, so the text on each side of it goes", () => {
  expect(rawTextOf(redaction, lines[3])).toBe("vault\nkestrel");
});

test("punctuation, scraps and a lone placeholder give nothing to remove", () => {
  expect(() => rawTextOf(redaction, "----\nab\nuser1@domain1.example")).toThrow(/nothing more/);
});

test("pages of text are not taken for a value", () => {
  const pages = Array.from({ length: 101 }, (_, index) => `line ${index}`).join("\n");
  expect(() => rawTextOf(redaction, pages)).toThrow(/too much/);
});
