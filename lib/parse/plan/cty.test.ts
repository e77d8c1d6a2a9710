import { expect, it } from "vitest";
import { readCtyValue } from "./cty";
import { showValue } from "./value";

it.each([
  ['cty.StringVal("a \\"b\\"), but now")', '"a \\"b\\"), but now"'],
  ['cty.MustParseNumberVal("1.5")', "1.5"],
  ["cty.False", "false"],
  ["cty.NullVal(cty.List(cty.String))", "null"],
  ["cty.MapValEmpty(cty.String)", "{}"],
  ["cty.SetVal([]cty.Value{cty.NumberIntVal(1), cty.UnknownVal(cty.Number)})", "[1, (known after apply)]"],
  ['cty.ObjectVal(map[string]cty.Value{"a":cty.ListValEmpty(cty.String), "b":cty.True})', "{ a = [], b = true }"],
])("reads %s to its end", (text, shown) => {
  const { value, end } = readCtyValue(`was ${text}, but now null`, 4);
  expect([showValue(value), end]).toEqual([shown, 4 + text.length]);
});

it("gives nothing for a value that is cut", () => {
  expect(readCtyValue('cty.ListVal([]cty.Value{cty.StringVal("a"), cty.Str')).toBeUndefined();
});
