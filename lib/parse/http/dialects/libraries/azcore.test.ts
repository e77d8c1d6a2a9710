import { expect, test } from "vitest";
import { callsOf, exchangesOf, printed } from "../../../../testing/http";

const call = (path: string) => `   GET https://h.example${path}\n   Authorization: REDACTED\n`;
const request = (path: string) => `Request: ==> OUTGOING REQUEST (Try=1)\n${call(path)}`;
const response = (path: string) =>
  `Response: ==> REQUEST/RESPONSE (Try=1/3ms, OpTime=3ms) -- RESPONSE RECEIVED\n${call(path)}   ${"-".repeat(80)}\n   RESPONSE Status: 200 OK\n   Etag: 1\n`;
const live = (path: string) =>
  `Live traffic: {"request":{"method":"GET","url":"https://h.example${path}","body":""},"response":{"statusCode":200,"body":"{}"}}`;

test("reads the blocks, which show no bodies", () => {
  const [exchange] = exchangesOf(
    printed("Retry: =====> Try=1", request("/token"), response("/token"), "Retry: response 200"),
  );
  expect(exchange).toMatchObject({
    path: "/token",
    status: 200,
    response: { headers: [{ name: "etag", value: "1" }] },
  });
  expect(exchange.response?.body.state).toBe("unlogged");
});

test("an attempt that is logged three times is one exchange, and a repeat is another", () => {
  const attempt = [request("/a?k=REDACTED"), response("/a?k=REDACTED"), live("/a?k=1"), "Retry: response 200"];
  expect(callsOf(printed(...attempt, ...attempt))).toEqual(["GET /a?k=1 → 200 {}", "GET /a?k=1 → 200 {}"]);
});

test("a request that failed stays unanswered", () => {
  const failure = `Response: ==> REQUEST/RESPONSE (Try=1/3ms, OpTime=3ms) -- REQUEST ERROR\n${call("/a")}   EOF`;
  expect(callsOf(printed(request("/a"), failure, live("/a").replace("200", "0")))).toEqual(["GET /a → none"]);
});
