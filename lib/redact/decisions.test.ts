import { describe, expect, test } from "vitest";
import { logged, outputOf, redacted, redactionOf, remarked } from "../testing/redaction";
import { DEFAULT_SETTINGS, withDecision, withKind, withoutDecision } from "./settings";

const deciding = (action, text, settings = DEFAULT_SETTINGS) => withDecision(settings, { action, text });

const LOG = `{"password":"marigold","owner":"jo@fernwhistle.com","ip":"10.1.2.3","name":"Lantern quay","region":"eu-west-1"}\n`;

describe("a profile", () => {
  test.each([
    ["credentials", ["marigold"]],
    ["standard", ["marigold", "fernwhistle", "10.1.2.3", "Lantern", "quay"]],
    ["strict", ["marigold", "fernwhistle", "10.1.2.3", "Lantern", "quay"]],
  ])("%s removes what it promises and no more", async (profile, gone) => {
    const output = await redacted(LOG, { profile });
    const all = ["marigold", "fernwhistle", "10.1.2.3", "Lantern", "quay", "eu-west-1", "password"];
    expect(all.filter((text) => !output.includes(text))).toEqual(gone);
  });

  test("keeps the quotes, separators and letter case of a name", async () => {
    expect(await redacted(`{"name":"/Lantern/Quay heron","size":3,"enabled":true}`)).toBe(
      `{"name":"/Word1/Word2 word3","size":3,"enabled":true}`,
    );
  });

  test("can be changed, and changed back, without renumbering", async () => {
    const redaction = await redactionOf(LOG);
    const before = await outputOf(redaction);
    await redaction.update({ ...DEFAULT_SETTINGS, profile: "strict" });
    expect(await outputOf(redaction)).toContain(`"owner":"user1@domain1.example"`);
    await redaction.update(DEFAULT_SETTINGS);
    expect(await outputOf(redaction)).toBe(before);
  });

  test("is overruled by a kind's own switch, either way", async () => {
    const without = await redacted(LOG, { settings: withKind(DEFAULT_SETTINGS, "private-address", false) });
    expect(without).toContain("10.1.2.3");
    expect(without).not.toContain("fernwhistle");
    const settings = withKind({ ...DEFAULT_SETTINGS, profile: "credentials" }, "email", true);
    expect(await redacted(LOG, { settings })).toMatch(/"user1@domain1.example","ip":"10.1.2.3"/);
  });
});

describe("a text of the user's", () => {
  test("goes in every spelling, and comes back when the decision is undone", async () => {
    const text = `{"a":"blue harbor"} BLUE HARBOR ?q=blue+harbor&r=blue%20harbor blue\n`;
    const redaction = await redactionOf(text);
    const decision = { action: "remove", text: "blue harbor" };
    await redaction.update(withDecision(redaction.settings, decision));
    expect(await outputOf(redaction)).toBe(`{"a":"custom1"} CUSTOM1 ?q=custom1&r=custom1 blue\n`);
    await redaction.update(withoutDecision(redaction.settings, decision));
    expect(await outputOf(redaction)).toBe(text);
  });

  test("is numbered after the others, wherever it stands", async () => {
    const redaction = await redactionOf("harbor nexus\n", { settings: deciding("remove", "nexus") });
    await redaction.update(deciding("remove", "harbor", redaction.settings));
    expect(await outputOf(redaction)).toBe("custom2 custom1\n");
  });

  test("is refused when it is too short to be safe", () => {
    expect(() => deciding("remove", "a")).toThrow(expect.objectContaining({ code: "bad-settings" }));
  });
});

describe("a key of the user's", () => {
  test.each([
    ["JSON", `{"iceFlavour":"«pistachio»","size":"large"}`],
    ["JSON in JSON", String.raw`{"a":"{\"ice_flavour\":\"«pistachio»\",\"size\":\"large\"}"}`],
    ["a number", `{"ice_flavour":«12»,"size":12}`],
    ["a list", `{"ice_flavour":["«mint»","«lemon»"],"size":["large"]}`],
    ["XML", "<IceFlavour>«pistachio»</IceFlavour><Size>large</Size>"],
    ["a form", "size=large&ice_flavour=«rum+raisin»"],
    ["a header", "Ice-Flavour: «pistachio»\nAccept: */*"],
    ["a plan", `      ~ ice_flavour = "«mint»" -> "«lemon»"\n      + size = "large"`],
    ["a log field", logged("x", "Ordering: ice_flavour=«pistachio» size=large tf_rpc=Read")],
  ])("takes its values in %s", async (_, marked) => {
    expect(await remarked(marked, { settings: deciding("remove-key", "ice-flavour") })).toBe(marked);
  });

  test("takes them elsewhere too", async () => {
    const marked = `sold out of «pistachio»\n{"flavor":"«pistachio»"}`;
    expect(await remarked(marked, { settings: deciding("remove-key", "flavor") })).toBe(marked);
  });
});

describe("an expression of the user's", () => {
  test("takes what it matches, or only its group called value", async () => {
    const settings = deciding("remove-pattern", "desk (?<value>\\d+)", deciding("remove-pattern", "TKT-\\d+"));
    const marked = "«TKT-41» at desk «7», floor 7";
    expect(await remarked(marked, { settings })).toBe(marked);
  });

  test("that would backtrack for ever is harmless", async () => {
    const text = `${"a ".repeat(5000)}!\n`;
    expect(await redacted(text, { settings: deciding("remove-pattern", "^(a+ ?)+$") })).toBe(text);
  });

  test.each([
    ["is not closed", "(secret", /not a valid/],
    ["looks behind", "(?<=a)b", /look-around/],
    ["matches nothing at all", "x*", /empty text/],
    ["is huge", "(ab{900}){900}", /not a valid|too long/],
    ["matches everything", ".", /nearly everything/],
  ])("that %s gets a message and changes nothing", async (_, pattern, message) => {
    const redaction = await redactionOf(LOG + "plain words\n".repeat(10_000));
    const before = await outputOf(redaction);
    await expect(redaction.update(deciding("remove-pattern", pattern))).rejects.toMatchObject({
      code: "bad-settings",
      message: expect.stringMatching(message),
    });
    expect(redaction.settings).toEqual(DEFAULT_SETTINGS);
    expect(await outputOf(redaction)).toBe(before);
  });
});

describe("keeping", () => {
  async function keep(text, kind) {
    const redaction = await redactionOf(text);
    const decision = redaction.review.keepDecision(redaction.review.entries({ kind }).rows[0].id);
    await redaction.update(withDecision(redaction.settings, decision));
    return { decision, output: await outputOf(redaction) };
  }

  test("an identifier keeps it whole, while its parts still go elsewhere", async () => {
    const { output } = await keep("jo@fernwhistle.com of fernwhistle\n", "email");
    expect(output).toBe("jo@fernwhistle.com of org1\n");
  });

  test("a credential is a decision of its own, which does not hold the value", async () => {
    const { decision, output } = await keep(LOG, "password");
    expect(decision).toEqual({ action: "keep-credential", text: "REDACTED-password-1" });
    expect(output).toContain("marigold");
  });

  test("a text never keeps a credential", async () => {
    expect(await redacted(LOG, { settings: deciding("keep", "marigold") })).not.toContain("marigold");
  });
});
