import { describe, expect, test } from "vitest";
import { textSource } from "../source/text";
import { openTexts } from "../testing/open";
import { logged, madeUp, outputOf, redacted, redactionOf, remarked } from "../testing/redaction";
import { asCutByGitLab, asPowerShell } from "../testing/wrappings";
import { leakInPlace } from "./check/in-place";
import { prepareSearch } from "./rewrite/search";

const PASSWORD = `plum & "fig" <pie>`;
const NAMED = `\n${JSON.stringify({ password: PASSWORD })}`;
const quoted = (text) => JSON.stringify(text).slice(1, -1);
const TOKEN = madeUp(48);
const SENT = logged("x", `Authorization: Bearer ${TOKEN}`);

describe("a value that is found on the last line goes from the first", () => {
  test.each([
    ["as it is", PASSWORD],
    ["in capitals", PASSWORD.toUpperCase()],
    ["escaped for JSON", quoted(PASSWORD)],
    ["escaped three times", quoted(quoted(quoted(PASSWORD)))],
    ["escaped as Go does", String.raw`plum \u0026 \"fig\" \u003cpie\u003e`],
    ["escaped for XML", "plum &amp; &#34;fig&#34; &lt;pie&gt;"],
    ["in a URL", encodeURIComponent(PASSWORD)],
    ["in a URL in a URL", encodeURIComponent(encodeURIComponent(PASSWORD))],
    ["in a form", encodeURIComponent(PASSWORD).replaceAll("%20", "+")],
    ["in base64", btoa(PASSWORD)],
    ["in the midst of base64", btoa(`a${PASSWORD}bc`)],
    ["in hex", Buffer.from(PASSWORD).toString("hex")],
  ])("%s", async (_, spelling) => {
    const [first] = (await redacted(`version: ${spelling} end${NAMED}`)).split("\n");
    expect(first).toMatch(/^version: REDACTED-[a-z]+-\d+ end$/);
  });

  test("in a URL, although it holds what looks like an escape", async () => {
    const output = await redacted('version: plum%7D%25bafig%23%C3%A9%7E7 end\n{"password":"plum}%bafig#é~7"}');
    expect(output).toMatch(/^version: REDACTED-password-1 end\n/);
  });

  test("inside a longer word, an address or a path", async () => {
    const marked = "module.‹fernwhistle›_dns ‹myFernwhistleBucket› /srv/‹FERNWHISTLE›/a\n‹jo@fernwhistle.com›";
    expect(await remarked(marked)).toBe(marked);
  });

  test("as a bare fragment", async () => {
    expect(await redacted(`request_id: ${TOKEN.slice(20, 36)}\n${SENT}`)).toMatch(/^request_id: REDACTED-token-1\n/);
  });

  test("of another input, and from its file's name", async () => {
    const redaction = await redactionOf(["said marigold to fernwhistle\n", "password=marigold\njo@fernwhistle.com\n"]);
    expect(await outputOf(redaction, 0)).toBe("said REDACTED-password-1 to org1\n");
    expect(redaction.redactName("fernwhistle-plan.log")).toBe("org1-plan.log");
  });

  test("and from the reporter's own words, with whatever is new in them", async () => {
    const redaction = await redactionOf("password=marigold\n");
    expect(await redaction.redactText("I tried marigold, then password=daffodil")).toBe(
      "I tried REDACTED-password-1, then password=REDACTED-password-2",
    );
  });
});

describe("a value that a cut has parted goes, and the lines stay", () => {
  const log =
    logged("x", "starting") +
    logged("x", `then said ${"-marigold-daffodil".repeat(12)} twice`) +
    logged("x", "password=marigold-daffodil");

  test.each([
    ["by PowerShell", (width) => asPowerShell(log, width)],
    ["by GitLab's runner", (width) => asCutByGitLab(log, width)],
  ])("%s", async (_, cut) => {
    for (const width of [79, 100, 119]) {
      const output = await redacted(cut(width));
      expect(output).not.toMatch(/mari|gold|daff|odil/);
      expect(output.split("\n")).toHaveLength(cut(width).split("\n").length);
    }
  });

  test.each([String.raw`\u003e`, "%2520", String.raw`\\n`])("from the escape %s before it", async (before) => {
    const id = "vpc-5fc7a21b";
    for (let width = 110; width < 125; width++) {
      const said = logged("x", `then said ${"so ".repeat(12)}${before}${id} twice`);
      expect(await redacted(asCutByGitLab(said + logged("x", `vpc_id=${id}`), width))).not.toContain("5fc7");
    }
  });

  test("by a chunk's boundary", async () => {
    const answer = `HTTP/1.1 200 OK\nTransfer-Encoding: chunked\n\na\n{"a":"«mari»\n6\n«gold»"}\n0\n`;
    const marked = logged("x", answer) + logged("x", "password=«marigold»");
    expect(await remarked(marked)).toBe(marked);
  });
});

describe("a short or common word", () => {
  const marked = `{"username":"‹admin›","password":"«test»"}\nthe admin ran a test of the latest`;

  test("goes only where it is that value", async () => {
    expect(await remarked(marked)).toBe(marked);
  });

  test("has its other occurrences listed in the review, and is checked on its line", async () => {
    const redaction = await redactionOf(marked.replace(/[«»‹›]/g, ""));
    const places = await redaction.review.places(redaction.review.entries({ kind: "user" }).rows[0].id);
    expect(places.map(({ line, replaced }) => [line, replaced])).toEqual([
      [1, true],
      [2, false],
    ]);
    expect(redaction.checkScope()).toMatchObject({ placed: 2, text: expect.stringContaining("on the lines") });
  });
});

describe("documents stay valid", () => {
  test.each(["standard", "strict"])("JSON, also in JSON, under %s", async (profile) => {
    const inner = { password: 'a"b\\', pin: 482913, id: 48211907, recovery_codes: [11223344, 55667788] };
    const output = JSON.parse(await redacted(JSON.stringify({ ...inner, inner: JSON.stringify(inner) }), { profile }));
    const expected = {
      password: "REDACTED-password-1",
      pin: "REDACTED-password-2",
      id: 90000001,
      recovery_codes: ["REDACTED-secret-1", "REDACTED-secret-2"],
    };
    expect({ ...output, inner: JSON.parse(output.inner) }).toEqual({ ...expected, inner: expected });
  });

  test("XML", async () => {
    expect(await redacted(`<a token="x&amp;y"><Password>&lt;b&gt;&amp;</Password></a>`)).toBe(
      `<a token="REDACTED-token-1"><Password>REDACTED-password-1</Password></a>`,
    );
  });
});

describe("the final check", () => {
  test("stops a text that holds a removed value or a piece of one, and does not quote it", async () => {
    const redaction = await redactionOf(SENT + NAMED);
    for (const leak of [TOKEN, TOKEN.slice(10, 30), encodeURIComponent(PASSWORD)]) {
      const check = () => redaction.check(`fine\nsaid ${leak}`);
      expect(check).toThrow(expect.objectContaining({ code: "leak", message: expect.stringContaining("line 2") }));
      expect(check).not.toThrow(leak);
    }
    expect(() => redaction.check("Bearer REDACTED-token-1")).not.toThrow();
  });

  test("stops an export when the rewriter fails", async () => {
    const redaction = await redactionOf(`first\n${SENT}`);
    redaction.replacements.layers[0].search = prepareSearch([]);
    await expect(outputOf(redaction)).rejects.toMatchObject({
      code: "leak",
      message: expect.stringContaining("line 2"),
    });
  });

  test("stops an export that still holds a value where it was to go in place", async () => {
    const { replacements } = await redactionOf(`a test\n{"password":"test"}\n`);
    const source = textSource(`a test\n{"password":"test"}\n`);
    const segment = { input: 0, source, blocks: [0, 1] } as never;
    expect(leakInPlace(replacements, segment, source)).toMatchObject({ line: 2 });
    expect(
      leakInPlace(replacements, segment, textSource(`a test\n{"password":"REDACTED-password-1"}\n`)),
    ).toBeUndefined();
  });
});

test("the result does not depend on how the log is divided", async () => {
  const log = Array.from({ length: 60 }, (_, at) =>
    logged("x", `user_id=${1234500 + (at % 7)} token=${madeUp(20, at % 9)}`),
  ).join("");
  const { redaction } = await openTexts([log], { blockBytes: 200, segmentBytes: 500 });
  expect(await outputOf(redaction)).toBe(await redacted(log));
});
