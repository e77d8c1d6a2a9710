import { expect, test } from "vitest";
import { callsOf, exchangesOf, structured } from "../../../../testing/http";

const lines = (...messages: string[]) => messages.map((it) => structured(it, { tf_req_id: "r", tf_rpc: "Configure" }));
const put = [
  "Fastly --> PUT https://h.example/a",
  "Fastly Header: Fastly-Key: [REDACTED]",
  "Fastly Header: Accept: */*",
  "Fastly Body: port=443",
];

test("joins a record for each header and body", () => {
  const answer = [
    "Fastly <-- 400 Bad Request",
    "Fastly Response Header: Server: gw",
    'Fastly Response Body: {"msg":"no...[truncated]',
  ];
  const [{ request, response, pairing }] = exchangesOf(...lines(...put, ...answer));
  expect(request.headers.map(({ name }) => name)).toEqual(["fastly-key", "accept"]);
  expect(request.body).toMatchObject({ format: "form", text: "port=443" });
  expect(response?.body).toMatchObject({ text: '{"msg":"no', state: "cut" });
  expect(pairing).toBe("order");
});

test("a body goes to the write, although a read was logged in between", () => {
  const calls = lines(put[0], "Fastly --> GET https://h.example/b", put[3], "Fastly <-- 200 OK", "Fastly <-- 200 OK");
  expect(callsOf(...calls)).toEqual(["PUT /a port=443 → 200", "GET /b → 200"]);
});
