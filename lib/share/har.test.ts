import { expect, test } from "vitest";
import { readLines } from "../source/source";
import { exportText } from "../testing/exports";
import { harErrors } from "../testing/har-schema";
import { openTexts } from "../testing/open";
import { SAMPLE_LOG, SAMPLE_PLAN, sampleExchange } from "../testing/sample-log";
import { prepareExport } from "./export";

const harOf = async (log, profile) =>
  JSON.parse(await exportText(await openTexts([log], { profile }), { format: "har" }));

test("each exchange is an entry with its time, headers and body, valid against the schema", async () => {
  const har = await harOf(SAMPLE_LOG);
  expect(harErrors(har)).toEqual([]);
  expect(har.log.version).toBe("1.2");
  expect(har.log.entries).toHaveLength(3);
  expect(har.log.entries[1]).toMatchObject({
    startedDateTime: "2025-02-03T10:00:05.000Z",
    time: 1000,
    comment: expect.stringContaining("widget_record.www"),
    request: {
      method: "GET",
      url: "https://api.widget.example/v1/records/main-www",
      headers: expect.arrayContaining([{ name: "authorization", value: "Bearer REDACTED-token-1" }]),
    },
    response: { status: 200, content: { mimeType: "application/json", text: '{"id":"main-www","protocol":"TCP"}' } },
  });
});

test("the schema's check does notice a broken file", async () => {
  const har = await harOf(SAMPLE_LOG);
  har.log.entries[0].request.url = "/no host";
  expect(harErrors(har)).not.toEqual([]);
});

test("an unanswered request with no host, no time and an odd path is still valid", async () => {
  const har = await harOf(
    "---[ REQUEST ]---------------------------------------\nGET /a//../{é}%?q=a+b&q=%zz HTTP/1.1\nAccept: */*\n\n",
    "credentials",
  );
  expect(harErrors(har)).toEqual([]);
  const [{ request, response }] = har.log.entries;
  expect(request.url).toBe("https://unknown.invalid/a//../%7B%C3%A9%7D%25?q=a+b&q=%25zz");
  expect(request.queryString).toEqual([
    { name: "q", value: "a b" },
    { name: "q", value: "%zz" },
  ]);
  expect(response.status).toBe(0);
});

test("the preview's lines are the file's, across blocks", async () => {
  const log = Array.from({ length: 40 }, (_, index) => sampleExchange(1, `/v1/items/${index}`, "{}")).join("");
  const session = await openTexts([log]);
  const [preview] = (await prepareExport(session, { format: "har" })).contents;
  expect(`${[...readLines(preview)].join("\n")}\n`).toBe(await exportText(session, { format: "har" }));
});

test("a log without requests gives a reason, not an empty archive", async () => {
  await expect(harOf(SAMPLE_PLAN)).rejects.toThrow(/no HTTP requests/);
});
