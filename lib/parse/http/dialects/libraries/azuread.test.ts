import { expect, test } from "vitest";
import { callsOf, printed, requestDump, responseDump } from "../../../../testing/http";

const RULE = "=".repeat(28);
const block = (half: string, text: string, banner = "") =>
  `${RULE} Begin AzureAD ${half}${banner} ${RULE}\n${text}\n${RULE} End AzureAD ${half} ${RULE}`;

test("pairs by the request's id", () => {
  const request = (id: string) =>
    block("Request", `Request ID: ${id}\n\n${requestDump("POST /groups", `{"n":"${id}"}`)}`);
  const response = (id: string, status: number) =>
    block("Response", `POST https://api.acme.example/groups\nRequest ID: ${id}\n\n${responseDump(status, "{}")}`);
  expect(callsOf(printed(request("a"), request("b"), response("b", 400), response("a", 201)))).toEqual([
    'POST /groups {"n":"a"} → 201 {}',
    'POST /groups {"n":"b"} → 400 {}',
  ]);
});

test("pairs early versions by the call in the banner", () => {
  const requests = ["/a", "/b"].map((path) => block("Request", requestDump(`GET ${path}`)));
  const response = block("Response", responseDump(404), " for GET https://api.acme.example/a:");
  expect(callsOf(printed(...requests, response))).toEqual(["GET /a → 404", "GET /b → none"]);
});
