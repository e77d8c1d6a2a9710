import { expect, test } from "vitest";
import { decodeForm } from "./form";

test("unescapes names and values, and keeps the values' offsets", () => {
  expect(decodeForm("a%5B0%5D=x+%C3%A9&flag&b=1=2\n")?.children).toMatchObject([
    { key: "a[0]", text: "x é", from: 9, to: 17 },
    { key: "flag", text: "" },
    { key: "b", text: "1=2" },
  ]);
});

test.each(["plain text", "a=1 b=2", '{"a":"b=c"}'])("%j is no form", (text) => {
  expect(decodeForm(text)).toBeUndefined();
});
