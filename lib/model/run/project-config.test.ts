import { expect, test } from "vitest";
import { inputTexts, loadCases } from "../../../corpus/cases";
import { exportText } from "../../testing/exports";
import { openTexts } from "../../testing/open";

const RULE = "unconfigured-value-kept";
const [firewall] = loadCases(/google-firewall/);
const texts = inputTexts(firewall);
const isConfig = (_, index) => firewall.paths[index].endsWith(".tf");
const logs = texts.filter((text, index) => !isConfig(text, index));
const project = texts.filter(isConfig).map((text) => ({ name: "main.tf", text }));
const rulesOf = async (session) => (await session.analyse()).findings.map(({ rule }) => rule);

test("the rules read the project's configuration, which a maintainer is still told to ask for", async () => {
  expect(await rulesOf(await openTexts(logs))).not.toContain(RULE);
  const session = await openTexts(logs, { project });
  expect(await rulesOf(session)).toContain(RULE);
  const { overview } = await session.analyse();
  expect(overview.checklist.find(({ id }) => id === "config").state).toBe("missing");
});

test("no expression of it is in an export or in the analysis", async () => {
  const marked = project.map(({ name, text }) => ({ name, text: text.replace(/= +\[/g, '= ["only here", ') }));
  const session = await openTexts(logs, { project: marked, profile: "credentials" });
  expect(JSON.stringify(await session.analyse())).not.toContain("only here");
  for (const format of ["bundle", "markdown"]) expect(await exportText(session, { format })).not.toContain("only here");
});
