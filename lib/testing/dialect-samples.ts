import { printed, received, requestDump, responseDump, sent, stdout, structured } from "./http";

export const SAMPLE_BODY = '{"a":"b c"}';

const URL = "https://api.acme.example/things";
const [REQUEST, RESPONSE] = [requestDump("POST /things", SAMPLE_BODY), responseDump(200, "{}")];
const [STARS, RULE] = ["*".repeat(15), "=".repeat(28)];

/** One POST in each dialect, by its id. Those that log a request's body have `SAMPLE_BODY`, but for SQL. */
export const DIALECT_SAMPLES: Record<string, string> = {
  "aws-sdk-base": structured("HTTP Request Sent", {
    "http.method": "POST",
    "http.url": URL,
    "http.request.body": SAMPLE_BODY,
  }),
  "tf-http": structured("Sending HTTP Request", {
    tf_http_req_method: "POST",
    tf_http_req_uri: "/things",
    tf_http_req_body: SAMPLE_BODY,
    tf_http_trans_id: "a",
  }),
  "aws-sdk-v1": printed(
    `[aws-sdk-go] DEBUG: Request acme/AddThing Details:\n---[ REQUEST POST-SIGN ]-----\n${REQUEST}\n${"-".repeat(53)}`,
  ),
  "sdk-transport": `${sent("POST /things", SAMPLE_BODY)}\n${received(200)}`,
  azurerm: printed(`AzureRM Request: \n${REQUEST}`),
  azuread: printed(`${RULE} Begin AzureAD Request ${RULE}\n${REQUEST}\n${RULE} End AzureAD Request ${RULE}`),
  azcore: printed(`Request: ==> OUTGOING REQUEST (Try=1)\n   POST ${URL}\n   Authorization: REDACTED\n`),
  "json-traffic": printed(
    `Live traffic: ${JSON.stringify({ request: { method: "POST", url: URL, body: SAMPLE_BODY }, response: { statusCode: 200 } })}`,
  ),
  fastly: [`Fastly --> POST ${URL}`, `Fastly Body: ${SAMPLE_BODY}`].map((it) => structured(it)).join("\n"),
  gophercloud: printed(`OpenStack Request URL: POST ${URL}`, `OpenStack Request Body: ${SAMPLE_BODY}`),
  resty: printed(
    `DEBUG RESTY \n${RULE}\n~~~ REQUEST ~~~\nPOST  /things  HTTP/1.1\nHOST   : api.acme.example\nHEADERS:\nBODY   :\n${SAMPLE_BODY}\n${"-".repeat(78)}\n~~~ RESPONSE ~~~\nSTATUS       : 200 OK\n${RULE}`,
  ),
  tencent: printed(
    `######[DEBUG]tencentcloud-sdk-go: [AddThing], request: ${SAMPLE_BODY}, (host [api.acme.example], region:[r1]); response:{},cost 2ms`,
  ),
  alibaba: printed(
    `\n${STARS} AddThing Response ${STARS} \n{}Domain:, Version:, ActionName:, Method:, Product:, Region:\n\n${STARS}  Request ${STARS}\n${JSON.stringify(SAMPLE_BODY)}\n${STARS}${STARS}`,
  ),
  "grpc-json": printed(`Request  Things/Add{"method":"/acme.v1.Things/Add","payload":${SAMPLE_BODY}}`),
  sql: printed("sql-conn-exec: [query CREATE ROLE 'R' err <nil> duration 4ms args {}] (AB1)"),
  "sql-driver": printed('level=info msg="Executing query: SHOW ROLES" func="gosnowflake.(*snowflakeConn).exec"'),
  curl: `$ curl ${URL} -d '${SAMPLE_BODY}'\n{}`,
  retryablehttp: printed(`POST ${URL}`, "Response code: 200"),
  transcript: printed(`POST /things?filter=name eq "é f"\n> ${SAMPLE_BODY}\n< HTTP/2.0 200 OK\n< {}`),
  "quoted-dump": stdout(`http.Request (dump): ${JSON.stringify(REQUEST.replaceAll("\n", "\r\n"))}`),
  "wire-dump": printed(`\n${REQUEST}`, `\n${RESPONSE}`),
  "go-struct": printed(
    `Req: &{POST ${URL} HTTP/1.1 1 1 map[Accept:[a/b]] <nil>}`,
    "Resp: &{200 OK 200 HTTP/2.0 2 0 map[] 0xc0}",
  ),
  "action-record": printed(`api[AddThing] success, request body [${SAMPLE_BODY}], response body [{}]`),
  fields: structured("Called", { method: "POST", path: "/things", request_body: SAMPLE_BODY, status: 200 }),
  words: printed("Calling POST /things", `Request body: ${SAMPLE_BODY}`, "Response code: 200"),
};
