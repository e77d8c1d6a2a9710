import { describe, expect, test } from "vitest";
import { madeUp, redactionOf } from "../../testing/redaction";
import { withDecision } from "../settings";

const LOG = `owner jo@fernwhistle.com\npassword=marigold\n${"so ".repeat(40)}marigold for jo@fernwhistle.com ${"on ".repeat(40)}\n`;

describe("the removed values", () => {
  test("are listed by kind, with count and reason, and a credential's original is withheld", async () => {
    const { review } = await redactionOf(LOG);
    await review.count();
    const { rows } = review.entries();
    expect(rows.slice(0, 2)).toMatchObject([
      { placeholder: "REDACTED-password-1", original: undefined, count: 2, line: 2, reason: "named as a password" },
      { placeholder: "user1@domain1.example", original: "jo@fernwhistle.com", count: 2, line: 1 },
    ]);
    expect(review.reveal(rows[0].id)).toBe("marigold");
    expect(review.entries({ search: "JO@" }).total).toBe(1);
  });

  test("are shown in context, where other credentials stay hidden and a cut is marked", async () => {
    const { review } = await redactionOf(LOG);
    const [first, second] = await review.places(review.entries({ kind: "email" }).rows[0].id);
    expect(first).toMatchObject({ line: 1, original: { before: "owner ", text: "jo@fernwhistle.com", after: "" } });
    expect(second.original.before).toMatch(/^….* •+ for $/);
    expect(second.redacted).toMatchObject({ text: "user1@domain1.example", after: expect.stringMatching(/on.*…$/) });
  });

  test("are found by the placeholders that a maintainer quotes", async () => {
    const { review } = await redactionOf(LOG);
    expect(review.lookUp("Is USER1@domain1.example right?").map(({ original }) => original)).toEqual([
      "jo@fernwhistle.com",
    ]);
    expect(review.lookUp("What of user7?")).toEqual([]);
  });
});

describe("what is left", () => {
  const PLAN = `  + resource "aws_iam_role" "ingest" {
      + name   = "fernwhistle-role"
      + status = "ACTIVE"
      + tags   = { "Team" = "role", "Etag" = "${madeUp(30)}" }
    }
`;

  test("is each word that stays in the owner's slots, those of names first", async () => {
    const { review } = await redactionOf(PLAN);
    const left = await review.left();
    expect(left.map(({ text, place }) => `${place} ${text}`)).toEqual([
      "name role",
      "label ingest",
      "label Team",
      "label Etag",
    ]);
    expect(left[0]).toMatchObject({ count: 2, line: 1 });
    expect(await review.placesOfWord("ingest")).toMatchObject([
      { line: 1, replaced: false, original: { text: "ingest" } },
    ]);
  });

  test("loses a word as soon as the user removes it", async () => {
    const redaction = await redactionOf(PLAN);
    await redaction.update(withDecision(redaction.settings, { action: "remove", text: "ingest" }));
    expect((await redaction.review.left()).map(({ text }) => text)).not.toContain("ingest");
  });
});
