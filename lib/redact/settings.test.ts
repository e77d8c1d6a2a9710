import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { madeUp, madeUpUuid, outputOf, redacted, redactionOf } from "../testing/redaction";
import { DEFAULT_SETTINGS, parseSettings, serializeSettings, withDecision } from "./settings";

const VERSION_1 = readFileSync(new URL("fixtures/settings-1.json", import.meta.url), "utf8");

describe("a settings file", () => {
  test("of version 1 opens, and does what it did", async () => {
    const log = `blue heron {"flavour":"pistachio"} TKT-41 198.51.100.7 10.1.2.3 jo@fernwhistle.com ledgers-eu\n`;
    expect(await redacted(log, { settings: parseSettings(VERSION_1) })).toMatch(
      /^custom1 \{"flavour":"(?:custom|word)\d"\} CUSTOM\d 198.51.100.7 10.1.2.3 user4@domain2.example bucket3\n$/,
    );
  });

  test("is saved as it was read, with its notice", () => {
    expect(JSON.parse(serializeSettings(parseSettings(VERSION_1)))).toEqual(JSON.parse(VERSION_1));
  });

  test("reads the same with a byte-order mark and CRLF", () => {
    expect(parseSettings(`\ufeff${VERSION_1.replaceAll("\n", "\r\n")}`)).toEqual(parseSettings(VERSION_1));
  });

  test("needs nothing but its format", () => {
    expect(parseSettings(`{"format":1}`)).toEqual(DEFAULT_SETTINGS);
  });

  test("of a newer version gets its own error", () => {
    expect(() => parseSettings(`{"format":2,"novelty":1}`)).toThrow(expect.objectContaining({ code: "newer-format" }));
  });

  test.each([
    [`{"format":1,"marigold`, /not valid JSON/],
    [`["marigold"]`, /JSON object/],
    [`{"profile":"strict"}`, /not a tfsift settings file/],
    [`{"format":1,"marigold":1}`, /unknown field/],
    [`{"format":1,"profile":"marigold"}`, /"profile" must be/],
    [`{"format":1,"kinds":{"marigold":true}}`, /"kinds" must/],
    [`{"format":1,"kinds":{"__proto__":true}}`, /"kinds" must/],
    [`{"format":1,"decisions":[{"action":"keep-credential","text":"marigold"}]}`, /Decision 1/],
    [`{"format":1,"placeholders":[{"kind":"user","value":"jo","placeholder":"marigold"}]}`, /Placeholder 1/],
    [
      `{"format":1,"placeholders":[{"kind":"token","value":"marigold","placeholder":"REDACTED-token-1"}]}`,
      /Placeholder 1/,
    ],
  ])("%s is refused, without being quoted", (text, message) => {
    expect(() => parseSettings(text)).toThrow(message);
    expect(() => parseSettings(text)).not.toThrow(/marigold/);
  });

  test("never holds a credential, not even inside a decision", async () => {
    const token = madeUp(32);
    const decisions = [
      { action: "remove", text: `Bearer ${token}` },
      { action: "keep", text: "MARIGOLD" },
      { action: "remove", text: btoa("marigold") },
      { action: "keep-credential", text: "REDACTED-token-1" },
      { action: "remove", text: "blue heron" },
    ];
    const redaction = await redactionOf(`Authorization: Bearer ${token}\npassword=marigold\njo@fernwhistle.com\n`, {
      settings: decisions.reduce(withDecision, DEFAULT_SETTINGS),
    });
    const saved = redaction.saveSettings({ withPlaceholders: true }).text;
    expect(parseSettings(saved).decisions).toEqual([{ action: "remove", text: "blue heron" }]);
    expect(saved).not.toMatch(new RegExp(`${token}|marigold|${btoa("marigold")}`, "i"));
    expect(saved).toContain("jo@fernwhistle.com");
    expect(redaction.saveSettings({ withPlaceholders: false }).text).not.toContain("fernwhistle");
  });
});

describe("carried placeholders", () => {
  const FIRST = `{"id":"${madeUpUuid()}","bucket":"ledgers-eu","host":"db7.fernwhistle.com","ip":"198.51.100.7"}\n`;

  async function followUp(text) {
    const first = await redactionOf(FIRST);
    const settings = parseSettings(first.saveSettings({ withPlaceholders: true }).text);
    return { before: await outputOf(first), after: await redacted(text, { settings }) };
  }

  test("give a later log the same ones, and new values others", async () => {
    const { before, after } = await followUp(
      `{"id":"${madeUpUuid(2)}","bucket":"invoices-us","host":"mq4.fernwhistle.com","ip":"203.0.113.9"}\n${FIRST}`,
    );
    const [fresh, known] = after
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(known).toEqual(JSON.parse(before));
    for (const key of Object.keys(known)) expect(fresh[key]).not.toBe(known[key]);
    expect(fresh.host).toBe("host2.domain1.example");
  });

  test("remove a value where nothing in the later log gives it away", async () => {
    expect((await followUp("emptied ledgers-eu\n")).after).toBe("emptied bucket1\n");
  });
});
