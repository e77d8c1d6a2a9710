import { expect, test } from "vitest";
import { completeProject } from "./complete";

const DUMMY = "d".repeat(40);

/** The provider's schema has `names` as optional strings. */
function settingsWith(names, { given = {}, url = "https://api.widget.io/v1/pools", variables = [] } = {}) {
  const attributes = Object.fromEntries(names.split(" ").map((name) => [name, { type: "string", optional: true }]));
  const schemas = { provider_schemas: { "registry.example/acme/widget": { provider: { block: { attributes } } } } };
  const { host, pathname: path } = new URL(url);
  const project = { providers: [{ name: "widget", blocks: [{ settings: given }] }], resources: [] };
  const circumstances = { schemas, calls: [{ url, host, path }], variables, proxy: "127.0.0.1:9" };
  return completeProject(project, circumstances).providers[0].blocks[0].settings;
}

test("one way to sign in is filled in", () => {
  expect(settingsWith("token username password base_url")).toEqual({ token: DUMMY });
});

test("the reporter's way is kept, with a dummy for its placeholder", () => {
  const given = { username: "user1", password: "REDACTED-password-1" };
  expect(settingsWith("token username password", { given })).toEqual({ username: "user1", password: DUMMY });
});

test("what the maintainer gives as a variable is left to that", () => {
  expect(settingsWith("token", { variables: ["WIDGET_TOKEN"] })).toEqual({});
});

test.each([
  ["address", "https://host1.domain1.example:8200/v1/x", "https://host1.domain1.example:8200"],
  ["base_url", "http://localhost:8080/v1/x", "http://127.0.0.1:9"],
  ["region", "https://pools.eu-west-2.widget.io/", "eu-west-2"],
  ["project", "https://api.widget.io/v1/projects/account1/pools", "account1"],
  ["owner", "https://api.widget.io/orgs/org1", "org1"],
])("%s is taken from the traffic", (name, url, value) => {
  expect(settingsWith(name, { url })).toEqual({ [name]: value });
});
