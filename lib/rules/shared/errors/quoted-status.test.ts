import { expect, it } from "vitest";
import { quotedStatus } from "./quoted-status";

it.each([
  ["https response error StatusCode: 403, RequestID: 1", 403],
  ["InvalidParameter: bad value status code: 400, request id: 1", 400],
  ["googleapi: Error 409: already exists", 409],
  ["unexpected status 404 (404 Not Found) with error", 404],
  ["RESPONSE 409: 409 Conflict", 409],
  ['POST https://api.acme.dev/v2/things: 422 (request "1") name is invalid', 422],
  ["[POST /things][400] createThingBadRequest", 400],
  ["[PUT /things/{id}] updateThing (status 500): {}", 500],
  ["URL: PUT https://api.acme.dev/v1/a Code: 403. Errors: * permission denied", 403],
  ["Expected HTTP response code [201 202] when accessing [POST /things], but got 409 instead", 409],
  ["Error: 400-InvalidParameter, size is wrong", 400],
  ["Error creating the thing: [400] [label] must be unique", 400],
  ["API returned 503", 503],
  ["Unexpected response code: 500 (rpc error)", 500],
  ["HTTP 401 :: {}", 401],
  ["API error 431 (CSExceptionErrorCode: 4350): bad", 431],
  ['failed: {"statusCode":400,"error":"bad"}', 400],
  ["bad response from the API, status was 502", 502],
  ["non-2xx response (404)", 404],
  ["failed with http code 400 and message x", 400],
  ["400 - Bad Request: Title: x", 400],
  ["creating the thing: Bad Request", 400],
  ["expected status code 200, got 201", 201],
  ["unexpected status code: 202, expected 200", 202],
  ["unexpected HTTP status code. Expected: 200 Got: 204", 204],
  ["unexpected status: Created", 201],
])("reads the status in %s", (text, status) => {
  expect(quotedStatus(text)).toBe(status);
});

it.each([
  "dial tcp 10.0.0.1:443: connect: connection refused",
  "expected port to be in the range (1 - 500), got 70000",
  "expected ttl to be at most 300, got 450",
  "error code 40001: no such thing",
  "reading the thing (404): empty result",
  "the field is forbidden here",
])("finds none in %s", (text) => {
  expect(quotedStatus(text)).toBeUndefined();
});
