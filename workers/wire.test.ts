import { expose, wrap } from "comlink";
import { expect, onTestFinished, test } from "vitest";
import { Problem } from "../lib/base/errors";
import { toFailure } from "./failure";
import { sendFailuresOnly } from "./wire";

async function thrownAcross(error) {
  sendFailuresOnly();
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  expose(() => Promise.reject(error), port1);
  return wrap(port2)().catch((caught) => caught);
}

test("a Problem reaches the page with its code and message", async () => {
  const caught = await thrownAcross(new Problem("empty", "The file is empty."));
  expect(toFailure(caught)).toEqual({ code: "empty", message: "The file is empty." });
});

test("of any other error only the name does, since the rest may quote a log", async () => {
  const caught = await thrownAcross(new SyntaxError("Unexpected hunter2"));
  expect(toFailure(caught)).toEqual({ code: "bug", message: expect.stringContaining("SyntaxError") });
  expect(`${caught.message} ${caught.stack}`).not.toContain("hunter2");
});
