import { describe, expect, test } from "vitest";
import { recordsOf } from "../../testing/records";
import { asCutByGitLab, asPowerShell, WRAPPINGS } from "../../testing/wrappings";
import { fieldText } from "./record";

const TS = "2024-03-04T09:10:11.123Z";
const P = `${TS} [DEBUG] provider.terraform-provider-acme_v1.2.3_x5`;
const Q = `${TS} [DEBUG] provider.terraform-provider-other_v2.0.0`;
const log = (...lines) => `${lines.join("\n")}\n`;
const messages = (text) => recordsOf(text).map((record) => record.message.text);
const outline = (text, blockBytes) =>
  recordsOf(text, blockBytes).map(({ kind, level, provider, message, fields }) => ({
    kind,
    level,
    provider,
    message: message.text,
    fields: fields.map(({ key, value }) => [key, value.text]),
  }));

/** The input's own characters behind a piece of a passage. */
function origin(text, passage, piece) {
  const at = passage.text.indexOf(piece);
  return passage.locate(at, at + piece.length).map(({ line, from, to }) => text.split("\n")[line - 1].slice(from, to));
}

describe("heads", () => {
  test("old and new stamps, levels and loggers are read", () => {
    const records = recordsOf(
      log(
        "2019/03/04 09:10:11 [INFO] Terraform version: 0.11.11",
        "2019-03-04T09:10:12.500+0100 [WARN]  plugin.terraform-provider-google-beta_v1.2.3_x4: hello",
        `${TS} [DEBUG] provider.terraform-provider-acme.exe: hi: timestamp=${TS}`,
        `${TS} [DEBUG] backend-s3: HTTP Request Sent: http.method=GET`,
      ),
    );
    expect(records.map(({ level, provider, message }) => [level, provider, message.text])).toEqual([
      ["info", undefined, "Terraform version: 0.11.11"],
      ["warn", "google-beta", "hello"],
      ["debug", "acme", "hi"],
      ["debug", undefined, "HTTP Request Sent"],
    ]);
    expect(records[1].time - records[0].time).toBe(1500);
  });

  test("a head that GitHub's page has written over still starts a record", () => {
    expect(outline(log('Error: -04T09:10:11.123Z [ERROR] vertex "a.b" error: no'))).toMatchObject([
      { kind: "log", level: "error", message: 'vertex "a.b" error: no' },
    ]);
  });

  test("a line whose start old Terraform tore off stays in its dump", () => {
    const head = `${TS} [DEBUG] plugin.terraform-provider-acme_v1.2.3_x4:`;
    const text = log(`${head} 2024/03/04 09:10:11 [DEBUG] a`, "vider-acme_v1.2.3_x4: b", head.slice(20).concat(" c"));
    expect(messages(text)).toEqual(["a\nb\nc"]);
    expect(messages(log(`${head} [DEBUG] a`, `${head} b`, "st: c", `${head} d`))).toEqual(["a\nb\nst: c\nd"]);
  });

  test("in an acceptance test the provider is known by its fields", () => {
    const [record] = recordsOf(
      log(`${TS} [DEBUG] acme: Sending: tf_provider_addr=registry.example/x/acme tf_rpc=Read`),
    );
    expect([record.provider, record.message.text]).toEqual(["acme", "Sending"]);
  });
});

describe("the console", () => {
  test("a plan that follows a record is not part of it", () => {
    const text = log(`${TS} [DEBUG] provider: plugin exited`, "", "Terraform will perform the following actions:");
    expect(recordsOf(text).map(({ kind }) => kind)).toEqual(["log", "console"]);
  });

  test("a warning keeps its list, and progress after it goes to the console", () => {
    const text = log(`${TS} [WARN]  Provider "x" produced`, "      - .a: was null", "acme_thing.a: Creating...");
    expect(messages(text)).toEqual(['Provider "x" produced\n      - .a: was null', "acme_thing.a: Creating..."]);
  });

  test("a dump in an excerpt ends at the fence", () => {
    const text = log(`${P}: Request:`, "GET /a HTTP/1.1", "Host: b", "```", "That is all.");
    expect(messages(text)).toEqual(["Request:\nGET /a HTTP/1.1\nHost: b", "```\nThat is all."]);
  });

  test("a slice's mark ends the record before it", () => {
    const text = log(`${P}: Request:`, "GET /a HTTP/1.1", "[tfsift gap: 2 lines left out]", "rest");
    expect(messages(text)).toEqual(["Request:\nGET /a HTTP/1.1", "[tfsift gap: 2 lines left out]", "rest"]);
  });
});

describe("routes", () => {
  test("Go's log inside a structured record loses its inner head, and gives its level", () => {
    const text = log(`${P.replace("DEBUG", "INFO")}: 2024/03/04 09:10:11 [DEBUG] a\r`, `b: timestamp=${TS}`);
    expect(outline(text)).toMatchObject([{ level: "debug", message: "a\nb" }]);
  });

  test("lines that each have a head are joined, whoever writes between them", () => {
    const text = log(
      `${P}: 2024/03/04 09:10:11 [DEBUG] a`,
      `${Q}: 2024/03/04 09:10:11 [DEBUG] x`,
      P,
      `${TS} [DEBUG] core`,
      `${Q}: y`,
      `${P}: b`,
      `${P}: 2024/03/04 09:10:11 [DEBUG] next`,
    );
    expect(messages(text)).toEqual(["a\n\nb", "x\ny", "core", "next"]);
  });

  test("an overlong record is put together from its raw JSON, and a value across the cut is traced", () => {
    const json = JSON.stringify({ "@level": "debug", "@message": "Got", body: '{"token":"k3Jd9fQx"}', status: 200 });
    const cut = json.indexOf("9fQx");
    const text = log(`${P}: ${json.slice(0, cut)}`, `${P}: ${json.slice(cut)}`);
    const [record] = recordsOf(text);
    expect([record.message.text, fieldText(record, "status"), record.rejoined]).toEqual(["Got", "200", true]);
    expect(origin(text, record.fields[0].value, "k3Jd9fQx")).toEqual(["k3Jd", "9fQx"]);
  });

  test("an overlong raw line is put together", () => {
    const text = log(`${P}: [DEBUG] body`, `${P}: ${"a".repeat(65_536)}`, `${P}: bc`, `${P}: d`);
    expect(messages(text)).toEqual([`body\n${"a".repeat(65_536)}bc\nd`]);
  });

  test("printed pieces are joined until another print starts", () => {
    const piece = (text) => `${TS} [WARN]  unexpected data: registry.example/x/acme:stdout="${text}"`;
    const long = "x".repeat(1000);
    expect(outline(log(piece(`GET /${long}`), piece("y HTTP/1.1"), piece("HTTP/1.1 200 OK")))).toMatchObject([
      { provider: "acme", message: `GET /${long}y HTTP/1.1` },
      { provider: "acme", message: "HTTP/1.1 200 OK" },
    ]);
  });

  test("JSON logs go the same routes, and the -json interface is told apart", () => {
    const raw = (message) =>
      JSON.stringify({ "@level": "debug", "@message": message, "@module": "provider.terraform-provider-acme" });
    const event = JSON.stringify({ "@message": "Plan", "@module": "terraform.ui", change: { action: "update" } });
    const records = recordsOf(log(raw("2024/03/04 09:10:11 [DEBUG] a"), raw("b"), event));
    expect(records.map(({ kind, message }) => [kind, message.text])).toEqual([
      ["log", "a\nb"],
      ["event", "Plan"],
    ]);
    expect(fieldText(records[1], "change")).toBe('{"action":"update"}');
  });
});

describe("wrappers", () => {
  const SAMPLE = log(
    `${TS} [INFO]  Terraform version: 1.9.8`,
    `${P}: HTTP Response Received: http.status_code=200`,
    "  http.response.body=",
    `  | {"items":"${"word ".repeat(40)}","id":"${"0123456789".repeat(30)}"}`,
    `   rpc.method=List timestamp=${TS}`,
    `${P}: 2024/03/04 09:10:11 [DEBUG] ${"/segment".repeat(30)}`,
    `${P}:   indented`,
    "acme_thing.a: Refreshing state... [id=1]",
    "",
    "  # acme_thing.a will be updated in-place",
  );

  test.each(Object.entries(WRAPPINGS))("%s changes no record", (_, wrap) => {
    expect(outline(wrap(SAMPLE))).toEqual(outline(SAMPLE));
  });

  test("lines that GitLab or PowerShell cut are put together", () => {
    expect(outline(asCutByGitLab(SAMPLE, 50))).toEqual(outline(SAMPLE));
    expect(outline(asPowerShell(SAMPLE)).toSpliced(1, 1)).toEqual(outline(SAMPLE));
  });

  test("blocks of any size give the same records", () => {
    for (const text of [SAMPLE, asPowerShell(SAMPLE), WRAPPINGS.colours(SAMPLE)]) {
      expect(outline(text, 1)).toEqual(outline(text));
    }
  });

  test("a value is traced through prefix and colours", () => {
    const text = log(`09:10:11.123 STDOUT [app] tofu: \x1b[32m+\x1b[0m key = "se\x1b[0mcret"`);
    expect(origin(text, recordsOf(text)[0].message, "secret")).toEqual(["se", "cret"]);
    expect(recordsOf(text)[0].rejoined).toBe(true);
  });

  test("colours whose escape character is lost go, and durations stay", () => {
    expect(messages(log("[0m[1ma.b: Still creating... [1m10s elapsed][0m"))).toEqual([
      "a.b: Still creating... [1m10s elapsed]",
    ]);
  });

  test("Terragrunt's units are read apart, with the heads that it has rewritten", () => {
    const line = (level, unit, text) => `09:10:11.123 ${level.padEnd(6)} [${unit}] tofu: ${text}`;
    const start = (unit) => line("DEBUG", unit, "TF_LOG: provider.terraform-provider-acme: Got: a=1");
    const text = log(
      start("x"),
      start("y"),
      line("STDERR", "x", "  body="),
      line("STDERR", "y", "  body="),
      line("STDOUT", "x", "acme_thing.a: Creating..."),
      line("STDERR", "y", "  | two"),
      line("STDERR", "x", "  | one"),
      line("STDERR", "x", `   timestamp=${TS}`),
      line("STDERR", "y", `   timestamp=${TS}`),
    );
    expect(
      recordsOf(text).map((record) => [record.unit, record.provider, fieldText(record, "body"), record.time]),
    ).toEqual([
      ["x", "acme", "one", Date.parse(TS)],
      ["y", "acme", "two", Date.parse(TS)],
      ["x", undefined, undefined, undefined],
    ]);
  });

  test("all that Terragrunt's JSON says beside the message is in some record", () => {
    const text = log(JSON.stringify({ time: TS, level: "stdout", "tf-command-args": ["-var", "a=b"], msg: "hi" }));
    expect(outline(text)).toMatchObject([{ fields: [["tf-command-args", '["-var","a=b"]']] }, { message: "hi" }]);
  });

  test("fields whose first line Terragrunt dropped are a record of their own", () => {
    const records = recordsOf(
      log(`${TS} [INFO]  Starting apply for a.b`, "  http.request.body=", "  | A=1", `   timestamp=${TS}`),
    );
    expect(records.map((record) => [record.message.text, fieldText(record, "http.request.body")])).toEqual([
      ["Starting apply for a.b", undefined],
      ["", "A=1"],
    ]);
  });
});

describe("a JSON log that was spread over lines", () => {
  const records = ["one", 'say "two"\n}'].map((text) => ({ "@level": "debug", "@message": text, list: [], size: 1 }));
  const compact = outline(log(...records.map((it) => JSON.stringify(it))));

  test.each([
    ["by jq", log(...records.map((it) => JSON.stringify(it, null, 2)))],
    ["into one array", log(JSON.stringify(records, null, 2))],
  ])("%s gives the same records", (_, text) => {
    for (const blockBytes of [undefined, 7]) {
      expect(outline(text, blockBytes).filter(({ kind }) => kind === "log")).toEqual(compact);
    }
  });

  test("loses no line of a record that was cut short", () => {
    expect(messages(log("{", '  "@level": "debug",', `${TS} [INFO]  next`))).toEqual([
      '{\n  "@level": "debug",',
      "next",
    ]);
  });
});
