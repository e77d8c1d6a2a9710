import { expect, test } from "vitest";
import { Recording } from "./recording";

const bodyOf = (text = "", state = "whole") => ({ text, state, format: "json" });

/** `line` is a method and a URL. */
function partsOf(line) {
  const [, method, host, path, query] = /^(\w+) ([^/]*)([^?]*)\??(.*)/.exec(line);
  return { method, host, path, query };
}

function call(line, answer, { sent = "", state = "whole", headers = [], isOfPlan = true } = {}) {
  const messages = {
    request: { headerText: "", body: bodyOf(sent) },
    response: { headers, body: bodyOf(answer, state) },
  };
  return { ...partsOf(line), status: 200, isOfPlan, messages: () => messages };
}

const ask = (recording, line, body = "") => recording.answer({ ...partsOf(line), headers: "", body });

test.each([
  ["a query in another order", "GET a.example/x?b=1&a=2", "", "GET a.example/x?a=2&b=1", ""],
  ["a path that the logger unescaped", "GET a.example/x/a:b", "", "GET a.example/x/a%3Ab", ""],
  ["a set in another order", "POST a.example/", '{"a":[1,2],"b":3}', "POST a.example/", '{"b":3,"a":[2,1]}'],
  ["a dummy for a credential", "GET a.example/x?key=REDACTED-key-1", "", "GET a.example/x?key=dddd", ""],
  [
    "the provider's own word, where it was redacted",
    "GET a.example/word1/word2?view=word3",
    "",
    "GET a.example/topics/word2?view=full",
    "",
  ],
  ["another nonce", "POST a.example/", "Id=1&ClientToken=a", "POST a.example/", "Id=1&ClientToken=b"],
  ["another port on loopback", "GET localhost:8200/x", "", "GET 127.0.0.1:40001/x", ""],
])("%s matches", (_, recorded, sent, asked, body) => {
  expect(ask(new Recording([call(recorded, "yes", { sent })]), asked, body)).toMatchObject({
    status: 200,
    body: "yes",
  });
});

test.each([
  ["the method", "DELETE a.example/x?page=1", '{"id":1}'],
  ["the host", "POST b.example/x?page=1", '{"id":1}'],
  ["the path", "POST a.example/y?page=1", '{"id":1}'],
  ["page=2, which is new; page=1, which is gone", "POST a.example/x?page=2", '{"id":1}'],
  ["id=2, which is new; id=1, which is gone", "POST a.example/x?page=1", '{"id":2}'],
])("a request that differs in %s is missed, beside the nearest", (difference, asked, body) => {
  const calls = [call("GET c.example/other", "no"), call("POST a.example/x?page=1", "yes", { sent: '{"id":1}' })];
  const recording = new Recording(calls);
  ask(recording, asked, body);
  ask(recording, asked, body);
  expect(recording.misses).toEqual([
    { request: asked, nearest: "POST a.example/x?page=1", reason: `They differ in ${difference}.`, count: 2 },
  ]);
});

test("equal requests get the plan's answers in turn, and then the last again", () => {
  const line = "GET a.example/x";
  const recording = new Recording([call(line, "of the apply", { isOfPlan: false }), call(line, "1"), call(line, "2")]);
  expect([1, 2, 3].map(() => ask(recording, line).body)).toEqual(["1", "2", "2"]);
  expect(recording.answered).toBe(3);
});

test("an answer that is cut is not given", () => {
  const recording = new Recording([call("GET a.example/x", '{"a":', { state: "cut" })]);
  expect(ask(recording, "GET a.example/x")).toMatchObject({ reason: "Its answer is cut short." });
});

test("headers that described the bytes before redaction are dropped", () => {
  const headers = ["content-length", "x-amz-crc32", "link"].map((name) => ({ name, value: "1" }));
  const { headers: given } = ask(new Recording([call("GET a.example/x", "{}", { headers })]), "GET a.example/x");
  expect(given.map(([name]) => name)).toEqual(["link", "content-type"]);
});

test("a sign-in that was not logged gets a dummy token, and is no miss", () => {
  const recording = new Recording([call("GET a.example/x", "yes")]);
  const { body } = ask(recording, "POST login.example/token", "client_id=a&grant_type=client_credentials");
  expect(JSON.parse(body)).toMatchObject({
    token_type: "Bearer",
    access_token: expect.stringMatching(/^\w+\.[\w-]+\.\w+$/),
  });
  expect(recording).toMatchObject({ answered: 0, misses: [] });
});

test("one redacted name does not stand for another", () => {
  const recording = new Recording([call("GET a.example/topics/word2", "yes")]);
  expect(ask(recording, "GET a.example/topics/word3")).toMatchObject({ reason: "They differ in the path." });
});
