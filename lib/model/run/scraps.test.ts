import { describe, expect, it } from "vitest";
import { log, printedError } from "../../testing/drawn-log";
import { pictureOf } from "../../testing/picture";

const errorsIn = (text) =>
  pictureOf(text).diagnostics.map(({ address, summary }) => (address ? `${address}: ${summary}` : summary));
const fenced = (text, language = "") => `\`\`\`${language}\n${text}\n\`\`\``;
const SOURCE =
  '  with acme_thing.a,\n  on main.tf line 1, in resource "acme_thing" "a":\n   1: resource "acme_thing" "a" {';

describe("an error in an issue", () => {
  it.each([
    ["`acme_thing.a: Error creating it: quota`", "acme_thing.a: Error creating it: quota"],
    ["It stops with `failed to read the zone: 403 Forbidden` each time.", "failed to read the zone: 403 Forbidden"],
    ["I get the error `name is too long, must be 12 letters`.", "name is too long, must be 12 letters"],
    ["```Error: no such zone```", "no such zone"],
    ["I see <code>Error: no such zone</code> on apply", "no such zone"],
    [
      "<details><summary>Log</summary>\n<pre>\nunable to read it: gone\n</pre></details>\nThanks",
      "unable to read it: gone",
    ],
    ['It fails with "the key is invalid: 401 Unauthorized" each time.', "the key is invalid: 401 Unauthorized"],
    ["Errors:\n\n- failed to create user: it exists", "failed to create user: it exists"],
    ["**Error: no such zone**\n\nAny idea?", "no such zone"],
    ["## Error: no such zone", "no such zone"],
    ["{code}\nError: no such zone\n{code}", "no such zone"],
    ["The apply fails with Error: no such zone", "no such zone"],
    [
      `It says ╷ │ Error: too small │ ${SOURCE.replace(/^/gm, "│ ").replaceAll("\n", " ")} │ ╵`,
      "acme_thing.a: too small",
    ],
    ["Then `Error: no such zone` appears.", "no such zone"],
    ["**Error:** googleapi: Error 409: it exists", "googleapi: Error 409: it exists"],
    ["* module.m.acme_thing.a[0]: error creating it: denied", "module.m.acme_thing.a[0]: error creating it: denied"],
    ["- AccessDeniedException: not allowed to do this", "AccessDeniedException: not allowed to do this"],
    ["> rpc error: code = NotFound desc = no disk", "rpc error: code = NotFound desc = no disk"],
    [
      `error reading thing (7): Get "https://a.example/7": EOF`,
      'error reading thing (7): Get "https://a.example/7": EOF',
    ],
    [fenced("Unable to update the pool, got: 500"), "Unable to update the pool, got: 500"],
    [fenced("│ creating Thing (a): StatusCode: 400, bad size", "hcl"), "creating Thing (a): StatusCode: 400, bad size"],
    [`### Actual Behavior\n\n${fenced("the zone is invalid for this plan")}`, "the zone is invalid for this plan"],
    [fenced('{\n    "StatusCode": 404,\n    "Result": {}\n}'), '"StatusCode": 404,'],
    [`Some words.\n\nsize too small\n\n${SOURCE}`, "acme_thing.a: size too small"],
    [`${SOURCE}\n\nThe size is too small.`, "acme_thing.a: The size is too small."],
    [`> Error: too small\n>\n${SOURCE.replace(/^/gm, "> ")}\n\nAny idea?`, "acme_thing.a: too small"],
    [`\`│ Error: too small\n│\n${SOURCE.replace(/^/gm, "│ ")}\``, "acme_thing.a: too small"],
  ])("is found in %j", (text, error) => {
    expect(errorsIn(text)).toEqual([error]);
  });

  it("is one of several in a list", () => {
    const text = fenced(
      "2 error(s) occurred:\n\n* acme_thing.a: error: no\n* acme_thing.b: 1 error(s) occurred:\n\n* acme_thing.b: timeout",
    );
    expect(errorsIn(text)).toEqual(["acme_thing.a: no", "acme_thing.b: timeout"]);
  });

  it("ends where its quotation does", () => {
    expect(pictureOf("> Error: no\n>\n> The cause.\n\nAny idea?").diagnostics[0].detail).toBe("The cause.");
  });

  it.each([
    "- Cannot create a second thing\n- Error when I apply twice",
    "> It should not fail with an error here.",
    "The API returns a 404 Not Found for it, so set `ignore_error_on_delete`.",
    "- acme_thing.a: the resource in question",
    fenced('variable "a" {\n  error_message = "failed to parse: status code: 400"\n  # error: code=500\n}'),
    fenced("failed to read: status code: 400", "go"),
    fenced('GET /a HTTP/1.1\nHost: a\n\nHTTP/1.1 404 Not Found\n\n{"error":"NotFoundException: no"}'),
    "null_resource.a (local-exec): `error: could not lock the file`",
    log`
      [INFO] Terraform version: 1.9.8
      [DEBUG] provider: plugin exited
      - warming the cache: dial tcp 10.0.0.1:80: refused`,
  ])("is not %j", (text) => {
    expect(errorsIn(text)).toEqual([]);
  });

  it("is not counted again where the reporter quotes it", () => {
    expect(
      errorsIn(`It says \`failed to read the zone\`:\n${printedError("x: failed to read the zone")}`),
    ).toHaveLength(1);
  });
});

describe("an error that core tells of in passing", () => {
  const subgraph = (vertex, error) => `[TRACE] vertex "${vertex}": dynamic subgraph encountered errors: ${error}`;
  const errored =
    "[DEBUG] acme_thing.a: apply errored, but we're indicating that via the Error pointer rather than returning it";

  it("is listed once for each resource", () => {
    const text = log`
      ${subgraph("acme_thing.a", "no route")}
      ${subgraph("acme_thing.a (expand)", "no route")}
      ${subgraph("acme_thing.b", "no route")}`;
    expect(errorsIn(text)).toEqual(["acme_thing.a: no route", "acme_thing.b: no route"]);
  });

  it("gives its address to the same error as told elsewhere, and is else dropped", () => {
    const told = "[ERROR] <root>: eval: *terraform.EvalApplyPost, err: denied";
    expect(errorsIn(log`${errored}: denied${"\n"}${told}`)).toEqual(["acme_thing.a: denied"]);
    expect(errorsIn(log`${errored}: denied: at length${"\n"}${told}`)).toEqual(["denied"]);
  });
});

describe("an error that names only an id", () => {
  const refreshing = (name, id) => `acme_thing.${name}: Refreshing state... [id=${id}]\n`;
  const both = refreshing("a", "net-1") + refreshing("b", "net-12");

  it.each([
    [`${both}\nError: net-12 was not found`, "acme_thing.b"],
    [`${both}${refreshing("c", "net-1/rule-3")}\nError: reading (net-1/rule-3): gone`, "acme_thing.c"],
    [`${both}\nError: net-1 and net-12 overlap`, undefined],
    [`${both}acme_rule.c: Creating...\n\nError: net-1 is full`, undefined],
    [`${refreshing("a", "404")}\nError: status 404`, undefined],
  ])("belongs to the one resource under way that has it", (text, address) => {
    expect(pictureOf(text).diagnostics[0].address).toBe(address);
  });
});

describe("a link in an issue", () => {
  const linksIn = (text) => pictureOf(text).coverage[0].links.map(({ url }) => url);

  it.each([
    ["### Debug Output\n\nhttps://files.example/d/4", "https://files.example/d/4"],
    ["It is all in https://gist.example/me/1f.", "https://gist.example/me/1f"],
    ["[plan.log](https://files.example/4/download)", "https://files.example/4/download"],
    ["Full trace (https://files.example/4)", "https://files.example/4"],
  ])("leads to a log in %j", (text, url) => {
    expect(linksIn(text)).toEqual([url]);
  });

  it.each([
    "### Debug Output\n<!-- See https://tool.example/docs/internals/debugging -->",
    "### Configuration\nhttps://gist.example/me/1f",
    "### Debug Output\n\nNone\n\n### References\n\nhttps://forum.example/t/4",
    'url = "https://files.example/keys.txt"',
  ])("leads to none in %j", (text) => {
    expect(linksIn(text)).toEqual([]);
  });
});
