import { expect, test } from "vitest";
import { exportText } from "../testing/exports";
import { openTexts } from "../testing/open";
import { EMAIL, SAMPLE_LOG, TOKEN } from "../testing/sample-log";
import { markedWords, reviewNote } from "./note";

test("a note is shown as it leaves, and only the uncommon words that the log lacks are marked", async () => {
  const session = await openTexts([SAMPLE_LOG]);
  const note = ` It doesn't converge for Zorbulon and Åsgård. ${EMAIL} saw \`walkPlan\` with ${TOKEN}; zorbulon pays. `;
  const review = await reviewNote(session, note);
  expect(review.text).not.toMatch(new RegExp(`${EMAIL}|${TOKEN}`));
  expect(await exportText(session, { format: "markdown", note })).toContain(review.text);
  expect(markedWords(review)).toEqual(["converge", "Zorbulon", "Åsgård", "zorbulon"]);
});

test("an uncommon word of the log is not marked, since the review has shown it", async () => {
  const session = await openTexts([`${SAMPLE_LOG}# zorbulon\n`], { profile: "credentials" });
  expect(markedWords(await reviewNote(session, "Zorbulon, Quuxley"))).toEqual(["Quuxley"]);
});
