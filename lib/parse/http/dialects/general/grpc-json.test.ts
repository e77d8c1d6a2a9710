import { expect, test } from "vitest";
import { callsOf, exchangesOf, printed } from "../../../../testing/http";

const PATH = "/acme.compute.v1.DiskService/Get";
const half = (side, rest) => printed(`${side} DiskService/Get${JSON.stringify({ method: PATH, ...rest })}`);
const get = (id) => half("Request ", { header: { "x-client-request-id": [`r-${id}`] }, payload: { disk_id: id } });

test("pairs calls that overlap, and gives a code its HTTP status", () => {
  const failure = { payload: {}, status_code: "NOT_FOUND", error: { code: 5, message: "no a1" } };
  expect(callsOf(get("a1"), get("b2"), half("Response", { payload: { id: "b2" } }), half("Response", failure))).toEqual(
    [
      `POST ${PATH} {"disk_id":"a1"} → 404 {"code":5,"message":"noa1"}`,
      `POST ${PATH} {"disk_id":"b2"} → 200 {"id":"b2"}`,
    ],
  );
});

test("reads a code as Go spells it", () => {
  expect(exchangesOf(get("a1"), half("Response", { status_code: "AlreadyExists" }))).toMatchObject([{ status: 409 }]);
});

test("knows a read by its method's name", () => {
  expect(exchangesOf(get("a1"))).toMatchObject([{ operation: "DiskService.Get", intent: "read", status: null }]);
});
