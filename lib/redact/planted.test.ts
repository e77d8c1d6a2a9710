import fc from "fast-check";
import { expect, test } from "vitest";
import { logged, redacted } from "../testing/redaction";
import { SAMPLE_LOG } from "../testing/sample-log";
import { PROFILES } from "./settings";

const quoted = (text) => JSON.stringify(text);
const asGo = (text) => quoted(text).replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
const asXml = (text) => text.replace(/[<>&"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const asForm = (text) => new URLSearchParams({ a: text }).toString().slice(2);
/** Terraform's logger escapes quotes but no backslashes, and prints several lines as a block. */
const asField = (text) =>
  text.includes("\n") ? `\n${text.replace(/^/gm, "  | ")}\n  ` : `"${text.replaceAll('"', '\\"')}"`;
const base64 = (text) => Buffer.from(text).toString("base64");
const hex = (text) => Buffer.from(text).toString("hex");
const byteList = (text) => [...Buffer.from(text)].map((byte) => `0x${byte.toString(16)}`).join(", ");

// Easy to say and in lower case, so that no shape gives it away: only its place can.
const syllable = fc.constantFrom("ba", "de", "lo", "mi", "nu", "ra", "so", "ti", "ve");
const core = fc.array(syllable, { minLength: 5, maxLength: 8 }).map((it) => it.join(""));
const trimming = fc.string({ unit: fc.constantFrom(..."Az9 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~éж"), maxLength: 5 });
const secret = fc
  .tuple(trimming, core, trimming)
  .map(([head, core, tail]) => ({ core, value: `K${head}${core}${tail}7` }));

const name = fc.constantFrom("password", "client_secret", "apiKey", "AUTH_TOKEN", "privateKey", "db-passphrase");

const PLACES = [
  (key, value) => `{"size":3,${quoted(key)}:${quoted(value)},"mode":"fast"}`,
  (key, value) => `{\n  "spec": {\n    ${quoted(key)}: ${asGo(value)}\n  }\n}`,
  (key, value) => `[{"name":${quoted(key)},"value":${asGo(value)}}]`,
  (_, value) => `{"kind":"Secret","data":{"a":"${base64(value)}"}}`,
  (key, value) => `<Login><${key}>${asXml(value)}</${key}></Login>`,
  (key, value) => `mode=fast&${key}=${asForm(value)}&size=3`,
  (key, value) => `spec:\n  ${key}: ${quoted(value)}\n  mode: fast`,
  (key, value) => `      + ${key} = ${quoted(value)}`,
  (key, value) => `api.Login{Mode:"fast", ${key}:${quoted(value)}}`,
  (_, value) => `postgres://app:${asForm(value).replaceAll("+", "%20")}@localhost/app`,
  (_, value) => `Authorization: Basic ${base64(`app:${value}`)}`,
];

const NESTINGS = [
  (text) => `{"config":${quoted(text)}}`,
  (text) => `{"config":${asGo(text)}}`,
  (text) => `mode=fast&config=${asForm(text)}`,
  (text) => `<Config>${asXml(text)}</Config>`,
  (text) => `{"config":"${base64(text)}"}`,
  (text) => `{"config":"${hex(text)}"}`,
  (text) => `Body:[]uint8{${byteList(text)}}`,
];

const SPELLINGS = [(text) => text, quoted, asGo, (text) => quoted(asGo(text)), asXml, asForm, base64, hex];

function chunked(body, size) {
  const chunks = body.match(new RegExp(`.{1,${size}}`, "gsu"));
  const framed = chunks.map((chunk) => `${Buffer.byteLength(chunk).toString(16)}\r\n${chunk}\r\n`).join("");
  return logged("x", `HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n${framed}0\r\n`);
}

const frame = fc.oneof(
  fc.constant((body) => `${body}\n`),
  fc.constant((body) => logged("x", `HTTP/1.1 200 OK\nServer: gw\n\n${body}`)),
  fc.constant((body) =>
    logged(
      "x",
      `Sending HTTP Request:${body.includes("\n") ? "\n  " : " "}tf_http_req_body=${asField(body)} tf_rpc=Apply`,
    ),
  ),
  fc.constant(
    (body) => `${quoted({ "@level": "debug", "@message": body, "@timestamp": "2025-03-04T09:10:11.000000Z" })}\n`,
  ),
  fc.integer({ min: 7, max: 60 }).map((size) => (body) => chunked(body, size)),
);

const planting = fc.record({
  secret,
  name,
  place: fc.constantFrom(...PLACES),
  nestings: fc.array(fc.constantFrom(...NESTINGS), { maxLength: 3 }),
  frame,
  spell: fc.constantFrom(...SPELLINGS),
  positions: fc.tuple(fc.nat(), fc.nat()),
  profile: fc.constantFrom(...PROFILES),
  blockBytes: fc.constantFrom(150, 1000, 100_000),
});

/** The core, and the part of its base64 and hex that does not depend on what surrounds it. */
function tracesOf(core) {
  return [core, hex(core), byteList(core), ...[0, 1, 2].map((shift) => base64(core.slice(shift)).slice(0, 8))];
}

test.each([
  ["a log", async () => SAMPLE_LOG],
  ["a log that is redacted already", () => redacted(SAMPLE_LOG)],
])("a secret planted in %s, in any place, nesting and chunks, is gone in every spelling", async (_, base) => {
  const records = (await base()).split(/^(?=\d{4}-\d\d-\d\dT)/m);
  const property = fc.asyncProperty(planting, async (it) => {
    const body = it.nestings.reduce((text, nest) => nest(text), it.place(it.name, it.secret.value));
    const echo = logged("y", `checksum ${it.spell(it.secret.value)} is wrong`);
    const [at, echoAt] = it.positions.map((position) => position % records.length);
    const log = records.toSpliced(at, 0, it.frame(body)).toSpliced(echoAt, 0, echo).join("");

    const output = await redacted(log, { profile: it.profile, blockBytes: it.blockBytes, segmentBytes: it.blockBytes });
    const whole = output.replace(/\r\n[\da-f]+\r\n/g, "");
    expect(
      tracesOf(it.secret.core).filter((trace) => whole.includes(trace)),
      log,
    ).toEqual([]);
    expect(output.split("\n")).toHaveLength(log.split("\n").length);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
