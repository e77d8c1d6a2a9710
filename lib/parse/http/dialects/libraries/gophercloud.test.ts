import { expect, test } from "vitest";
import { callsOf, exchangesOf, printed } from "../../../../testing/http";

test("joins the six records of an exchange", () => {
  const log = printed(
    "OpenStack Request URL: POST https://h.example:9696/v2.0/ports",
    "OpenStack Request Headers:\nAccept: application/json\nX-Auth-Token: ***",
    'OpenStack Request Body: {\n  "port": 1\n}',
    "OpenStack Response Code: 201",
    "OpenStack Response Headers:\nContent-Type: application/json",
    'OpenStack Response Body: {\n  "id": 2\n}',
  );
  expect(callsOf(log)).toEqual(['POST /v2.0/ports {"port":1} → 201 {"id":2}']);
  expect(exchangesOf(log)[0].request.headers).toHaveLength(2);
});

test("sorts out the records of calls that start at once", () => {
  const urls = ["/users", "/keypairs"].map((path) => `OpenStack Request URL: POST https://h.example${path}`);
  const bodies = ['{"keypair":1}', '{"user":2}'].map((body) => `OpenStack Request Body: ${body}`);
  expect(callsOf(printed(...urls, ...bodies))).toEqual([
    'POST /users {"user":2} → none',
    'POST /keypairs {"keypair":1} → none',
  ]);
});

test("pairs Huawei's records by their key", () => {
  const log = printed(
    "[1709-1] API Request URL: GET https://h.example/a",
    "[1709-2] API Request URL: GET https://h.example/b",
    "[1709-2] API Response Code: 404",
    "[1709-1] API Response Code: 200",
    '[1709-2] API Response Body: {"e":1}',
  );
  expect(callsOf(log)).toEqual(["GET /a → 200", 'GET /b → 404 {"e":1}']);
});
