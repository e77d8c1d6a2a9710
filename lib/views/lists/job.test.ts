import { expect, test } from "vitest";
import { Job } from "./job";

test("endless work still gives the worker back, and tells how far it is", () => {
  function* endless() {
    for (;;) yield 0.5;
  }
  expect(new Job(endless()).advance()).toMatchObject({ done: false });
});

test("work that failed goes on failing, rather than passing for complete", () => {
  function* failing() {
    yield 0;
    throw new Error("gone");
  }
  const job = new Job(failing());
  const finish = () => {
    while (!job.advance().done);
  };
  expect(finish).toThrow("gone");
  expect(finish).toThrow("gone");
});
