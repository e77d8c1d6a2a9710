import { expect, test } from "vitest";
import { leftoverRows } from "./leftover-rows";

const group = (key, values) => ({ key, distinct: values.length, values: [...values].map((value) => ({ value })) });
const GROUPS = [group("many", "bcdefghi"), group("six", "opqrtu")];

function listed(filter) {
  const rows = leftoverRows(GROUPS, { search: "", unfolded: [], ...filter });
  return rows.map((row) => row.leftover?.value ?? row.hidden ?? `${row.key}:`).join(" ");
}

test("a long group is folded, unless that would hide just one value", () => {
  expect(listed({})).toBe("many: b c d e f 3 six: o p q r t u");
  expect(listed({ unfolded: ["many"] })).toContain("many: b c d e f g h i six:");
});

test("a search finds folded values, and whole groups by their key", () => {
  expect(listed({ search: "H" })).toBe("many: h");
  expect(listed({ search: "six" })).toBe("six: o p q r t u");
});
