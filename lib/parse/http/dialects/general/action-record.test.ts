import { expect, test } from "vitest";
import { callsOf, exchangesOf, printed } from "../../../../testing/http";

const transport = (action, sent, outcome) =>
  printed(
    `######[DEBUG]tencentcloud-sdk-go: [${action}], request: ${sent}, (host [cvm.acme.example], region:[r1]); ${outcome},cost 2ms`,
  );
const retold = (action) =>
  printed(`17-1 api[${action}] success, request body [{"A":1}], response body [{"Response":{}}]`);

test("a transport's record is one call, with its action and host", () => {
  const record = transport("DescribeDisks", '{"Note":"a}; response:{"}', 'response:{"Response":{"Total":0}}');
  expect(callsOf(record)).toEqual(['POST / {"Note":"a};response:{"} → 200 {"Response":{"Total":0}}']);
  expect(exchangesOf(record)).toMatchObject([{ host: "cvm.acme.example", operation: "DescribeDisks", intent: "read" }]);
});

test("a network error leaves the call unanswered", () => {
  expect(callsOf(transport("CreateDisk", "{}", "error:dial tcp: i/o timeout"))).toEqual(["POST / {} → none"]);
});

test("a resource's own account counts only where the transport gives none", () => {
  const calls = exchangesOf(transport("CreateDisk", '{"A":1}', "response:{}"), retold("CreateDisk"), retold("TagDisk"));
  expect(calls.map((it) => `${it.dialect} ${it.operation}`)).toEqual(["tencent CreateDisk", "action-record TagDisk"]);
});

test.each([
  'action=ListZones, request={"A":1}, response={"B":2}, cost 3ms',
  'Action: ListZones, Req: {"A":1}, Resp: {"B":2}',
  '[ListZones] request:{"A":1} response:{"B":2}',
])("reads %s", (text) => {
  expect(callsOf(printed(text))).toEqual(['POST / {"A":1} → 200 {"B":2}']);
});

test.each([
  'api[ListZones] fail, request body [{"A":1}], reason[denied]',
  'built request {"A":1} for response {"B":2}',
])("takes no call from %s", (text) => {
  expect(callsOf(printed(text))).toEqual([]);
});
