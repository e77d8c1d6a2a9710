// Answers to what a provider asks while it signs in. Few providers log these calls, and with dummy credentials one may
// sign in another way than it did for the reporter.
import type { Answer, Asked } from "./messages";

export const DUMMY_UUID = "00000000-0000-4000-8000-000000000000";

/** Google's metadata service, whose address is the proxy's, and Azure's list of locations. Their clients do without. */
const OPTIONAL_METADATA = /^\/+(?:computeMetadata\/|metadata\/endpoints$)/;
const HOUR_SECONDS = 3600;
/** Microsoft's clients read these from their token. */
const CLAIMS = { tid: DUMMY_UUID, oid: DUMMY_UUID, appid: DUMMY_UUID, idtyp: "app" };
const DUMMY_JWT = [{ alg: "none" }, CLAIMS, {}]
  .map((part) => btoa(JSON.stringify(part)).replace(/=+$/, "").replaceAll("+", "-").replaceAll("/", "_"))
  .join(".");

/** None for any other request. */
export function signInAnswer({ method, path, query, body }: Asked): Answer | undefined {
  if (method === "POST" && /(?:^|[&"])grant_type[="]/.test(`${query}&${body}`))
    return json(200, { access_token: DUMMY_JWT, token_type: "Bearer", expires_in: HOUR_SECONDS });
  if (method === "GET" && path.endsWith("/userinfo")) return json(200, { sub: DUMMY_UUID, email: "user@example.com" });
  return OPTIONAL_METADATA.test(path) ? json(404, {}) : undefined;
}

function json(status: number, body: object): Answer {
  return { status, headers: [["content-type", "application/json"]], body: JSON.stringify(body) };
}
