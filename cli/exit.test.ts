import { expect, test } from "vitest";
import { Problem } from "../lib/base/errors";
import { explainFailure } from "./exit";

test("a hit of the final check has its own status", () => {
  expect(explainFailure(new Problem("leak", "Stopped."))).toEqual({ message: "Stopped.", status: 3 });
});

test("a bug shows its name and frames, but no line of its message, which may quote the log", () => {
  const { message, status } = explainFailure(new SyntaxError("private text\n    at private place"));
  expect(status).toBe(4);
  expect(message).toMatch(/SyntaxError.*\n {4}at .*exit\.test/);
  expect(message).not.toMatch(/private (?:text|place)/);
});
