import { expect, test } from "vitest";
import { exchangesOf, received, sent } from "../../testing/http";

type Call = [call: string, status: number, answer?: string, body?: string];

function seriesOf(...calls: Call[]) {
  const records = calls.flatMap(([call, status, answer, body]) => [sent(call, body), received(status, answer)]);
  return exchangesOf(...records).map(({ series }) => series && `${series.kind} ${series.first}`);
}

test("attempts after a failure are retries, also with other calls in between", () => {
  expect(seriesOf(["GET /x", 200], ["POST /a", 503], ["GET /y", 200], ["POST /a", 201])).toEqual([
    undefined,
    "retry 1",
    undefined,
    "retry 1",
  ]);
});

test("another body is another call", () => {
  expect(seriesOf(["POST /a", 503, "", '{"n":1}'], ["POST /a", 201, "", '{"n":2}'])).toEqual([undefined, undefined]);
});

test("reads of something unfinished are polls", () => {
  const states = ["PENDING", "RUNNING", "DONE"].map((state): Call => ["GET /a", 200, `{"status": "${state}"}`]);
  expect(seriesOf(...states)).toEqual(["poll 0", "poll 0", "poll 0"]);
});

test("a probe and the read after the write are no series, and neither are plain repeats", () => {
  expect(seriesOf(["GET /a", 404], ["PUT /a", 201], ["GET /a", 200, "{}"], ["GET /a", 200, "{}"])).toEqual(
    Array(4).fill(undefined),
  );
});
