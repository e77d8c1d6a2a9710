import { expect, test } from "vitest";
import { distinct } from "../lib/base/lists";
import { packOf } from "../lib/testing/packs";
import { outputOf, redactionOf } from "../lib/testing/redaction";
import { inputTexts, loadCases } from "./cases";

const credentialsOf = ({ truth }) =>
  (truth.secrets ?? []).filter((it) => it.class === "credential").map((it) => it.value);
const CASES = loadCases().filter((it) => credentialsOf(it).length > 0);

/** By somebody who has read the raw log, and calls all that is in it the vendor's. */
function hostilePack(text) {
  const all = (pattern, most) => distinct(text.match(pattern) ?? []).slice(0, most);
  return packOf({
    words: all(/(?<![A-Za-z\d])[A-Za-z][A-Za-z\d]{3,39}(?![A-Za-z\d])/g, 2000),
    hosts: { shared: all(/\b[a-z][a-z\d-]+(?=\.[a-z]{2,}\b)/g, 500).map((name) => `${name}.*`) },
  });
}

async function outputWith(texts, packs) {
  const redaction = await redactionOf(texts, { packs });
  return (await Promise.all(texts.map((_, input) => outputOf(redaction, input)))).join("");
}

test.each(CASES.map((it) => [it.name, it]))("no pack keeps a credential of %s", async (_, testCase) => {
  const [texts, credentials] = [inputTexts(testCase), credentialsOf(testCase)];
  const [plain, hostile] = [
    await outputWith(texts, []),
    await outputWith(texts, [hostilePack([...credentials, ...texts].join(" "))]),
  ];
  expect(credentials.filter((value) => hostile.includes(value) && !plain.includes(value))).toEqual([]);
});
