import { expect, test } from "vitest";
import { inputTexts, loadCase } from "../../../../corpus/cases";
import { viewsOf } from "../../../testing/views";

async function kindsOf(text) {
  const { triage } = await viewsOf(text);
  await triage.judge();
  return triage.rows({ text: "", show: "all" }, 0, 99);
}

const replacement = (...lines) => `Terraform will perform the following actions:

  # acme_thing.a must be replaced
-/+ resource "acme_thing" "a" {
${lines.map((line) => `      ${line}`).join("\n")}
    }
`;
const NEW_ID = '~ id = "a1" -> (known after apply)';
const EMPTIED = "- labels = {} -> null";

test.each([
  ["a new value forces it", [NEW_ID, EMPTIED, '~ zone = "north" -> "south" # forces replacement'], "real"],
  [
    "a value that is not known forces it",
    [EMPTIED, '~ zone = "north" -> (known after apply) # forces replacement'],
    "real",
  ],
  ["a hidden value forces it", [EMPTIED, "~ key = (sensitive value) # forces replacement"], "real"],
  ["nothing says what forces it", [NEW_ID, EMPTIED, '~ protocol = "TCP" -> "tcp"'], "real"],
  [
    "a new value forces it beside an equal one",
    ['~ zone = "north" -> "south" # forces replacement', '~ protocol = "TCP" -> "tcp" # forces replacement'],
    "real",
  ],
  ["only an equal value forces it", [NEW_ID, EMPTIED, '~ protocol = "TCP" -> "tcp" # forces replacement'], "false"],
])("a replacement where %s", async (_, lines, kind) => {
  expect(await kindsOf(replacement(...lines))).toMatchObject([{ action: "replace", diffKind: kind }]);
});

test.each(["made-healthy-real-changes", "rec-aws-plan-drift"])("no change of %s is called false", async (name) => {
  const kinds = (await kindsOf(inputTexts(loadCase(name)))).flatMap(({ diffKind }) => diffKind ?? []);
  expect(new Set(kinds)).toEqual(new Set(["real"]));
});
