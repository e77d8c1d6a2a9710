import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { asWritten, blocks, code, fence, folded, prose } from "./syntax";

const PIECES = ["`", "```", "~~~", "\n", "\r", " ", "    ", "\\", "|", "*", "_", "#", "@octo", "#12", "GH-3", "(", ")"];
const VALUES = ['"', "“", "”", "{", "}", " = ", " -> ", "!"];
const MARKUP = ["</details>", "<img src=x>", "<!--", "[a](b)", "![", "www.a.example", "&amp;", ":tada:", "$x$", "word"];
const hostile = fc
  .array(fc.constantFrom(...PIECES, ...VALUES, ...MARKUP), { maxLength: 12 })
  .map((pieces) => pieces.join(""));
const seeded = { seed: 6, numRuns: 1500 };

const outsideCode = (markdown) => marked.parse(markdown).replace(/<code[^>]*>[^<]*<\/code>/g, "");

test("prose keeps plain words as they are and puts the rest in code", () => {
  expect(prose("The plan doesn't change aws_vpc.main (id 12), @octo.")).toBe(
    "The plan doesn't change `aws_vpc.main` (id 12), `@octo`.",
  );
  expect(prose("Use sort() (or toset()).")).toBe("Use `sort()` (or `toset()`).");
  expect(prose("It sent `a b`, not `c`.")).toBe("It sent `a b`, not `c`.");
});

test("an expression or a quotation is one code span", () => {
  expect(prose('It keeps ranges = ["a", "b"] (was { id = "c" }), and plans "x y" -> "z".')).toBe(
    'It keeps `ranges = ["a", "b"]` (was `{ id = "c" }`), and plans `"x y" -> "z"`.',
  );
  expect(prose("The API said “Denied: no @octo” (403).")).toBe("The API said `Denied: no @octo` (403).");
});

test("no text in prose or a code span becomes markup, a link, a reference or a mention", () => {
  fc.assert(
    fc.property(hostile, (text) => {
      for (const spell of [prose, code]) {
        expect(outsideCode(`Start ${spell(text)} end`)).toMatch(/^<p>Start (?:[word();:!“” ]|&quot;)* end<\/p>\n$/);
      }
    }),
    seeded,
  );
});

test("no text breaks out of a fence or a fold", () => {
  fc.assert(
    fc.property(hostile, (text) => {
      expect(outsideCode(blocks(folded(text, fence(text, "text")), "After"))).toBe(
        "<details><summary></summary>\n\n<pre></pre>\n</details>\n\n<p>After</p>\n",
      );
    }),
    seeded,
  );
});

test("a run of backticks too long for GitHub to count is not written", () => {
  expect(fence("`".repeat(300), "text")).toBe("```text\n[300 backticks]\n```");
});

test("a person's Markdown stays as it is", () => {
  const text = "## Steps\n\n1. Run `<details>`, see #12\n\n````md\n```\n<!--\n````\n<details>x</details>";
  expect(asWritten(text.replaceAll("\n", "\r\n"))).toBe(text);
});

test.each(["```hcl\na = 1", "~~~~\n~~~", "<!-- hidden", "<details>\n\n```\nlog"])(
  "%j does not swallow what follows it",
  (text) => {
    const html = marked.parse(blocks(asWritten(text), "After"));
    expect(html).toMatch(/<p>After<\/p>\n$/);
    expect(html.split("<details>").length).toBe(html.split("</details>").length);
  },
);
