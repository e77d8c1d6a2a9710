import { expect, test } from "vitest";
import { callsOf, printed, requestDump, responseDump, stdout } from "../../../../testing/http";

const quote = (dump: string) => JSON.stringify(dump.replaceAll("\n", "\r\n"));
const [request, response] = [quote(requestDump("PUT /a", '{"a":"b"}')), quote(responseDump(200, '{"say":"\\"hi\\""}'))];
const EXPECTED = ['PUT /a {"a":"b"} → 200 {"say":"\\"hi\\""}'];

test("undoes the quoting of a print", () => {
  expect(callsOf(stdout(`http.Request (dump): ${request}`), stdout(`http.Response (dump): ${response}`))).toEqual(
    EXPECTED,
  );
});

test("reads dumps that a JSON logger quoted", () => {
  expect(
    callsOf(printed(`{"level":"debug","request":${request}}`, `{"level":"debug","response":${response}}`)),
  ).toEqual(EXPECTED);
});
