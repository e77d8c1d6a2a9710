import { expect, test } from "vitest";
import { parseFragment, toFragment } from "./fragment";

test("a view and its selection survive the fragment", () => {
  const route = { view: "log", selection: { input: 0, line: 120 } };
  expect(toFragment(route)).toBe("#log?input=0&line=120");
  expect(parseFragment(toFragment(route))).toEqual(route);
});

test("nothing but whole numbers is written or read", () => {
  expect(toFragment({ view: "log", selection: { query: "secret", line: undefined, input: 1.5 } })).toBe("#log");
  expect(parseFragment("#log?query=secret&line=-1&input=2")?.selection).toEqual({ input: 2 });
});

test("an unknown view is no route", () => {
  expect(parseFragment("#constructor")).toBeUndefined();
  expect(parseFragment("")).toBeUndefined();
});
