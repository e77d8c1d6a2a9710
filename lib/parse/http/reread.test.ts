import { expect, test } from "vitest";
import { textSource } from "../../source/text";
import { asUnredacted } from "../../source/unredacted";
import { exchangesOf, RUN_START, received, sent } from "../../testing/http";
import { readMessage } from "./reread";

const records = [RUN_START, sent("PUT /a", '{"a":1}'), received(200, '{"b":2}')];
const source = asUnredacted(textSource(records.join("\n")));

test("reads each half again from its place", () => {
  const [{ request, response = request, dialect }] = exchangesOf(...records);
  expect(readMessage(source, request.place, "request", dialect).body.text).toBe('{"a":1}');
  expect(readMessage(source, response.place, "response", dialect).headers).toEqual(response.headers);
});

test("a place without a message gives an empty one", () => {
  const { headers, body } = readMessage(source, { input: 0, lines: [1, 1] }, "request", "sdk-transport");
  expect([headers, body.state]).toEqual([[], "unlogged"]);
});
