import { inputTexts, loadCase } from "../../corpus/cases";
import { secretsRemovedBy, traceOf } from "../../corpus/leaks";
import type { MadeFile } from "./app";

export const TUNNEL_CASE = "made-cloudflare-tunnel-route";

// In pieces, so that no scanner takes it for a real one.
export const TOKEN = ["q7Zk2", "Xw9Lm4", "Rt8Vb1", "Ny6Hd3Pc"].join("");
export const EMAIL = "dana@heronworks.io";

/** A short log with one token, one email, and some values that the policy cannot know are private. */
export function smallLog({ name = "run.log", codeName = "nightjar", email = EMAIL } = {}): MadeFile {
  const head = "2024-03-05T10:00:00.000Z [DEBUG] provider.terraform-provider-example_v1.2.3:";
  const content = `2024-03-05T10:00:00.000Z [INFO]  Terraform version: 1.7.4
${head} Example API Request Details:
---[ REQUEST ]---------------------------------------
POST /v1/things HTTP/1.1
Host: api.example.com
Authorization: Bearer ${TOKEN}
Content-Type: application/json

{"contact":"${email}","label":"${codeName}","flavour":"pistachio","remark":"see CASE-4711"}
-----------------------------------------------------
${head} Example API Response Details:
---[ RESPONSE ]--------------------------------------
HTTP/1.1 201 Created
Content-Type: application/json

{"label":"${codeName}","flavour":"vanilla"}
-----------------------------------------------------
${head} finished ${codeName} after ${"o".repeat(60)}!
`;
  return { name, content };
}

/** A case's log, repeated until it has about that size. */
export function repeatedLog(name: string, bytes: number): string {
  const [text] = inputTexts(loadCase(name));
  return text.repeat(Math.ceil(bytes / text.length));
}

/** What the text still holds of the secrets that the standard profile removes from that case. */
export function leaksOf(name: string, text: string): string[] {
  return secretsRemovedBy("standard", loadCase(name).truth)
    .filter((secret) => traceOf(secret, text))
    .map((secret) => secret.what);
}

/** Settings under which a log's names and markup reach the screens as they are. */
export const KEEP_NAMES: MadeFile = { name: "settings.json", content: '{ "format": 1, "profile": "credentials" }' };
