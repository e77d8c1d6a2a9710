import { expect, test } from "vitest";
import { callsOf, exchangesOf, printed, stdout } from "../../../../testing/http";

const block = (call: string, body: string, first = "") =>
  [
    "DEBUG RESTY ",
    "=".repeat(78),
    `${first}~~~ REQUEST ~~~`,
    `${call}  HTTP/1.1`,
    "HOST   : h.example",
    "HEADERS:\n\tAccept: application/json\n\tUser-Agent: acme",
    `BODY   :\n${body}`,
    "-".repeat(78),
    "~~~ RESPONSE ~~~\nSTATUS       : 200 OK\nPROTO        : HTTP/2.0\nTIME DURATION: 80ms",
    'HEADERS      :\n\tEtag: 1\nBODY         :\n{\n   "id": 7\n}',
    "=".repeat(78),
  ].join("\n");

test("reads the block of a whole exchange", () => {
  const [exchange] = exchangesOf(printed(block("GET  /a", "***** NO CONTENT *****")));
  expect(exchange).toMatchObject({ url: "https://h.example/a", status: 200, pairing: "same-record" });
  expect([exchange.request.headers.length, exchange.request.body.format]).toEqual([2, "empty"]);
});

test("reads blocks that share a print, and skips the part for curl", () => {
  const curl = "~~~ REQUEST(CURL) ~~~\n\tcurl -X POST https://h.example/b\n";
  expect(callsOf(stdout(`${block("POST  /a", '{"a":1}')}\n${block("POST  /b", '{"b":1}', curl)}`))).toEqual([
    'POST /a {"a":1} → 200 {"id":7}',
    'POST /b {"b":1} → 200 {"id":7}',
  ]);
});

test("a body that resty left out is masked", () => {
  expect(exchangesOf(printed(block("PUT  /a", "***** BODY IS io.Reader *****")))[0].request.body.state).toBe("masked");
});

test("reads past the lines that version 3 puts around a request", () => {
  const call = "CORRELATION ID: g7oc\nPOST  /a";
  expect(callsOf(printed(block(call, '{"a":1}\nATTEMPT       : 1')))).toEqual(['POST /a {"a":1} → 200 {"id":7}']);
  const none = "***** NO CONTENT *****\nRETRY TRACE ID: c1\nATTEMPT       : 2";
  expect(exchangesOf(printed(block(call, none)))[0].request.body.format).toBe("empty");
});
