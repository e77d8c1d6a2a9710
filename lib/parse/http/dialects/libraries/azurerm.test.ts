import { expect, test } from "vitest";
import { callsOf, printed, requestDump, responseDump } from "../../../../testing/http";

const response = (path: string, status: number) =>
  `AzureRM Response for https://api.acme.example${path}: \n${responseDump(status)}`;

test("pairs by the URL that the response names, and counts the SDK's one-liners as the same calls", () => {
  const request = (path: string) => [
    `AzureRM Request: \n${requestDump(`GET ${path}`)}`,
    `GET https://api.acme.example${path}`,
  ];
  expect(
    callsOf(printed(...request("/a?v=1"), ...request("/b?v=1"), response("/b?v=1", 404), response("/a?v=1", 200))),
  ).toEqual(["GET /a?v=1 → 200", "GET /b?v=1 → 404"]);
});

test("tells calls to one path apart by their query", () => {
  const request = (path: string) => `AzureRM Request: \n${requestDump(`GET ${path}`)}`;
  expect(
    callsOf(printed(request("/a?p=1"), request("/a?p=2"), response("/a?p=2", 404), response("/a?p=1", 200))),
  ).toEqual(["GET /a?p=1 → 200", "GET /a?p=2 → 404"]);
});

test("reads the short forms", () => {
  const lines = [
    "AzureRM Request: PUT to https://h.example/a",
    "AzureRM Response: 201 Created for https://h.example/a",
  ];
  const failure = [
    "AzureRM Request: GET to https://h.example/a",
    "AzureRM Response Error: EOF for https://h.example/a",
  ];
  expect(callsOf(printed(...lines, ...failure))).toEqual(["PUT /a → 201", "GET /a → none"]);
});
