import { load } from "js-yaml";
import { expect, test } from "vitest";
import { exportText } from "../testing/exports";
import { openTexts } from "../testing/open";
import { SAMPLE_LOG, SAMPLE_PLAN, sampleExchange } from "../testing/sample-log";

const cassetteOf = async (log) => load(await exportText(await openTexts([log]), { format: "cassette" }));

test("it is YAML in go-vcr's layout, with headers under Go's names", async () => {
  const { version, interactions } = await cassetteOf(SAMPLE_LOG);
  expect([version, interactions.map(({ id }) => id)]).toEqual([2, [0, 1, 2]]);
  const { request, response } = interactions[2];
  expect(request).toMatchObject({
    method: "GET",
    url: expect.stringMatching(/^https:\/\/.*\/v1\/queues\//),
    headers: { Authorization: ["Bearer REDACTED-token-1"] },
  });
  expect(response).toMatchObject({ code: 200, headers: { "Content-Type": ["application/json"] } });
  expect(JSON.parse(response.body).depth).toBe(10);
});

test("a body stays text, and its length is in bytes", async () => {
  const body = "- id: 9\n--- !!binary &a # \u2028\u0085\u007f\u{1F600}";
  const [{ response }] = (await cassetteOf(sampleExchange(1, "/v1/pools", body))).interactions;
  expect(response).toMatchObject({ body, content_length: Buffer.byteLength(body) });
});

test("a log without traffic is refused", async () => {
  await expect(cassetteOf(SAMPLE_PLAN)).rejects.toMatchObject({ code: "empty" });
});
