import { expect, test } from "vitest";
import {
  callsOf,
  exchangesOf,
  printed,
  RUN_START,
  requestDump,
  responseDump,
  stdout,
  structured,
} from "../../../../testing/http";

const [request, response] = [requestDump("POST /a", '{"a":1}'), responseDump(201, '{"id":7}')];
const RULE = "-".repeat(40);

test.each<[string, string[]]>([
  ["a date alone on the line before", [printed(`\n${request}`, "Max retries: 3  Current retry: 0", `\n${response}`)]],
  [
    "a start in mid-line",
    [printed(`client.go:486: Dump Request ${request}`, `client.go:9: Dump Response ${response}`)],
  ],
  ["banners", [printed(`>>>>>>>>>> REQUEST:\n${request}`, `<<<<<<<<<< RESULT:\n${response}\n${RULE}`)]],
  ["prints", [stdout(`--- Request:\n${request}`), stdout(`--- Response:\n${response}`)]],
  ["one print", [stdout(`${request}\n${response}\ndone`)]],
  ["fields", [structured("HTTP request", { dump: request }), structured("HTTP response", { dump: response })]],
  ["two fields of one record", [structured("Round trip", { response, request })]],
  ["a record for each line", [printed(...`${request}\n${response}`.split("\n"))]],
  [
    "indented lines",
    [structured(`Request\n${request.replace(/^/gm, "  ")}`), structured(`Response\n${response.replace(/^/gm, "  ")}`)],
  ],
  ["no empty line before the body", [printed(request.replace("\n\n", "\n"), response.replace("\n\n", "\n"))]],
  ["a summary first", [printed(`POST /a [201] 3ms\nRequest: ${request}\nResponse: ${response}`)]],
  [
    "fences in an issue",
    [`It sends\n\`\`\`\n${request}\n\`\`\`\nand gets\n\`\`\`\n${response}\n\`\`\`\nwhich is odd.`],
  ],
])("reads dumps with %s", (_, records) => {
  expect(callsOf(...records)).toEqual(['POST /a {"a":1} → 201 {"id":7}']);
});

test("pairs by a number in the banner", () => {
  const numbered = (half: string, number: number, dump: string) =>
    `\n--- Acme SDK ${half} ${number} : ---\n${dump}\n${RULE}`;
  const requests = [1, 2].map((number) => numbered("REQUEST", number, requestDump(`GET /${number}`)));
  expect(callsOf(printed(...requests, numbered("RESPONSE", 1, responseDump(404))))).toEqual([
    "GET /1 → 404",
    "GET /2 → none",
  ]);
});

test("joins chunks without believing their sizes", () => {
  const chunked = 'HTTP/1.1 200 OK\nTransfer-Encoding: chunked\n\n8000\n{"na\n2\nme":1}\n0\n\nnext print';
  expect(callsOf(printed(requestDump("GET /a"), chunked))).toEqual(['GET /a → 200 {"name":1}']);
});

test("a dump without its body says so", () => {
  const [exchange] = exchangesOf(printed("PUT /a HTTP/1.1\nHost: h.example\nContent-Length: 12\n"));
  expect(exchange.request.body.state).toBe("unlogged");
});

test.each([
  ["a plan's heredoc", `      + send = <<-EOT\n${request.replace(/^/gm, "            ")}\n        EOT`],
  ["a printed error", `Error: Request Diagnostics\n\n${request}\n\n${response}`],
  ["a boxed error", `╷\n│ Error: failed\n${request.replace(/^/gm, "│ ")}\n╵`],
  [
    "a logged error",
    structured("Response contains error diagnostic", { diagnostic_detail: `${request}\n${response}` }),
  ],
  ["a health check's setting", printed("Monitor send string: GET /health HTTP/1.1")],
  ["a body that holds a request", printed('Created monitor {"send":"GET / HTTP/1.1\\r\\nHost: a\\r\\n"}')],
])("%s is no exchange", (_, text) => {
  expect(callsOf(text)).toEqual([]);
});

test.each(["Error: could not create it: status 400\n", "Error:  \n", "Error: no\n\n### Debug output"])(
  "a dump that a reporter pasted under %j is an exchange",
  (error) => {
    expect(callsOf(`${error}\n${request}\n\n${response}`)).toEqual(['POST /a {"a":1} → 201 {"id":7}']);
  },
);

test("a dump under an error is the error's own in a whole log, or where the error announces it", () => {
  expect(callsOf(RUN_START, `\nError: could not create it\n\n${request}\n\n${response}`)).toEqual([]);
  expect(callsOf(`Error: this call failed:\n\n${request}\n\n${response}`)).toEqual([]);
});

test("a target with a space is kept as it was sent", () => {
  expect(callsOf(printed(requestDump("GET /a?name=b c"), responseDump(400)))).toEqual(["GET /a?name=b c → 400"]);
});
