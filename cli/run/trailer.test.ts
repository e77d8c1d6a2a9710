import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { withoutTrailer } from "./trailer";

const TRAILER = `Saved the plan to: /tmp/x/tfplan

To perform exactly these actions, run the following command to apply:
    terraform apply "/tmp/x/tfplan"
`;

const shown = (chunks) => text(withoutTrailer(Readable.from(chunks)));

test("the trailer goes, wherever the output is cut into chunks", async () => {
  const bytes = Buffer.from(`Plan: 1 to add.\n───\n${TRAILER}Done\n`);
  for (let cut = 0; cut < bytes.length; cut++)
    expect(await shown([bytes.subarray(0, cut), bytes.subarray(cut)])).toBe("Plan: 1 to add.\n───\nDone\n");
});

test("Terragrunt's prefixes go with it", async () => {
  expect(await shown([Buffer.from(`Plan\n${TRAILER}`.replace(/^(?=.)/gm, "STDOUT tofu: "))])).toBe(
    "STDOUT tofu: Plan\n",
  );
});

test("words that only begin like it are not lost", async () => {
  expect(await shown([Buffer.from("Saved the plan to: nowhere\n")])).toBe("Saved the plan to: nowhere\n");
});
