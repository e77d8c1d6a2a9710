import { describe, expect, test } from "vitest";
import { ruleById } from "../lib/rules/all";
import { openTexts } from "../lib/testing/open";
import { recordsOf } from "../lib/testing/records";
import { inputTexts, loadCase, loadCases } from "./cases";

/** Terraform 0.11 does not log which change it applies, so nothing can be rebuilt from its log alone. */
const LOGS_NO_CHANGES = /^0\.11\./;

/** What `TF_LOG_PATH` would have held. The other lines are left empty, so that line numbers stay. */
function logAlone(text) {
  const kept = new Set();
  const records = recordsOf(text);
  for (const { kind, first, last } of records) {
    for (let line = first; kind === "log" && line <= last; line++) kept.add(line);
  }
  for (const { kind, first, last } of records) {
    for (let line = first; kind !== "log" && line <= last; line++) kept.delete(line);
  }
  return text
    .split("\n")
    .map((line, index) => (kept.has(index + 1) ? line : ""))
    .join("\n");
}

function strippedTexts(testCase) {
  return inputTexts(testCase).map((text, at) => (testCase.truth.inputs[at].endsWith(".tf") ? text : logAlone(text)));
}

async function alarmsOf(texts) {
  const session = await openTexts(
    texts.filter((text) => text.trim() !== ""),
    { unredacted: true },
  );
  const { findings, plans } = await session.analyse();
  return { plans, alarms: findings.filter(({ severity }) => severity !== "info") };
}

const rulesOf = (alarms) => [...new Set(alarms.map(({ rule }) => rule))];

describe("without the console's output", () => {
  const recorded = loadCases(/^rec-/).filter((testCase) => strippedTexts(testCase)[0].trim() !== "");

  test.each(recorded)("$name raises nothing new, and still all that needs no plan", async (testCase) => {
    const texts = strippedTexts(testCase);
    const [whole, stripped] = [await alarmsOf(inputTexts(testCase)), await alarmsOf(texts)];
    expect(stripped.plans).toEqual([]);
    expect(rulesOf(whole.alarms)).toEqual(expect.arrayContaining(rulesOf(stripped.alarms)));

    // Some errors, such as the state lock's, are only ever printed.
    const isLogged = ({ input, lines }) => texts[input].split("\n")[lines[0] - 1] !== "";
    const needNoPlan = whole.alarms.filter(
      ({ rule, evidence }) => !ruleById(rule).needs?.includes("plan") && evidence.some(isLogged),
    );
    if (LOGS_NO_CHANGES.test(testCase.truth.tool?.version)) return;
    expect(rulesOf(stripped.alarms)).toEqual(expect.arrayContaining(rulesOf(needNoPlan)));
  });

  test("objects that were created past a list's first page are not put down to eventual consistency", async () => {
    const { alarms } = await alarmsOf(strippedTexts(loadCase("made-created-past-first-page")));
    expect(rulesOf(alarms)).toEqual(["unfollowed-pagination", "inconsistent-result"]);
    expect(alarms[0].resources).toHaveLength(2);
  });

  test("a value that the API ignored is found under another name than the attribute's", async () => {
    const { alarms } = await alarmsOf(strippedTexts(loadCase("made-fastly-activation")));
    expect(alarms[0]).toMatchObject({ rule: "planned-change-not-applied", attributes: ["certificate_id"] });
  });
});
