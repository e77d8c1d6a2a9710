import { expect, test } from "vitest";
import { linePassage } from "../../source/passage";
import { splitFields } from "./fields";

const END = "timestamp=2024-03-04T09:10:11.123Z";

function split(text) {
  const { message, fields } = splitFields(linePassage(text, 1));
  return [
    message.text,
    Object.fromEntries(fields.filter(({ key }) => key !== "timestamp").map(({ key, value }) => [key, value.text])),
  ];
}

test.each([
  [
    "old quoting",
    `Sent: a={"b":"c"} note="{"a": "b c"}" empty= ${END}`,
    "Sent",
    { a: '{"b":"c"}', note: '{"a": "b c"}', empty: "" },
  ],
  ["old quoting around XML", `Got: b="<a x="1" y="2"/>" n=1 ${END}`, "Got", { b: '<a x="1" y="2"/>', n: "1" }],
  ["old quoting around lines", `Got: b="{\n "a": 1\n}" n=1 ${END}`, "Got", { b: '{\n "a": 1\n}', n: "1" }],
  [
    "new quoting",
    String.raw`Sent: b="{\"a\":\"say \\"hi\\" x=1\"}" e="" ${END}`,
    "Sent",
    { b: String.raw`{"a":"say \"hi\" x=1"}`, e: "" },
  ],
  [
    "quoting that escapes backslashes too",
    String.raw`Sent: b="{\"a\":\"say \\\"hi\\\"\"}" ${END}`,
    "Sent",
    { b: String.raw`{"a":"say \"hi\""}` },
  ],
  ["a path that ends in a backslash", String.raw`Dir: p="C:\tom\" ${END}`, "Dir", { p: "C:\\tom\\" }],
  ["a list", `Got: Set-Cookie=["a=1", "b=2; c=3"] n=1 ${END}`, "Got", { "Set-Cookie": '["a=1", "b=2; c=3"]', n: "1" }],
  ["a block", `Got: a=1\n  b=\n  | <x>\\r\n  | \\t"y"\n   c=2 ${END}`, "Got", { a: "1", b: '<x>\n\t"y"', c: "2" }],
  ["tabs between tokens", 'Got:\n  b=\n  | \\t"a":\\t"x\\ty",\\t"n":\\t1', "Got", { b: '\t"a":\t"x\\ty",\t"n":\t1' }],
  ["tabs in one line", String.raw`Got: b="{\"a\":\tfalse} key\t=\tv" ${END}`, "Got", { b: '{"a":\tfalse} key\t=\tv' }],
  ["paths", String.raw`Dir: p="C:\tmp\two .\tf AD\tom" ${END}`, "Dir", { p: String.raw`C:\tmp\two .\tf AD\tom` }],
  [
    "numbers",
    'Got: id="4.8211907e+07" n="1e+06" big="1.5e+18"',
    "Got",
    { id: "48211907", n: "1000000", big: "1.5e+18" },
  ],
  ["two blocks", "Got:\n  a=\n  | 1\n  \n  b=\n  | 2\n  ", "Got", { a: "1", b: "2" }],
  ["a message that ends like a field", `GET /\nCookie: a=b: n=1 ${END}`, "GET /\nCookie: a=b", { n: "1" }],
  ["a message with fields' looks", `Try: a=1 b=2: ${END}`, "Try: a=1 b=2", {}],
  ["keys with spaces", `Got: Status Code=200 @module=x ${END}`, "Got", { "Status Code": "200", "@module": "x" }],
  ["prose", "set: a=1 and then more", "set: a=1 and then more", {}],
])("%s", (_, text, message, fields) => {
  expect(split(text)).toEqual([message, fields]);
});

test("a value beside a tab is traced to its own columns", () => {
  const text = String.raw`Got: b="{\"a\":\t\"one two\"}"`;
  const [{ value }] = splitFields(linePassage(text, 1)).fields;
  const [{ from, to }] = value.locate(value.text.indexOf("two"), value.text.indexOf("two") + 3);
  expect(text.slice(from, to)).toBe("two");
});
