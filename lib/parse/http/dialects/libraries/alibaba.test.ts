import { expect, test } from "vitest";
import { callsOf, exchangesOf, printed, stdout, structured } from "../../../../testing/http";

const stars = "*".repeat(15);
const client = (sent, domain = "", method = "") =>
  `Domain:${domain}, Version:, ActionName:, Method:${method}, Product:, Region:\n\n${stars}  Request ${stars}\n${JSON.stringify(sent)}\n`;
const block = (action, content) =>
  `\n${stars} ${action} Response ${stars} \n${content}\n[DEBUG TRACE]:\n/src/service_vpc.go:61\n${stars}${stars}\n\n`;

test.each([printed, stdout, (text) => structured(`2024/03/04 09:10:11 ${text}`)])(
  "reads a call by each route",
  (route) => {
    const record = route(block("DescribeVpcs", `{"Total":1}${client('{"VpcId":"v-1"}')}`));
    expect(callsOf(record)).toEqual(['POST / {"VpcId":"v-1"} → 200 {"Total":1}']);
    expect(exchangesOf(record)).toMatchObject([{ operation: "DescribeVpcs", intent: "read" }]);
  },
);

test("takes status, method and host from the older SDK's dump", () => {
  const dump = 'HTTP/1.1 400 Bad Request\nContent-Type: application/json\n\n{"Code":"Throttling"}\n';
  expect(exchangesOf(printed(block("CreateDisk", dump + client("", "ecs.acme.example", "GET"))))).toMatchObject([
    { method: "GET", host: "ecs.acme.example", status: 400, response: { body: { text: '{"Code":"Throttling"}' } } },
  ]);
});

test("claims no answer where the response is nil, and no intent where the action is a path", () => {
  expect(exchangesOf(printed(block("/v1/services", `null${client("{}")}`)))).toMatchObject([
    { path: "/v1/services", status: null, intent: "other" },
  ]);
});
