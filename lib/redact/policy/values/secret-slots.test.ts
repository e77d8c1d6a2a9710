import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { logged, madeUp, redacted, remarked } from "../../../testing/redaction";
import { PROFILES } from "../../settings";
import { hidesNothing } from "../looks";
import { TOKEN_FORMATS } from "../shapes/tokens";

const fixture = (name) => readFileSync(new URL(`../../fixtures/${name}`, import.meta.url), "utf8");
const quoted = (text) => JSON.stringify(text);
const asXml = (text) => text.replace(/[<>&"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const asForm = (text) => new URLSearchParams({ a: text }).toString().slice(2);

/** What people and generators put in a password's place, and what only resembles a mask, a file, HCL or a number. */
const value = fc
  .oneof(
    fc.string({ minLength: 1, maxLength: 30 }),
    fc.string({ unit: "grapheme", minLength: 1, maxLength: 8 }),
    fc.nat().map(String),
    fc.stringMatching(/^[a-z]{1,9}(?:[ ._/-][a-z]{1,9}){0,3}$/),
    fc.stringMatching(/^[A-Za-z]{1,6}(?:xxxx|XXXX|\*\*\*)[a-z\d]{1,5}$/),
    fc.stringMatching(/^(?:user|id|word|account|9000|\$[A-Z]{5})\d{1,6}$/),
    fc.constantFrom("password", "enabled", "main.tf", "/etc/key.pem", "var.x", "arn:aws:a", "https://a.io/b", "ACTIVE"),
  )
  .filter((text) => text === text.trim() && !hidesNothing(text));
/** Where nothing marks its end, a value has no space or quote, and does not start as a group or a comment does. */
const bare = value.filter((text) => /^[^\s"'\\;,[{(<|>#&=-][^\s"'\\;,]*$/.test(text) && !text.startsWith("var."));

const QUOTED = {
  JSON: (key, text) => `{"size":3,${quoted(key)}:${quoted(text)}}`,
  "JSON in JSON": (key, text) => `{"config":${quoted(`{${quoted(key)}:${quoted(text)}}`)}}`,
  "a list": (key, text) => `{${quoted(key)}:[${quoted(text)}]}`,
  "a map": (key, text) => `{${quoted(key)}:{"alice":${quoted(text)}}}`,
  "a name and a value": (key, text) => `[{"name":${quoted(key)},"value":${quoted(text)}}]`,
  "the next line": (key, text) => `${quoted(key)}:\n  ${quoted(text)}`,
  XML: (key, text) => `<Login><${key}>${asXml(text)}</${key}></Login>`,
  "a form": (key, text) => `size=3&${key}=${asForm(text)}&mode=fast`,
  YAML: (key, text) => `spec:\n  ${key}: ${quoted(text)}\n  size: 3`,
  "a plan": (key, text) => `      + ${key} = ${quoted(text)}`,
  "a Go struct": (key, text) => `api.Login{Size:3, ${key}:${quoted(text)}}`,
  "a flag": (key, text) => `tool --${key} ${quoted(text)} --size 3`,
};

const BARE = {
  "a header": (key, text) => logged("x", `GET /v1/a HTTP/1.1\nX-${key}: ${text}\nAccept: */*\n`),
  "an environment": (key, text) => `export ${key.toUpperCase()}=${text}`,
  "YAML without quotes": (key, text) => `spec:\n  ${key}: ${text}\n  size: 3`,
  "YAML on the next line": (key, text) => `spec:\n  ${key}:\n    ${text}\n  size: 3`,
};

describe.each([
  [QUOTED, value],
  [BARE, bare],
])("any value in a secret's slot goes whole, under every profile", (notations, values) => {
  test.each(Object.entries(notations))("in %s", async (_, spell) => {
    const key = fc.constantFrom("password", "client_secret", "api_key", "authToken", "passphrase");
    const property = fc.asyncProperty(key, values, fc.constantFrom(...PROFILES), async (key, text, profile) => {
      const expected = await redacted(spell(key, "REDACTED-secret-9"), { profile });
      const output = await redacted(spell(key, text), { profile });
      expect(output.replace(/REDACTED-[a-z]+-\d+/, "REDACTED-secret-9")).toBe(expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test.each(PROFILES)("values that resemble something harmless go under %s", async (profile) => {
  for (const name of ["secret-slots.log", "placeholder-like.log"]) {
    const log = fixture(name);
    const output = await redacted(log, { profile });
    const values = [...log.matchAll(/":"([^"]+)"|password=(\S+)/g)].map((match) => match[1] ?? match[2]);
    expect(values.length).toBeGreaterThan(2);
    expect(values.filter((text) => output.includes(text))).toEqual([]);
  }
});

const ALPHABETS = { a: undefined, h: "0123456789abcdef", n: "0123456789", U: "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567" };

test.each(TOKEN_FORMATS)("a token of $issuer is a credential, even where an id would stand", async ({ example }) => {
  const token = example.replace(/\{(\w)(\d+)\}/g, (_, kind, length, at) =>
    madeUp(Number(length), at + 1, ALPHABETS[kind]),
  );
  const marked = `{"id":"«${token}»"} GET /v1/things/«${token}» request_id=«${token}»`;
  expect(await remarked(marked, { profile: "credentials" })).toBe(marked);
});

test("an answer is read as its request says, however many segments lie between them", async () => {
  const dump = (side, text) =>
    logged("x", `X API ${side} Details:\n---[ ${side.toUpperCase()} ]${"-".repeat(39)}\n${text}\n${"-".repeat(53)}`);
  const call = (path) =>
    dump("Request", `GET ${path} HTTP/1.1\nHost: api.github.com\n`) +
    logged("y", "waiting").repeat(3000) +
    dump("Response", `HTTP/1.1 200 OK\nServer: gw\n\n{"value":"tulip"}`);
  const options = { profile: "credentials", blockBytes: 1000, segmentBytes: 20_000 } as const;
  expect(await redacted(call("/v2/secrets/db"), options)).not.toContain("tulip");
  expect(await redacted(call("/v2/records/db"), options)).toContain("tulip");
});
