import { describe, expect, it } from "vitest";
import { compareTexts } from "../testing/comparisons";
import { log, printedError, times } from "../testing/drawn-log";

const UUIDS = ["3f2b8c1e-77aa-4c1d-9e55-0b6a1c2d3e4f", "9d41c7aa-1b20-4e6f-8a13-5c7e9f0a2b4d"];
const START = `[INFO] Terraform version: 1.9.8\n[INFO] CLI command args: []string{"plan"}`;
const END = "[DEBUG] provider: plugin exited";
const run = (...lines) => log`${[START, ...lines, END].join("\n")}`;
const plan = (...edits) =>
  [
    "Terraform will perform the following actions:\n",
    "  # acme_thing.a will be updated in-place",
    '  ~ resource "acme_thing" "a" {',
    ...edits.map((it) => `      ~ ${it}`),
    "    }\n\nPlan: 0 to add, 1 to change, 0 to destroy.",
  ].join("\n");
const NO_CHANGES = "No changes. Your infrastructure matches the configuration.";
const REFRESH = "acme_thing.a: Refreshing state... [id=7]";

/** Each difference on a line, in the order of their ranks. */
function told(good, bad, numberedApart = false) {
  return compareTexts(good, bad, numberedApart).differences.map((it) => {
    const subject = it.kind === "call" ? `${it.method} ${it.path}` : (it.name ?? it.block ?? it.rule ?? it.what ?? "");
    const details = it.details.map(({ part, name, good = "-", bad = "-" }) => `; ${part} ${name}: ${good} → ${bad}`);
    return `${it.change} ${it.kind} ${subject}`.trim() + details.join("");
  });
}
const calls = (good, bad, numberedApart) =>
  told(run(good), run(bad), numberedApart).filter((it) => it.split(" ")[1] === "call");

describe("two runs are alike in spite of", () => {
  const both = (draw) => [draw(0), draw(1)];
  it.each([
    ["the order of calls", ["> GET /a\n< 200 {}\n> GET /b\n< 200 []", "> GET /b\n< 200 []\n> GET /a\n< 200 {}"]],
    ["the order of keys and items", ['> PUT /a {"x":[1,2],"y":3}\n< 204', '> PUT /a {"y":3,"x":[2,1]}\n< 204']],
    ["the order of a form's list", both((n) => `> POST / Action=Tag&T.${1 + n}.Key=a&T.${2 - n}.Key=b\n< 200 {}`)],
    ["times", both((n) => `> GET /a\n< 200 {"at":"2024-0${n + 1}-01T10:00:00Z","seen":171000000${n}}`)],
    ["request ids", both((n) => `> GET /a\n< 200 {"RequestId":"r${"xy"[n]}","meta":{"etag":"${"pq"[n]}"}}`)],
    ["signatures", both((n) => `> GET /a?X-Amz-Signature=${"pq"[n]}&nonce=${n}&Timestamp=${n}\n< 200 {}`)],
    ["tokens", both((n) => `> POST /a {"ClientToken":"${"pq"[n]}","password":"REDACTED-password-${n + 1}"}\n< 200 {}`)],
    ["sign-ins", both((n) => times(n + 1, () => `> POST /oauth/token\n< 200 {"access_token":"${"pq"[n]}"}`))],
    [
      "the ids of new objects",
      both(
        (n) =>
          `> POST /things {}\n< 201 {"id":${7 + n},"url":"/things/${7 + n}","uid":"${UUIDS[n]}"}\n> POST /parts {"thing_id":${7 + n}}\n< 204`,
      ),
    ],
    [
      "new ids that two objects swap",
      both((n) =>
        times(2, (at) => {
          const id = UUIDS[(at + n) % 2];
          return `> POST /things {"name":"${"ab"[at]}"}\n< 201 {"id":"${id}"}\n> GET /things/${id}\n< 200 {"name":"${"ab"[at]}"}`;
        }),
      ),
    ],
    [
      "the number of polls",
      both(
        (n) =>
          `${times(1 + 3 * n, () => '> GET /jobs/1\n< 200 {"state":"pending"}')}\n> GET /jobs/1\n< 200 {"state":"done"}`,
      ),
    ],
    ["a retry", ["> PUT /a {}\n< 200 {}", "> PUT /a {}\n< 503\n> PUT /a {}\n< 200 {}"]],
    ["where a body is cut", ['> GET /a\n< 200 {"a":"long text","b":[1,2]}', '> GET /a\n< 200 {"a":"long']],
    [
      "the layout of JSON in a string",
      ['> PUT /a {"p":"{\\"a\\":1,\\"b\\":2}"}', '> PUT /a {"p":"{\\"b\\": 2,\\"a\\":1}"}'],
    ],
  ])("%s", (_, [good, bad]) => {
    expect(calls(good, bad)).toEqual([]);
  });

  it("their time, which is still told", () => {
    const [good, bad] = ["1", "40"].map((wait) => run(`> GET /a\nafter ${wait}s\n< 200 {}`));
    expect(compareTexts(good, bad)).toMatchObject({ alike: true, lead: undefined });
    expect(told(good, bad)).toContain("changed time waiting for answers");
    expect(told(good, good.replaceAll("09:10", "11:20"))).toEqual([]);
  });
});

describe("a call", () => {
  it.each([
    ['> PUT /a {"n":1}', '> PUT /a {"n":"1"}', 'request n: 1 → "1"'],
    ['> PUT /a {"n":1,"on":false}', '> PUT /a {"n":1}', "request on: false → -"],
    ['> PUT /a {"x":{"y":[]}}', '> PUT /a {"x":{"y":null}}', "request x.y: [] → null"],
    ['> PUT /a {"l":[]}', '> PUT /a {"l":[4]}', "request l: [] → [4]"],
    ['> PUT /a {"l":[1,2,3]}', '> PUT /a {"l":[3,1]}', "request l[]: 2 → -"],
    ['> PUT /a {"l":[{"a":1},{"a":2}]}', '> PUT /a {"l":[{"a":2}]}', "request l[]: 2 items → 1 item"],
    ['> PUT /a {"port":9000}', '> PUT /a {"port":9001}', "request port: 9000 → 9001"],
    ['> PUT /a {"size":1610612736}', '> PUT /a {"size":2147483648}', "request size: 1610612736 → 2147483648"],
    ['> PUT /a {"role_id":3}', '> PUT /a {"role_id":4}', "request role_id: 3 → 4"],
    ['> PUT /a {"name":"word1"}', '> PUT /a {"name":"word2"}', 'request name: "word1" → "word2"'],
    ["> GET /a?all=true", "> GET /a", 'query all: "true" → -'],
    ["> GET /a\n  Api-Version: 2", "> GET /a\n  Api-Version: 3", 'header api-version: "2" → "3"'],
    ['> GET /a\n< 200 {"on":true}', '> GET /a\n< 200 {"on":false}', "response on: true → false"],
    ['> GET /a\n< 200 {"on":true}', '> GET /a\n< 403 {"why":"no"}', 'status : 200 → 403 { why = "no" }'],
    ["> GET /a\n< 200 {}", "> GET /a", "status : 200 → no answer"],
  ])("is changed from %j to %j", (good, bad, detail) => {
    expect(calls(good, bad).map((it) => it.split("; ").slice(1))).toEqual([[detail]]);
  });

  it("has one entry for its endpoint, however many objects share it", () => {
    const labels = (query) =>
      ["bug", "docs", "wontfix"].map((name) => `> GET /labels/${name}${query}\n< 200 {"name":"${name}"}`).join("\n");
    expect(calls(labels(""), labels("?full=1"))).toEqual(['changed call GET /labels/{id}; query full: - → "1"']);
    expect(compareTexts(run(labels("")), run()).differences[0]).toMatchObject({ change: "removed", count: 3 });
  });

  it("is paired with that of the same object", () => {
    const put = (name, size, more = "") => `> POST /things {"name":"${name}","size":${size}${more}}\n< 204`;
    const added = ',"tier":1';
    expect(calls(`${put("a", 1)}\n${put("b", 2)}`, `${put("b", 2, added)}\n${put("a", 1, added)}`)).toEqual([
      "changed call POST /things; request tier: - → 1",
    ]);
  });

  it("that goes to another known object is changed", () => {
    const known = UUIDS.map((id) => `> GET /things/${id}\n< 200 {}`).join("\n");
    const link = (id) => `${known}\n> POST /links {"to":"${id}"}\n< 204`;
    expect(calls(link(UUIDS[0]), link(UUIDS[1]))).toHaveLength(1);
  });

  it("is missed if it is the read after a write, and added if it is a second write", () => {
    const [read, write] = ["> GET /things/7\n< 200 {}", "> PUT /things/7 {}\n< 200 {}"];
    expect(calls([read, write, read].join("\n"), [read, write, write].join("\n"))).toEqual([
      "added call PUT /things/{id}",
      "removed call GET /things/{id}",
    ]);
  });
});

describe("logs that were redacted apart", () => {
  const get = (path, name) => `> GET /orgs/${path}\n< 200 {"name":"${name}"}`;

  it("match placeholders by position", () => {
    expect(calls(get("org1", "word1-word2"), get("word7", "bucket3"), true)).toEqual([]);
  });

  it("match a placeholder with words that the other redaction kept", () => {
    expect(calls(get("org1", "Acme.Compute/disks"), get("org2", "Word3.Word4/disks"), true)).toEqual([]);
    expect(calls(get("org1", "ip-240-1-0-1"), get("org2", "ip-240-0-0-7"), true)).toEqual([]);
    expect(calls(get("org1", "small"), get("org1", "large"), true)).toHaveLength(1);
    expect(calls(get("org1", "small"), get("org1", "word3"))).toHaveLength(1);
  });

  it("still show a change of case, or a value that is gone", () => {
    expect(calls(get("org1", "Word1"), get("org2", "word4"), true)).toHaveLength(1);
    expect(calls(get("org1", "word1"), get("org2", ""), true)).toHaveLength(1);
  });
});

describe("the lead", () => {
  const noise = (n) => `> POST /audit {"v":${n}}\n< 204`;

  it("is the request that changed and then failed, before its error", () => {
    const good = run(noise(1), '> PUT /things/7 {"size":1}\n< 200 {}');
    const bad = run(noise(2), '> PUT /things/7 {"size":"1"}\n< 400 {}', printedError("updating: 400", "acme_thing.a"));
    expect(told(good, bad)[0]).toMatch(/^changed call PUT \/things\/\{id\}; request size/);
    expect(compareTexts(good, bad).lead).toEqual({
      isCause: true,
      reason: "The request differs, and it fails with 400.",
    });
  });

  it("is the answer whose field a new diff names", () => {
    const read = (zone, n) => `${REFRESH}\n> GET /things/7\n< 200 {"hits":${n},"homeZone":"${zone}"}`;
    const good = run(noise(1), read("EU", 1), NO_CHANGES);
    const differences = told(good, run(noise(2), read("eu", 2), plan('home_zone = "eu" -> "EU"')));
    expect(differences[0]).toBe('changed call GET /things/{id}; response homeZone: "EU" → "eu"; response hits: 1 → 2');
    expect(differences).toContain('added plan acme_thing.a; plan home_zone: - → "eu" -> "EU"');
  });

  it("is the symptom where no call bears on it", () => {
    const { differences, lead } = compareTexts(run(noise(1), NO_CHANGES), run(noise(2), plan("size = 1 -> 2")));
    expect([differences[0].kind, lead?.isCause]).toEqual(["plan", false]);
  });

  it("is not a call that a failed run never got to", () => {
    const good = run(REFRESH, "> GET /things/7\n< 200 {}", NO_CHANGES);
    expect(told(good, run(REFRESH, printedError("no such attribute", "acme_thing.a")))[0]).toMatch(
      /^added (?:error|finding)/,
    );
  });
});

describe("besides calls", () => {
  it("versions differ only where both are known", () => {
    const newer = run().replace("1.9.8", "1.10.0");
    expect(compareTexts(run(), newer).differences).toMatchObject([{ name: "terraform", good: "1.9.8", bad: "1.10.0" }]);
    expect(told(run(plan("size = 1 -> 2")), plan("size = 1 -> 2"))).toEqual([]);
  });

  it("a planned change differs by its attributes", () => {
    expect(told(plan("size = 1 -> 2", "a = 1 -> 2"), plan("a = 1 -> 2", "size = 1 -> 3"))).toEqual([
      "changed plan acme_thing.a; plan size: 1 -> 2 → 1 -> 3",
    ]);
  });

  it("an error is the same with another request id and time", () => {
    const error = (id, wait) => printedError(`gave up after ${wait}, RequestID: ${id}`, "acme_thing.a");
    expect(told(error("ab-1", "2m3s"), error("cd-2", "1m58.2s"))).toEqual([]);
  });

  it("what one log lacks is named, and not taken for a change", () => {
    const whole = run("> GET /a\n< 200 {}", plan('name = "a" -> "A"'));
    expect(compareTexts(whole, run("> GET /a\n< 200 {}"))).toMatchObject({
      alike: true,
      caveats: [expect.stringContaining("Bad has no plan")],
    });
    expect(compareTexts(plan('name = "a" -> "A"'), whole).caveats[0]).toContain("Good has no debug log");
  });
});

it("calls no difference harmless while only one side has a plan", () => {
  const reason = (good, bad) =>
    compareTexts(run("> GET /a\n< 200 {}", ...good), run("> GET /b\n< 200 {}", ...bad)).lead.reason;
  expect(reason([NO_CHANGES], [NO_CHANGES])).toContain("may be harmless");
  expect(reason([], [plan("size = 1 -> 2")])).not.toContain("may be harmless");
});
