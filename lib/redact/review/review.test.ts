import { describe, expect, test } from "vitest";
import { madeUp, madeUpUuid, redactionOf } from "../../testing/redaction";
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
  const BODY = {
    request_id: madeUpUuid(),
    created: "2022-03-02T15:20:41.118204Z",
    raw: "(*config.RawConfig)(0xc00030c540)",
    socket: "/tmp/plugin2701636739",
    password: "marigold",
    comment: "Leeds depot floor",
    env: { a: "tulipwood" },
    ticket_key: "daffodil",
    b: madeUp(10),
  };

  test("has the most suspicious keys first, and no suspicion of times, pointers and trace ids", async () => {
    const groups = await (await redactionOf(JSON.stringify(BODY))).review.leftovers();
    const suspicious = groups.filter(({ suspicion }) => suspicion > 0).map(({ key }) => key);
    expect(suspicious).toEqual(["ticket_key", "b", "a", "comment"]);
    expect(groups.map(({ key }) => key)).toContain("request_id");
    expect(JSON.stringify(groups)).not.toContain("marigold");
  });

  test("loses a key as soon as the user removes it", async () => {
    const redaction = await redactionOf(JSON.stringify(BODY));
    await redaction.update(withDecision(redaction.settings, { action: "remove-key", text: "ticket_key" }));
    expect((await redaction.review.leftovers())[0].key).toBe("b");
  });
});
