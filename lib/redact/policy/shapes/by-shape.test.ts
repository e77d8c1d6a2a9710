import { describe, expect, test } from "vitest";
import {
  logged,
  madeUp,
  madeUpHex,
  madeUpUuid,
  NAMES_STAY,
  redacted,
  remarked,
  unmarked,
} from "../../../testing/redaction";

const base64 = (text) => Buffer.from(text).toString("base64");
const hex = (text) => Buffer.from(text).toString("hex");
const upper = (length, seed) => madeUp(length, seed, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567");
const armour = (edge, label) => `-----${edge} ${label}-----`;
const PRIVATE = ["PRIVATE", "KEY"].join(" ");

const CREDENTIALS = {
  "a vendor's token, even under a harmless name": `request_id=«ghp_${madeUp(36)}» version=«glpat-${madeUp(20)}»`,
  "an access key id": `[id=«AKIA${upper(16)}»]`,
  "a JWT": `got «eyJ${madeUp(20)}.eyJ${madeUp(30)}.${madeUp(40)}».`,
  "a PEM block": `${armour("BEGIN", PRIVATE)}\n«${madeUp(64)}»\n«${madeUp(6)}==»\n${armour("END", PRIVATE)}`,
  "a PEM block in JSON": `{"a":"${armour("BEGIN", PRIVATE)}\\n«${madeUp(64)}»\\n«${madeUp(8)}»\\n${armour("END", PRIVATE)}\\n"}`,
  "a PEM block that is cut short": `${armour("BEGIN", PRIVATE)}\n«${madeUp(64)}»\nPlan: 1 to add`,
  "a password's hash": `root:«$6$${madeUp(8)}$${madeUp(40)}»`,
  "a licence key": `serial «${upper(5, 1)}-A1B2C-${upper(5, 2)}-D3E4F-${upper(5, 3)}» accepted`,
  "random letters and digits": `{"upstream":"«${madeUp(24)}»"}`,
  "random hex": `{"upstream":"«${madeUpHex(32)}»"}`,
  "random lower-case letters": `{"upstream":"«${madeUp(24, 1, "abcdefghijklmnopqrstuvwxyz")}»"}`,
  base32: `{"upstream":"«${upper(32)}»"}`,
  "base64 with its signs": `said «${madeUp(12)}/${madeUp(12, 2)}+${madeUp(17, 3)}=» twice`,
  "a token of an unknown vendor": `said «acme_live_${madeUp(24)}» twice`,
  "a token at the start of a path": `https://‹hooks.fernwhistle.io›/to/«${madeUpHex(18)}» quay.io/builder/«${madeUpHex(64)}»:v1.2`,
  "a UUID as a bare value": `{"name":"HEROKU_LOGIN","value":"«${madeUpUuid()}»"}`,
  "a person's password under an innocent name": `{"note":"«Tr0ub4dor&3»","other":"«p@ssw0rd1»","third":"«Wint3r-Otter-19»"}`,
  "a person's password in a sentence": `then typed «Blue#Moon42», twice`,
  "words and a number": `{"upstream":"«lilac-Heron-58»","name":"Leeds-Depot-01"}`,
  "a password of words with weak symbols": `{"note":"«Fj0rd+Haul3r=91»","other":"«Otter.Maple12*»","action":"s3:Get*"}`,
  "random text that is easy to say": `{"upstream":"«8rotlualymbl8kqz»","at":"20250304T091011Z","Next":"Route53ResolverRule"}`,
  "a token that is read as a field's name": logged("x", `Sent: a=b «${madeUp(27)}»= tf_rpc=Read`),
  "a token of several parts": `said «${madeUp(7)}.${madeUp(24)}.${madeUp(6)}» twice`,
  "a generated password in a sentence": `typed «k]Gj3=aE(O6dH*y:Q» twice`,
  "a generated password": `{"result":"«aB(x=9]Qz{:w>Lp2»"}`,
  "a secret inside base64": `{"a":"«${base64('{"password":"marigold"}')}»"} said «marigold»`,
  "a secret inside base64 inside base64": `«${base64(`a: ${base64("password=marigold")}`)}» said «marigold»`,
  "a secret inside hex": `«${hex("password=marigold")}» said «marigold»`,
  "a list of bytes": `Body:[]uint8{«${[...Buffer.from("token=marigold")].map((byte) => `0x${byte.toString(16)}`).join(", ")}»} said «marigold»`,
  "a list of decimal bytes": `Body:[«${[...Buffer.from("blue marigold")].join(" ")}»] Ports:[80 81 82 83 84 85 86 87]`,
  "a hex dump": `00000000  «6b 38 73 00 0a 0c 0a 02  76 31 12 06 53 65 63 72  |k8s.....v1..Secr|»`,
  "a fresh secret beside a placeholder": `{"token":"REDACTED-token-1","password":"«tulip»"} user1@domain1.example «${madeUp(30)}»`,
};

const IDENTIFIERS = {
  "an ARN": `arn:aws:iam::‹210987654321›:user/ops/‹jdoe› arn:aws:iam::aws:policy/ReadOnlyAccess arn:aws:s3:::‹ledgers-eu›/*`,
  "an encoded ARN": `RoleArn=arn%3Aaws%3Aiam%3A%3A‹210987654321›%3Arole%2Fadmin&Version=2011-06-15`,
  "AWS objects": `‹vpc-0${madeUpHex(16)}› ‹i-0${madeUpHex(16, 2)}› in eu-west-1a`,
  "an Azure id": `/subscriptions/‹${madeUpUuid()}›/providers/Microsoft.Storage/storageAccounts/‹stledgers01›?api-version=2023-05-01`,
  "a Google link": `https://www.googleapis.com/compute/v1/projects/‹ledgers-4411›/zones/europe-west1-b`,
  "a record's id": `[id=‹Z${upper(20)}›_‹api.fernwhistle.io›_A]`,
  "an OCID": `ocid1.instance.oc1.eu-frankfurt-1.‹${madeUp(60, 1, "abcdefghijklmnopqrstuvwxyz234567")}›`,
  "ids in paths and under names": `GET /api/v1/apps/‹0oa${madeUp(17)}›/groups/‹48211907› {"id":"‹PX4T9QK›","team_id":‹5512345›,"count":1234567}`,
  "a random value that is an id elsewhere": `{"parent":"‹${madeUp(22)}›"} {"id":"‹${madeUp(22)}›"}`,
  "an email, and then the organisation's name": `‹jo@fernwhistle.com› owns module.‹fernwhistle›_dns`,
  "own hosts": `https://‹vault.fernwhistle.io›:8200 and ‹db01.prod.internal›`,
  "the tenant at a vendor": `https://‹fernwhistle›.okta.com ‹ledgers›.s3.eu-west-1.amazonaws.com ‹stledgers›.blob.core.windows.net`,
  addresses: `‹10.1.2.3›:443 -> ‹198.51.100.0›/24, [‹2a01:4f8:1:2::7›]:443, ‹fd00:1::›/64`,
  "a short generated label in a vendor's host": `cluster0.‹qz4wk›.mongodb.net`,
  "a login of ordinary words": `postgres://‹db_ops›:«tulip»@localhost/app GRANT ALL ON app.* TO '‹report›'@'%'; a report`,
  "a host after a login": `postgres://‹migrator›:«tulip»@‹pg.fernwhistle.io›:5432/app`,
  "an address in a host's name": `ip-‹10-0-3-17›.ec2.internal has ‹02:42:ac:11:00:02›`,
  "hardware addresses as Windows and switches spell them": `‹02-42-AC-11-00-07› ‹0242.ac11.0008› at 25-03-04-09-10-11`,
  "a temporary folder": `/var/folders/7q/‹${madeUp(28, 1, "bcdfghjk0123456789")}gn›/T/plugin27`,
  "home folders": String.raw`/home/‹jdoe›/.terraformrc C:\Users\‹Jo Bloggs›\a /home/runner/work`,
  "a user, and a common one only where it is the value": `{"username":"‹admin›","login":"‹jdoe›","role":"admin"}`,
  paging: `{"NextToken":"‹${madeUp(60)}›"} ?$skipToken=‹${madeUp(30)}›&a=1`,
  "a telephone number that ends like a placeholder": `{"mobilePhone":"‹+44 7700 900417›"}`,
  "a telephone number in a list": `{"phones":[{"type":"work","value":"‹(415) 555-0162›"}]}`,
  "a position and a date of birth": `{"lat":‹48›.‹2071›,"lng":-‹3›.‹40917›,"birthDate":"‹1984›-‹11›-‹05›","size":48}`,
  "a lock's holder": `  Who:       ‹jdoe›@‹laptop-jd7›`,
  "a device's serial, but not a state's": `{"serial":"‹ZX81Q7734K2›"} {"serial":2025030401}`,
  "the user of a command": `psql -h localhost -U ‹datamover› -c select; sort -u hosts`,
  "a module's source": `git::https://github.com/‹fernwhistle›/network.git?ref=v1.2.0`,
};

const HARMLESS = {
  "trace ids": logged(
    "x",
    `Done: tf_req_id=${madeUpUuid()} X-Amzn-Requestid=${madeUpUuid(2)} Cf-Ray=${madeUpHex(16)}-AMS X-Okta-Request-Id=${madeUp(27)}`,
  ),
  "trace ids in errors": `StatusCode: 403, RequestID: ${madeUpUuid()}, HostID: ${madeUp(40)}, request id: ${madeUpUuid(2)}`,
  "idempotency tokens": `{"ClientToken":"${madeUpUuid()}"}`,
  "a provider's checksums, and a commit": `h1:${madeUp(43)}= zh:${madeUpHex(64)} {"commit":"${madeUpHex(40)}"}`,
  "names that only sound secret": `{"token_type":"Bearer","keyName":"key1","HttpTokens":"required","signature_algorithm":"SHA256-RSA","Key":"CostCentre","secretName":"app-tls","token_url":"https://github.com/login"}`,
  references: `password = random_password.db.result\ntoken = var.api_token\nsecret = file("a.txt")\napi_key = "\${var.key}"`,
  "resources that are called token": `random_password.password: Creating...\nvault_token.token: Refreshing state... [id=none]\nvertex "var.token": starting visit`,
  sentences: `Error: reading secret: AccessDenied\nfailed to get token: context deadline exceeded\ninvalid password: must be longer\nBasic authentication is off; the token is expired`,
  masks: `{"password":"***","token":"[redacted]","secret":"<REDACTED>","api_key":"xxxxxxxx","key":"AKIA************WXYZ"}\npassword = (sensitive value)\nAuthorization: Bearer [MASKED]`,
  "the masks of APIs": `{"password":"$encrypted$","token":"__masked__"}`,
  placeholders: `Authorization: Bearer REDACTED-token-1\nCookie: a=REDACTED-cookie-2\n{"id":"sg-aaaaaaaa000000007","account_id":"900000000002","host":"host2.domain1.example","ip":"240.0.1.0/24","user":"user3"}`,
  "what is shaped like an address": `4.22.1.0 0.0.0.0/0 ::/0 255.255.255.0 127.0.0.1:10000 terraform-plugin-go@v0.23.0 owners@odata.bind Type@2023-05-01 09:10:11 main.tf install.sh`,
  "vendors' hosts": `ec2.eu-west-1.amazonaws.com cloudkms.googleapis.com login.microsoftonline.com graph.windows.net api.github.com app.terraform.io`,
  "the provider's own vendor": logged("brightpath", "GET https://api.brightpath.io/v1/things"),
  "the end of a vendor's host on a torn line": `erraform.io/docs\nTerraform will perform`,
  "a stack trace": `github.com/acme/terraform-provider-x/internal.(*Client).Do(0xc000123456, {0x1a2b3c0, 0xc0004a8f00})\n\tgo.opencensus.io@v0.24.0/trace/trace.go:12 +0x1d4`,
  "names with digits": `ListObjectsV2 Standard_D2s_v3 ELBSecurityPolicy-TLS13-1-2-2021-06 ECDHE-RSA-AES128-GCM-SHA256 db.r6gd.16xlarge AmazonEC2ContainerRegistryReadOnly TLS_AES_256_GCM_SHA384 Route53RecoveryControlConfig x86_64-unknown-linux-gnu Win2019Datacenter PostgreSQLFlexibleServer GP_Gen5_2 EC2InstanceProfileForImageBuilder`,
  "values with symbols": `{"a":"application/vnd.api+json","b":"cron(0 12 * * ? *)","c":"#microsoft.graph.iosLobApp2","d":"s3:Get*","e":"^[A-Za-z0-9]+$","f":"$LATEST","g":"Microsoft.Web/sites@2022-03-01","h":"DOTNETCORE|8.0","i":"2025-03-04T09:10:11+01:00"}`,
  "the system's folders": `/etc/hosts /mnt/data /sbin/ip`,
  "error codes": `{"errorCode":"E0000011","code":"AADSTS7000215","status_code":"ORA-12541"}`,
  "addresses in modules": `module.net[0].x_pool.web: Refreshing state...\nmodule.cloud.data.x_zone.io`,
  "scopes and actions": `{"scope":"token:read secret:write","Action":["secretsmanager:GetSecretValue"],"SecretId":"prod/app"}`,
  "the file that credentials came from": String.raw`loaded from ProfileCredentials: D:\zorb\.aws\credentials`,
  "an id with a wildcard among its parts": `[id=User:app-2|*|Read|Allow|Topic]`,
  "a line break in PowerShell's XML": `<S S="Error">Access is denied._x000D__x000A_</S>`,
};

describe.each([
  ["a credential goes by its shape", CREDENTIALS],
  ["an identifier goes", IDENTIFIERS],
  ["harmless text stays", HARMLESS],
])("%s", (_, cases) => {
  test.each(Object.entries(cases))("%s", async (_, marked) => {
    expect(await remarked(marked, NAMES_STAY)).toBe(marked);
    const once = await redacted(unmarked(marked));
    expect(await redacted(once)).toBe(once);
  });
});

test.each([
  ["one letter", "a"],
  ["base64", madeUp(1001)],
  ["backslashes", "\\"],
])("a word of 12 million characters of %s is no crash", async (_, unit) => {
  const output = await redacted(`said ${unit.repeat(12e6 / unit.length)} password=marigold\n`, { profile: "strict" });
  expect(output.slice(-30)).toBe(" password=REDACTED-password-1\n");
});

test("nor is a name of 12 million characters", async () => {
  expect(await redacted(`{"name":"${"q".repeat(12e6)}"}`)).not.toContain("qq");
});

test("a chain of assignments is read in bounded pieces, down to the secret at its end", async () => {
  expect(await redacted(`${"a=".repeat(50_000)}password=marigold`)).not.toContain("marigold");
});

test.each([3, 12])("a secret under %i levels of URL encoding goes, read or not", async (levels) => {
  let text = "password=marigold&a=1";
  for (let level = 0; level < levels; level++) text = `a=1&next=${encodeURIComponent(text)}`;
  expect(await redacted(text)).not.toContain("marigold");
});

test("what is too deep to be read goes, although the same text was read before where it lay less deep", async () => {
  let text = "mode=fast&size=3";
  for (let level = 0; level < 10; level++) text = `a=1&next=${encodeURIComponent(text)}`;
  const deep = logged("x", text);
  expect(await redacted(deep)).toContain("REDACTED-blob-1");
  expect(await redacted(logged("x", "a=1&next=mode%3Dfast%26size%3D3") + deep)).toContain("REDACTED-blob-1");
});
