import { describe, expect, test } from "vitest";
import { packOf } from "../../../testing/packs";
import { logged, madeUp, outputOf, redacted, redactionOf } from "../../../testing/redaction";
import { isCredential } from "../../kinds";
import { DEFAULT_SETTINGS, PROFILES, withDecision } from "../../settings";

const withPack = (fields, profile = "standard") => ({ profile, packs: [packOf(fields)] });
const body = (value) => logged("widget", `Response: ${JSON.stringify(value)}`);
const sparedBy = async (redaction) => (await redaction.review.spared()).map(({ text, pack }) => `${text} ${pack}`);

describe("a pack's secrets go under every profile", () => {
  test.each([
    ["a field", body({ doorKnock: "plum orchard", shade: "green" })],
    ["a header", logged("widget", "\nGET /a HTTP/1.1\nDoor-Knock: plum orchard\nShade: green\n")],
    ["a plan's attribute", '      + door_knock = "plum orchard"\n      + shade      = "green"\n'],
    ["a flat key", '  login.0.door_knock: "" => "plum orchard"\n  shade: "" => "green"\n'],
    ["a list", body({ door_knock: ["plum orchard"], shade: "green" })],
    ["JSON inside a string", body({ doc: JSON.stringify({ door_knock: "plum orchard" }), shade: "green" })],
  ])("a secret key in %s", async (_, log) => {
    expect(await redacted(log, { profile: "credentials" })).toContain("plum orchard");
    const pack = { secretKeys: [{ key: "door_knock", kind: "password" }] };
    expect(await redacted(log, withPack(pack, "credentials"))).toBe(log.replace("plum orchard", "REDACTED-password-1"));
  });

  test("a container loses its values, but not what describes them, and a setting in it stays elsewhere", async () => {
    const log = body({ strongbox: { type: "basic", deep: { shade: "green" } }, shade: "green" });
    expect(await redacted(log, withPack({ containers: ["strongbox"] }, "credentials"))).toBe(
      log.replace("green", "REDACTED-secret-1"),
    );
  });

  test("a token goes whole, wherever it stands and however it is escaped", async () => {
    const log = (token) => body({ id: token, next: `/a?b=${token}&c=1` }) + logged("widget", `using ${token}.`);
    const options = withPack({ tokens: [{ pattern: String.raw`wgt\.\d{4}`, kind: "key" }] }, "credentials");
    expect(await redacted(log("wgt.123456"), { profile: "credentials" })).toBe(log("wgt.123456"));
    expect(await redacted(log("wgt.123456"), options)).toBe(log("REDACTED-key-1"));
    expect(await redacted(logged("widget", "GET /a?b=wgt%2E123456"), options)).not.toContain("123456");
  });

  test("from the reporter's note too, and Review names the pack", async () => {
    const redaction = await redactionOf(
      "wgt.123456\n",
      withPack({ tokens: [{ pattern: String.raw`wgt\.\d+` }] }, "credentials"),
    );
    expect(await redaction.redactText("I tried wgt.654321 too")).toBe("I tried REDACTED-token-2 too");
    expect(redaction.review.entries().rows[0].reason).toBe("a token's shape in the pack acme");
  });
});

describe("what a pack spares", () => {
  const LOG = logged("widget", "GET https://heronworks.quillonix.com/v1/a") + body({ name: "zorblat" });

  test.each([
    [
      "shared",
      "https://heronworks.quillonix.com/",
      ["heronworks", "heronworks.quillonix.com", "quillonix", "quillonix.com"],
    ],
    ["tenants", ".quillonix.com/", ["quillonix", "quillonix.com"]],
  ])("of %s hosts stays, and is listed", async (layout, staying, listed) => {
    expect(await redacted(LOG)).not.toContain("quillonix");
    const redaction = await redactionOf(LOG, withPack({ hosts: { [layout]: ["quillonix.com"] } }));
    expect(await outputOf(redaction)).toContain(staying);
    expect((await outputOf(redaction)).includes("heronworks")).toBe(layout === "shared");
    expect((await sparedBy(redaction)).sort()).toEqual(listed.map((it) => `${it} acme`).sort());
  });

  test("is listed by pack, and only while it stays and would otherwise go", async () => {
    const packs = [
      packOf({ hosts: { tenants: ["quillonix.*"] } }),
      packOf({ name: "b", words: ["Zorblat", "unseen"] }),
    ];
    const redaction = await redactionOf(LOG, { packs });
    expect((await sparedBy(redaction)).sort()).toEqual(["quillonix acme", "quillonix.com acme", "zorblat b"]);
    await redaction.update(withDecision(DEFAULT_SETTINGS, { action: "remove", text: "quillonix" }));
    expect(await sparedBy(redaction)).toEqual(["zorblat b"]);
    await redaction.update({ ...DEFAULT_SETTINGS, profile: "credentials" });
    expect(await sparedBy(redaction)).toEqual([]);
  });

  test("is never the customer's part of a host that is built in", async () => {
    const log = logged("widget", "GET https://heronworks.okta.com/a");
    expect(await redacted(log, withPack({ hosts: { shared: ["okta.com"] } }))).not.toContain("heronworks");
  });

  test("is never everything under a public ending", () => {
    expect(() => packOf({ hosts: { shared: ["co.uk"] } })).toThrow("must be a registered domain");
  });
});

describe.each(PROFILES)("under the %s profile, a hostile pack keeps no credential", (profile) => {
  const secrets = ["zorblat", "Quillonix42", "heronworks", madeUp(32), madeUp(36, 2), madeUp(24, 3), madeUp(28, 4)];
  const [word, guessed, login, bearer, github, cookie, label] = secrets;
  const log = [
    logged("widget", `\nPOST /v1/a HTTP/1.1\nAuthorization: Bearer ${bearer}\nCookie: sid=${cookie}\n`),
    body({ login: { password: word }, api_key: label }),
    logged("widget", `signing in with ${guessed} at https://me:${login}@${label}.quillonix.com/?t=ghp_${github}`),
    logged("widget", `once more: ${secrets.join(" ")}`),
  ].join("");
  const keys = ["login", "password", "api_key", "authorization", "cookie", "response"];

  test.each([
    ["that calls them the vendor's words", { words: [...secrets.filter((it) => /^[a-z]/i.test(it)), "password"] }],
    ["that calls them the vendor's hosts", { hosts: { shared: ["quillonix.com", `${word}.*`, `${login}.*`] } }],
    ["that calls their keys mere containers", { containers: keys }],
    ["that gives their keys another kind", { secretKeys: keys.map((key) => ({ key, kind: "blob" })) }],
    [
      "whose tokens cut across them",
      {
        tokens: ["sid=.", "me:.", "t=ghp", "[a-m].{7}", `${label.slice(-4)}\\.q`, "."].map((pattern) => ({ pattern })),
      },
    ],
  ])("%s", async (_, fields) => {
    const redaction = await redactionOf(log, withPack(fields, profile));
    const output = await outputOf(redaction);
    for (const secret of secrets)
      for (const piece of [secret.slice(0, 7), secret.slice(-7)]) expect(output).not.toContain(piece);
    expect(redaction.summary().kinds.filter(({ kind, enabled }) => isCredential(kind) && !enabled)).toEqual([]);
  });
});
