// What Review says of a value is what the export does.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inputTexts, loadCase } from "../../../corpus/cases";
import { outputOf, redactionOf } from "../../testing/redaction";
import { PLACEHOLDER } from "../../text/placeholders";
import { KINDS } from "../kinds";
import { DEFAULT_SETTINGS, layered, PROFILES, parseSettings, withDecision, withKind } from "../settings";

const openCase = (name, options) => redactionOf(inputTexts(loadCase(name)), options);
const decide = (redaction, action, text) => redaction.update(withDecision(redaction.settings, { action, text }));
const keep = (redaction, { id }) =>
  redaction.update(withDecision(redaction.settings, redaction.review.keepDecision(id)));
const allRows = ({ review }) => review.entries({ limit: Infinity }).rows;

async function exported(redaction) {
  return (await Promise.all(redaction.sources.map((_, input) => outputOf(redaction, input)))).join("\n");
}

async function rowOf(redaction, text) {
  await redaction.review.count();
  return allRows(redaction).find(({ original }) => original === text);
}

describe("a decision", () => {
  test.each(PROFILES)("to remove a value again removes it, under %s", async (profile) => {
    const redaction = await openCase("rec-github-healthy", { profile });
    await decide(redaction, "remove", "route-optimiser");
    await keep(redaction, await rowOf(redaction, "route-optimiser"));
    expect(await exported(redaction)).toContain("route-optimiser");
    await redaction.update(redaction.settingsRemoving((await rowOf(redaction, "route-optimiser")).id));
    expect(await exported(redaction)).not.toContain("route-optimiser");
  });

  test("to remove a value whose kind is switched off removes that one alone", async () => {
    const redaction = await redactionOf("jo@fernwhistle.com, al@fernwhistle.com\n", { profile: "credentials" });
    await redaction.update(redaction.settingsRemoving((await rowOf(redaction, "jo@fernwhistle.com")).id));
    expect(await exported(redaction)).toBe("user1@domain1.example, al@fernwhistle.com\n");
  });

  test("to keep an email keeps it in every spelling", async () => {
    const redaction = await openCase("rec-aws-denied");
    const [email] = redaction.review.entries({ kind: "email" }).rows;
    await keep(redaction, email);
    expect(await exported(redaction)).toContain(email.original);
    expect(await exported(redaction)).toContain(encodeURIComponent(email.original));
  });

  test.each([
    ["tags", '{"tags":{"a":"«plum»","more":[{"b":"«pear»"}]},"size":"large"}'],
    ["tags", '      + tags = {\n          + "Team" = "«plum»"\n        }\n      + size = "large"\n'],
    ["tags", "<Tags><member><Value>«plum»</Value></member></Tags><Size>large</Size>"],
    ["labels", '{"metadata":{"labels":{"tier":"«plum»"},"size":"large"}}'],
    ["source_tags.1650789694", '  source_tags.1650789694: "" => "«plum»"\n  size: "" => "large"\n'],
    ["source_tags", '  source_tags.1650789694: "" => "«plum»"\n  size: "" => "large"\n'],
  ])("to remove the key %s takes all that is under it", async (key, marked) => {
    const redaction = await redactionOf(marked.replace(/[«»]/g, ""), { profile: "credentials" });
    await decide(redaction, "remove-key", key);
    expect((await exported(redaction)).replace(/(?:custom|word)\d/g, "«»")).toBe(marked.replace(/«\w+»/g, "«»"));
    expect(await redaction.valuesTakenBy({ action: "remove-key", text: key })).toBe(marked.split("«").length - 1);
  });

  test("about a key overrules an earlier keep, and is overruled by a later one", async () => {
    const redaction = await openCase("rec-github-healthy");
    const raw = inputTexts(loadCase("rec-github-healthy")).join("");
    const login = allRows(redaction).find((it) => it.kind === "user" && raw.includes(`"login": "${it.original}"`));
    await keep(redaction, login);
    await decide(redaction, "remove-key", "login");
    expect(await rowOf(redaction, login.original)).toMatchObject({ removed: true, kept: false, stays: 0 });
    expect(await exported(redaction)).not.toContain(login.original);
    await keep(redaction, login);
    expect(await rowOf(redaction, login.original)).toMatchObject({ removed: false, kept: true });
    expect(await exported(redaction)).toContain(login.original);
  });

  test("to remove a word takes it from the placeholders of hosts and ids too", async () => {
    const redaction = await redactionOf('{"host":"jenkins.corp.fernwhistle.com","id":"vpc-0a1b2c3d4e5f67890"}\n');
    expect(await exported(redaction)).toMatch(/"jenkins\.corp\.domain1\.example".*"vpc-aaaa/);
    await decide(redaction, "remove", "jenkins");
    await decide(redaction, "remove", "vpc");
    expect(await exported(redaction)).toMatch(/"custom1\.corp\.domain1\.example".*"custom2-aaaa/);
    expect(redaction.review.lookUp("custom1.corp.domain1.example")[0].original).toBe("jenkins.corp.fernwhistle.com");
  });

  test("of the user's own works, whatever a settings file says of that kind", async () => {
    const redaction = await redactionOf("a blue door\n", {
      settings: parseSettings('{"format":1,"kinds":{"custom":false}}'),
    });
    await decide(redaction, "remove", "blue");
    expect(await exported(redaction)).toBe("a custom1 door\n");
  });

  test("about a word that occurs nowhere takes nothing, and is not counted", async () => {
    const redaction = await redactionOf("a blue door\n");
    const taken = [];
    for (const text of ["green", "blue"]) {
      await decide(redaction, "remove", text);
      taken.push(await redaction.valuesTakenBy({ action: "remove", text }));
    }
    expect(taken).toEqual([0, 1]);
    expect(redaction.summary().removed).toBe(1);
  });

  test("that was undone leaves no gap, so saved settings explain the file that was shared", async () => {
    const log = "red green blue\n";
    const redaction = await redactionOf(log);
    await decide(redaction, "remove", "red");
    await redaction.update(DEFAULT_SETTINGS);
    await decide(redaction, "remove", "green");
    await decide(redaction, "remove", "blue");
    expect(await exported(redaction)).toBe("red custom1 custom2\n");
    const settings = parseSettings(redaction.saveSettings({ withPlaceholders: false }).text);
    expect((await redactionOf(log, { settings })).review.lookUp("custom2")).toMatchObject([{ original: "blue" }]);
  });
});

describe("a loaded map", () => {
  test("counts only the values that occur, and goes with Undo", async () => {
    const earlier = await redactionOf(
      '{"bucket":"ledgers-eu","owner":"al@quillon.io","contact":"jo@fernwhistle.com"}\n',
    );
    const redaction = await redactionOf("jo@fernwhistle.com\n");
    const [before, count] = [await exported(redaction), redaction.summary().removed];
    await redaction.update(layered(DEFAULT_SETTINGS, earlier.saveSettings({ withPlaceholders: true }).text));
    await redaction.review.count();
    expect(await exported(redaction)).toBe("user2@domain2.example\n");
    expect(redaction.summary().removed).toBe(count);
    await redaction.update(DEFAULT_SETTINGS);
    expect(await exported(redaction)).toBe(before);
  });
});

describe("after each of any steps, the export succeeds and holds a value exactly if Review says that it stays", () => {
  const KEYS = ["name", "id", "login", "tags", "description", "Authorization"];
  const STEPS = ["keep", "keep", "remove", "word", "key", "kind", "profile", "undo", "save", "load"];
  const steps = fc.array(fc.tuple(fc.constantFrom(...STEPS), fc.nat(9999)), { minLength: 6, maxLength: 10 });
  const pick = (items, number) => items[number % items.length];

  async function settingsAfter(redaction, [step, number], files) {
    const { settings, review } = redaction;
    // By kind first, or ids would be all that is ever picked.
    const { kind } = pick(
      redaction.summary().kinds.filter(({ found }) => found > 0),
      number,
    );
    const row = pick(review.entries({ kind }).rows, number >> 4);
    if (step === "keep") return withDecision(settings, review.keepDecision(row.id));
    if (step === "remove")
      return redaction.settingsRemoving(
        pick([...allRows(redaction).filter((it) => !it.removed && review.reveal(it.id).length > 1), row], number).id,
      );
    if (step === "word")
      return withDecision(settings, { action: "remove", text: pick(await review.left(), number).text });
    if (step === "key") return withDecision(settings, { action: "remove-key", text: pick(KEYS, number) });
    if (step === "kind") return withKind(settings, number % 4 ? kind : pick(KINDS, number), number % 3 === 0);
    if (step === "profile") return { ...settings, profile: pick(PROFILES, number) };
    if (step === "save") files.push(redaction.saveSettings({ withPlaceholders: number % 2 === 0 }).text);
    return step === "load" && files.length > 0 ? layered(settings, pick(files, number)) : settings;
  }

  /** As whole words, outside the placeholders: it shares nothing with the redaction's own search. */
  function holds(output, value) {
    const isInWord = (character = "") => /[\p{L}\p{N}]/u.test(character);
    for (let at = output.indexOf(value); at >= 0; at = output.indexOf(value, at + 1)) {
      if (!isInWord(output[at - 1]) && !isInWord(output[at + value.length])) return true;
    }
    return false;
  }

  async function expectTruth(redaction, raw) {
    const output = await exported(redaction);
    const bare = output.replace(PLACEHOLDER, "\n");
    await redaction.review.count();
    for (const { id, placeholder, removed, global, stays } of allRows(redaction)) {
      const value = redaction.review.reveal(id);
      // One that the log has only cut or encoded cannot be looked for so simply.
      if (!holds(raw, value)) continue;
      if (stays === 0) expect(holds(bare, value), `${placeholder} is said to be gone`).toBe(false);
      else
        expect(
          spellings(value).some((it) => output.toLowerCase().includes(it)),
          `${placeholder} is said to stay`,
        ).toBe(true);
      if (removed && global && redaction.settings === DEFAULT_SETTINGS) expect(stays).toBe(0);
    }
    for (const { text } of await redaction.review.left()) expect(output.toLowerCase()).toContain(text.toLowerCase());
  }

  const spellings = (value) =>
    [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1)].map((it) => it.toLowerCase());

  test.each(["rec-github-healthy", "rec-aws-denied", "rec-vault", "rec-google-firewall"])(
    "%s",
    async (name) => {
      const raw = inputTexts(loadCase(name)).join("\n");
      const property = fc.asyncProperty(steps, async (sequence) => {
        const redaction = await openCase(name);
        const [past, files] = [[], []];
        for (const step of sequence) {
          const before = redaction.settings;
          if (step[0] === "undo") await redaction.update(past.pop() ?? before);
          else {
            await redaction.update(await settingsAfter(redaction, step, files));
            past.push(before);
          }
          await expectTruth(redaction, raw);
        }
      });
      await fc.assert(property, { seed: 12, numRuns: 4, endOnFailure: true });
    },
    120_000,
  );
});
