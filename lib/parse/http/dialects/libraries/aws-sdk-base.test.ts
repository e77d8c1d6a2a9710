import { expect, test } from "vitest";
import { exchangesOf, structured } from "../../../../testing/http";

const request = (rpc: string, fields = {}) =>
  structured("HTTP Request Sent", {
    "http.method": "POST",
    "http.url": "https://ec2.example/",
    "rpc.method": "EC2/DescribeVpcs",
    "http.request.header.amz_sdk_invocation_id": rpc,
    tf_req_id: rpc,
    ...fields,
  });
const response = (rpc: string, status: number, fields = {}) =>
  structured("HTTP Response Received", {
    "http.status_code": status,
    "rpc.method": "EC2/DescribeVpcs",
    tf_req_id: rpc,
    ...fields,
  });

test("pairs by RPC and operation", () => {
  const exchanges = exchangesOf(request("a"), request("b"), response("b", 400), response("a", 200));
  expect(exchanges.map((it) => [it.status, it.pairing, it.operation, it.intent])).toEqual([
    [200, "id", "DescribeVpcs", "read"],
    [400, "id", "DescribeVpcs", "read"],
  ]);
  expect(exchanges[0].request.headers).toEqual([{ name: "amz-sdk-invocation-id", value: "a" }]);
});

test("the latest attempt gets the answer", () => {
  const exchanges = exchangesOf(request("a"), request("a"), response("a", 200));
  expect(exchanges.map((it) => [it.status, it.series?.kind])).toEqual([
    [null, "retry"],
    [200, "retry"],
  ]);
});

test("a one-line body is whole although the logger's mark follows", () => {
  const [exchange] = exchangesOf(
    request("a"),
    response("a", 200, { "http.response.body": "<A><b>1</b></A>\n[truncated...]" }),
  );
  expect(exchange.response?.body).toMatchObject({ text: "<A><b>1</b></A>", state: "whole" });
});
