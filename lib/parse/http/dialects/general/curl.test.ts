import { expect, test } from "vitest";
import { callsOf, exchangesOf, RUN_START } from "../../../../testing/http";

test("reads a command over several lines, and assumes its status", () => {
  const issue = `I ran:\n\n$ curl -sS -X PATCH "https://h.example/a" \\\n  -H "Key: $(get key)" -u me:pw \\\n  -d '{"a":\n1}'\n{"a":2}\n\nand it is wrong.`;
  const [exchange] = exchangesOf(issue);
  expect(callsOf(issue)).toEqual(['PATCH /a {"a":1} → 200 {"a":2}']);
  expect(exchange.pasted).toEqual({ statusAssumed: true, reshaped: false });
  expect(exchange.request.headers).toEqual([{ name: "key", value: "$(get key)" }]);
  expect([exchange.request.place.lines, exchange.response?.place.lines]).toEqual([
    [3, 6],
    [7, 7],
  ]);
});

test.each([
  ["curl h.example/a -d x=1 -d y=2\n{}", "POST /a x=1&y=2 → 200 {}"],
  ["curl -G https://h.example/a --data-urlencode x=1\n[]", "GET /a?x=1 → 200 []"],
  ["me@pc:~$ curl -XDELETE https://h.example/a\n```\n\nResponse:\n```json\n{}\n```", "DELETE /a → 200 {}"],
  ["curl -i https://h.example/a\nHTTP/2 404\netag: 1\n\n{}\nSo it is gone.", "GET /a → 404 {}"],
  [
    "curl -v https://h.example/a\n* Trying\n> GET /a HTTP/2\n> Host: h.example\n>\n< HTTP/2 403\n<\n{}",
    "GET /a → 403 {}",
  ],
])("reads %j", (issue, call) => {
  expect(callsOf(issue)).toEqual([call]);
});

test("says when a filter has reshaped the output", () => {
  const reshaped = (filter: string) => exchangesOf(`curl https://h.example/a | ${filter}\n{}`)[0].pasted?.reshaped;
  expect(["jq", "jq .", "jq '.data | {id}'"].map(reshaped)).toEqual([false, false, true]);
});

test.each([
  ["a command without output", "$ curl https://h.example/a\nThat works."],
  ["a shell's trace", "+ curl https://h.example/a\n{}"],
  ["a provisioner's echo", "terraform_data.a (local-exec): curl https://h.example/a\n{}"],
  ["a command in a CI job", "Running with gitlab-runner 17.0\n$ curl https://h.example/a\n{}"],
  ["a command beside a whole log", `$ curl https://h.example/a\n{}\n${RUN_START}`],
])("%s is no exchange", (_, text) => {
  expect(callsOf(text)).toEqual([]);
});
