import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { logged, madeUp, madeUpUuid, NAMES_STAY, redacted, remarked, unmarked } from "../../../testing/redaction";

const fixture = (name) => readFileSync(new URL(`../../fixtures/${name}`, import.meta.url), "utf8");

const OWNERS = {
  "a name, but for its plain words": `{"name":"‹fernwhistle›-prod-db","status":"ACTIVE"}`,
  "a name of ordinary words, and what refers to it": `{"name":"‹billing›-‹export›"} GET /v1/billing/jobs/‹billing›-‹export›`,
  "a name in an error that quotes it": `{"name":"‹quillon›"}\nError: a pool called ‹quillon› already exists`,
  "a name in a query as in a body": `GET /v1/things?name=‹foo› HTTP/1.1\n\n{"name":"‹foo›"}`,
  "a query's value, but not its rare key": "GET /v1/things?provenance=all&name=‹quillon› HTTP/1.1",
  "tags and their unknown keys": `{"tags":{"Team":"‹Finance›","‹fernwhistle›:cost":"‹40417›"}}`,
  "a description": `{"description":"‹Holds› the ‹invoices› of ‹Quillon›"}`,
  "a for_each key and a label": `module.‹quillon›["‹oakmere›-‹clinic›"].aws_vpc.main: Creating...`,
  "a folder": `Error: open /srv/‹quillon›/main.tf: permission denied`,
  "a value that nothing vouches for": `{"upstream":"‹quillon›"}`,
  "a key of a map": `{"backends":{"‹quillon›":{"port":80}}}`,
  "names in any script": `{"name":"‹請求書›-‹Großküche›"}\naws_vpc.‹сеть›: Creating...`,
  "a choice that was made of the owner's word": `{"name":"‹quillon›","type":"‹QuillonReader›"}`,
  "the parts of an email address": `‹jo.fairweather@fernwhistle.com› is ‹Fairweather› of ‹Fernwhistle›`,
  "a person whose names are ordinary words": `‹mark.price@fernwhistle.com› is ‹Mark› ‹Price›, at no price`,
  "an ordinary surname": `{"lastName":"‹Bridge›"} assigned to ‹Bridge›`,
  "a title under any key": `{"upstream":"‹Central› ‹Billing› ‹Office›","outcome":"Bad Request","has":["Object Storage"]}`,
  "a name that only an error quotes": `Error: reading queue (‹billing›-‹export›) in project "‹daily›-‹report›": job '‹weekly›-‹archive›' not found, expected "read-write"`,
  "a service's name, a stage and a town": `{"service_name":"‹quillon›-api","stage":"‹oakmere›","location":"‹Fernby›"}`,
  "a version or an index that holds a name": `{"version":"‹quillon›-2","index":"‹oakmere2024›"}`,
  "a mount in a path": `GET /v1/‹quillon›/data/app HTTP/1.1`,
  "a member of a collection": `GET /v1/sites/‹orders›-‹portal›/config HTTP/1.1`,
  "the end of an ARN": `denied on arn:aws:sqs:eu-west-1:‹210987654321›:‹invoice›-‹queue›`,
  "a repository": `cloning git@github.com:‹fernwhistle›/‹billing›-‹export›.git`,
  "a distinguished name": `bound as CN=‹datamover›,OU=‹Billing› ‹Support›,OU=Users,DC=‹fernwhistle›,DC=local`,
  "an error's number that is also a name": `{"name":"‹QLN40417›"}\nError: ‹QLN40417›: The machine is off`,
  "a workspace and a postal address": `in workspace "‹billing›-‹network›" {"city":"‹Bridge›"}`,
  "a long number": `{"upstream":‹48211907›,"size":48211908,"limit":1048576}`,
  "a code that is no error's": `{"code":‹482913›}`,
};

const VENDORS = {
  "an API's path": `GET /v4/flexipools/‹${madeUpUuid()}›/rebalancify HTTP/1.1`,
  "keys among known ones": `{"size":3,"status":"ready","zorb_count":2,"flimflam":true}`,
  "a choice": `{"type":"glacier_zorb","region":"fr-par","state":"hibernating","color":"d73a4a"}`,
  "an error's text": `Error: the operation was refused because the cabinet is nearly exhausted`,
  "an error's title": `{"status":409,"title":"Instance is being modified"}`,
  "a gRPC status": `rpc error: code = Unavailable desc = "transport: authentication handshake failed"`,
  "the text beside an error's code": `{"error":"BadField","code":"Client.Data","text":"Field is not optional"}`,
  "an error's number": `{"error_code":610447,"error":{"code":"ZRB.310982"}}\nError: ZB204817: The pool is full (code 733019)`,
  "a resource type and its provider": `zorbcloud_flexipool.main: Refreshing state... [id=none]`,
  "a provider's default text": `      + description = "Managed by Terraform"`,
  "times, versions and sizes": `at 2025-03-04T09:10:11.123456Z v1.22.3 took 1.2345678s for 512GiB`,
  "a stack trace": `github.com/zorb/zorbsdk.(*Flimflam).Do(0xc000123456)\n\t/go/pkg/mod/github.com/zorb/zorbsdk@v1.2.0/flimflam.go:12`,
  "a vendor's word that one object was named after": `{"name":"‹volume›-‹archive›"} GET /v1/volume {"volume_type":"archive"}`,
  "a zone in a vendor's host": `https://‹${madeUpUuid()}›.fr-par-2.baremetal.scw.cloud in zone fr-par-2 {"zone":"fr-par-2"}`,
  "the day in a date": `{"name":"wed"} Date: Wed, 10 Jun 2026 04:27:59 GMT`,
  "a frame of the runtime": `runtime.zorbready(0x9bd9a0994d8, 0x0)`,
  "a request's id and an SDK's own fields": `X-Github-Request-Id: F42E:C7BD5:27B10CD\nrpc.system.name=aws-api`,
  "the results of a test": `=== CONT  TestAccZorbVolume_flimflam\n--- PASS: TestAccZorbVolume_flimflam (1.40s)`,
  "core's word after a secret's name": `vertex "var.db_password": evaluating\nvar.token: evaluating\nstill evaluating`,
};

describe.each([
  ["the owner's words go", OWNERS],
  ["the vendor's words stay", VENDORS],
])("%s", (_, cases) => {
  test.each(Object.entries(cases))("%s", async (_, marked) => {
    expect(await remarked(marked)).toBe(marked);
    const once = await redacted(unmarked(marked));
    expect(await redacted(once)).toBe(once);
  });
});

test("strict vouches for less", async () => {
  const log = `{"type":"glacier_zorb"}\nError: the cabinet is full\n`;
  expect(await redacted(log, { profile: "strict" })).toBe(`{"type":"glacier_word1"}\nError: the word2 is full\n`);
});

test("names stay when their kind is switched off", async () => {
  expect(await redacted(`{"name":"quillon"}`, NAMES_STAY)).toBe(`{"name":"quillon"}`);
});

test("a person goes from a tag as from their email address", async () => {
  expect(await redacted(fixture("person-name.log"))).not.toMatch(/priya|ramanathan|harrowgate|mutual|HM Group/i);
});

test.each(["standard", "strict"])("HCL stays valid under %s, and references match declarations", async (profile) => {
  const output = await redacted(fixture("strict-breaks-var.tf"), { profile });
  const [first, second] = [...output.matchAll(/variable "(\w+)" \{\}/g)].map((match) => match[1]);
  expect(output).toMatch(
    new RegExp(`name = "word\\d-\\$\\{var\\.${first}\\}"\\n  tags = \\{ \\w+ = var\\.${second} \\}`),
  );
});

describe("redaction is faithful", () => {
  test("a network keeps its prefix, however it is spelled", async () => {
    expect(await redacted("Action=CreateSubnet&CidrBlock=10.10.32.0%2F20")).toMatch(/CidrBlock=240\.[\d.]+%2F20$/);
  });

  test("an address and the same address in a host's name get one stand-in", async () => {
    const [address, ...hosts] = (
      await redacted("10.0.3.17 ip-10-0-3-17.ec2.internal ip-10-0-3-17.fernwhistle.io")
    ).split(" ");
    for (const host of hosts) expect(host).toContain(`ip-${address.replaceAll(".", "-")}.`);
  });

  test("different base64 values differ, and the path around them stays", async () => {
    const [one, other] = [1, 2].map((seed) => btoa(`arn:user/${madeUp(21, seed)}`));
    const lines = (await redacted(`GET /v1/users/${one}/roles\nGET /v1/users/${other}/roles`)).split("\n");
    for (const line of lines) expect(line).toMatch(/^GET \/v1\/users\/[\w-]+\/roles$/);
    expect(new Set(lines).size).toBe(2);
    expect(lines.join()).not.toContain(one);
  });

  test("a logged image is one blob", async () => {
    const bytes = Uint8Array.from(madeUp(4000), (letter, at) => (letter.charCodeAt(0) * 37 + at * 11) % 256);
    const output = await redacted(logged("x", `HTTP/1.1 200 OK\n\n${new TextDecoder().decode(bytes)}`));
    expect(output.match(/REDACTED-[a-z]+/g)).toEqual(["REDACTED-blob"]);
  });

  test("a value that a wrapped line has cut does not stop the export", async () => {
    expect(await redacted(fixture("wrap-stops-export.log"))).not.toMatch(/o52yI8cM|brindlewick|Gatherer/);
  });
});
