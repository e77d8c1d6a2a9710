import { expect, test } from "vitest";
import { decodeBody, LoggedBody } from "./body";

test.each([
  [undefined, "", "empty", "unlogged"],
  ["", "", "empty", "whole"],
  ["", "Content-Length: 9\n", "empty", "unlogged"],
  ['{"a":1}', "Content-Length: 999\n", "json", "whole"],
  ["null", "", "json", "whole"],
  ['{"a":[1,', "", "json", "cut"],
  ['{"a":1,\nlost head: "b":2}', "", "json", "damaged"],
  ['{"a":[{"b":1}', "", "json", "cut"],
  ["<a><b>1</b>\n[truncated...]", "", "xml", "cut"],
  ["<!DOCTYPE html><p>Sign in", "", "html", "whole"],
  ["a=1&b=2", "", "form", "whole"],
  ["aGk=", "", "text", "whole"],
  ["no such thing... (truncated)", "", "text", "cut"],
  ['{"tasks":[{"a":1},"... (3 additional elements)"]}', "", "json", "shortened"],
  ['{"note":"abc... (30 more bytes)"}', "", "json", "shortened"],
  ['{"note":"wait... (2 more days) and go"}', "", "json", "whole"],
  ["<html>Sign in... (900 more bytes)", "", "html", "cut"],
  ["[Redacted: 12 bytes, Type: text/plain]", "", "text", "masked"],
  ["[BODY REDACTED: it holds a state]", "", "text", "masked"],
  ["<io.Reader>", "", "empty", "unlogged"],
  ["[non-JSON document of 15 bytes]. <io.ReadCloser>", "", "empty", "unlogged"],
  ["<REDACTED>", "", "text", "masked"],
  ["\uFFFD\b\0", "Content-Encoding: gzip\n", "binary", "whole"],
  ["k8s", "Content-Type: application/vnd.kubernetes.protobuf\n", "binary", "whole"],
])("%j under %j is %s and %s", (text, headers, format, state) => {
  expect(new LoggedBody(text, headers, decodeBody)).toMatchObject({ format, state });
});

test("keeps a large number digit for digit", () => {
  expect(new LoggedBody('{"id":9007199254740993}', "", decodeBody).tree?.children[0].text).toBe("9007199254740993");
});
