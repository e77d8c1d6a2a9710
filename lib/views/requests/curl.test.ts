import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { curlCommand } from "./curl";

const URL = "https://api.acme.dev/things";
const body = (text = "", rest = {}) => ({ text, format: "form", state: "whole", ...rest });
const request = (rest) => ({ method: "GET", url: URL, headers: [], body: body(), ...rest });

/** What bash hands to curl, which a function stands in for. */
function argumentsOf(...commands) {
  const script = `curl() { printf '%s\\0' "$@"; printf '\\0\\0'; }\n${commands.join("\n")}`;
  const output = execFileSync("bash", [], { input: script, encoding: "utf8" });
  return output
    .split("\0\0\0")
    .slice(0, -1)
    .map((call) => call.split("\0"));
}

test("a plain GET needs no options", () => {
  expect(curlCommand(request())).toBe(`curl --url ${URL}`);
});

test("a GET with a body stays a GET", () => {
  expect(curlCommand(request({ body: body("{}") }))).toBe(`curl --request GET --url ${URL} \\\n  --data-raw '{}'`);
});

test("headers that curl works out itself are left out", () => {
  const headers = [
    { name: "host", value: "api.acme.dev" },
    { name: "content-length", value: "86" },
    { name: "accept-encoding", value: "gzip" },
    { name: "x-empty", value: "" },
    { name: "accept", value: "*/*" },
  ];
  expect(curlCommand(request({ method: "HEAD", headers })).split(" \\\n  ")).toEqual([
    `curl --head --url ${URL}`,
    "--header 'x-empty;'",
    "--header 'accept: */*'",
    "--compressed",
  ]);
});

test("nothing of a log can become an option, a pattern or the name of a file to read", () => {
  const headers = [{ name: "@notes.txt", value: "x" }];
  expect(curlCommand(request({ method: "POST", url: "-o[1-9]", headers, body: body("@notes.txt") }))).toBe(
    "curl --globoff --url 'https://api-host.invalid/-o[1-9]' \\\n  --data-raw @notes.txt\n# The log gives no host. Replace api-host.invalid with that of the API.",
  );
  expect(curlCommand(request({ url: "file:///notes.txt" }))).toContain(
    "--url https://api-host.invalid/file:///notes.txt",
  );
});

test("a body that is not all there is said to be so", () => {
  expect(curlCommand(request({ method: "PUT", body: body("{", { state: "cut" }) }))).toMatch(/\n# .*only the start/);
  expect(curlCommand(request({ method: "PUT", body: body("\x01", { format: "binary" }) }))).not.toContain("--data");
});

test.skipIf(process.platform === "win32")("bash reads any body back as it was, and sees no control code", () => {
  const piece = fc.constantFrom(
    "'",
    '"',
    "\\",
    "$HOME",
    "$(echo x)",
    "`echo x`",
    "!",
    "\n",
    "\r",
    "\x1b[2J",
    "\u202e",
    "é",
    " ",
    "a",
    "*",
    "~",
  );
  const texts = fc.sample(fc.string({ unit: piece, minLength: 1 }), { seed: 7, numRuns: 300 });
  const commands = texts.map((text) => curlCommand(request({ method: "POST", body: body(text) })));
  expect(argumentsOf(...commands)).toEqual(texts.map((text) => ["--url", URL, "--data-raw", text]));
  expect(commands.join("")).not.toMatch(/[\x1b\r\u202e]/);
});
