import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { assumptionOf, DIALECTS } from "../../parse/http/dialects/all";
import { DIALECT_SAMPLES, SAMPLE_BODY } from "../../testing/dialect-samples";
import { exchangesOf } from "../../testing/http";
import { curlCommand } from "./curl";

const server = createServer(async (request, response) => {
  const { method, url, headers } = request;
  response.end(JSON.stringify({ method, url, type: headers["content-type"], body: await text(request) }));
});
beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
afterAll(() => server.close());

/** What the server gets from the real curl. Whatever host the command names, the connection goes to that server. */
function run(command) {
  const options = `-q -sS --noproxy '*' --connect-to ::127.0.0.1:${server.address().port}`;
  return new Promise((resolve, reject) => {
    const done = (error, output) => (error ? reject(error) : resolve(JSON.parse(output)));
    execFile("bash", done).stdin.end(`curl() { command curl ${options} "\${@/#https:/http:}"; }\n${command}`);
  });
}

const post = (url, text = "", format = "text", headers = []) =>
  run(curlCommand({ method: "POST", url, headers, body: { text, format, state: "whole" } }));

describe.skipIf(process.platform === "win32")("the command runs", () => {
  test.each(DIALECTS.map(({ id }) => id))("for a call in the dialect %s", async (id) => {
    const [{ dialect, method, url, path, query, request }] = exchangesOf(DIALECT_SAMPLES[id]);
    const { headers, body } = request;
    const got = await run(curlCommand({ method, url, headers, body, assumed: assumptionOf(dialect) }));
    expect(dialect).toBe(id);
    expect({ ...got, url: decodeURIComponent(got.url) }).toEqual({
      method: "POST",
      url: decodeURIComponent(query ? `${path}?${query}` : path),
      type: body.text === SAMPLE_BODY ? "application/json" : undefined,
      body: body.text,
    });
  });

  test.each([
    ["https://h.example/a/../b/./c", "/a/../b/./c"],
    ["https://h.example/a//b%2Fc?x[]={y}", "/a//b%2Fc?x[]={y}"],
    ["/a b/#1\t5%", "/a%20b/%231%095%25"],
    ["https://<host>/a", "/a"],
    ["v1/a", "/v1/a"],
  ])("with the URL %j", async (url, asked) => {
    expect((await post(url)).url).toBe(asked);
  });

  test("with the type that was logged, or else that of the body", async () => {
    const logged = [{ name: "content-type", value: "application/vnd.api+json" }];
    const calls = [post("/", "{}", "json", logged), post("/", "<a/>", "xml"), post("/", "a=1", "form")];
    expect((await Promise.all(calls)).map(({ type }) => type)).toEqual([
      "application/vnd.api+json",
      "application/xml",
      "application/x-www-form-urlencoded",
    ]);
  });

  test("with a body too long for an argument", async () => {
    const long = "it's é\n".repeat(40_000);
    expect((await post("/", long)).body).toBe(long);
  });
});
