import { describe, expect, test } from "vitest";
import { inputTexts, loadCases } from "../../corpus/cases";
import { keptEdits } from "../redact/rewrite/kept-edits";
import { DEFAULT_SETTINGS } from "../redact/settings";
import { memoryHost } from "../testing/memory-host";
import { textOf } from "../testing/records";
import { hostWithWorkers } from "../testing/worker-host";
import { Session } from "./session";

const MIXED = loadCases(/^rec-(gitlab-overlong|google-chunked|terragrunt|cloudflare-cosmetic)$/)
  .flatMap((it) => inputTexts(it)[0])
  .join("");
const SHORT_RUNS = loadCases(/^made-(cloudflare-tunnel-route|cloudflare-v5|fastly-activation)$/)
  .flatMap((it) => inputTexts(it)[0])
  .join("");

function open(host, text, options = {}) {
  const files = [{ name: "run.log", handle: new TextEncoder().encode(text) }];
  return Session.open(host, files, { settings: DEFAULT_SETTINGS, ...options });
}

async function exported(session) {
  const chunks = [];
  for await (const chunk of session.redaction.checkedBytes(0)) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks).toString();
}

const FIELDS =
  `index run dialect method url host path query operation intent status pairing unit provider rpc resourceType
  pasted series resource`.split(/\s+/);

function fieldsOf(exchange) {
  const messages = [exchange.request, exchange.response].map((it) => it && [it.place, it.time]);
  return [...FIELDS.map((field) => exchange[field]), ...messages];
}

describe("sharing out the work", () => {
  const sizes = { blockBytes: 4096, segmentBytes: 40_000 };

  test("the redacted log does not depend on the number of workers", async () => {
    const alone = await open(memoryHost, MIXED, { sizes });
    const expected = await exported(alone);
    expect(expected).toBe(textOf(alone.sources[0]));
    for (const count of [2, 3])
      expect(await exported(await open(hostWithWorkers(count), MIXED, { sizes }))).toBe(expected);
  });

  test("edits that workers kept from the analysis serve the export, and none outlasts a decision", async () => {
    const session = await open(hostWithWorkers(2), MIXED, { sizes });
    await session.analyse();
    await session.redaction.remainders();
    const kept = keptEdits(session.redaction.replacements).within([{ input: 0, lines: [0, Infinity] }]);
    expect(kept.length).toBe(session.raw[0].firstLines.length - 1);
    expect(await exported(session)).toBe(await exported(await open(memoryHost, MIXED)));

    const settings = { ...DEFAULT_SETTINGS, profile: "credentials" };
    await session.update(settings);
    expect(await exported(session)).toBe(await exported(await open(memoryHost, MIXED, { settings })));
  });

  test("a record that crosses a segment's edge is redacted as if it did not", async () => {
    expect(await exported(await open(memoryHost, MIXED, { sizes }))).toBe(
      await exported(await open(memoryHost, MIXED)),
    );
  });

  test("a report's rows say what the analysis found", async () => {
    const session = await open(memoryHost, MIXED);
    const { exchanges } = await session.analyse();
    const { picture } = await session.analysisAt(exchanges[0].request.place);
    expect(exchanges.map(fieldsOf)).toEqual(picture.exchanges.map(fieldsOf));
    for (const field of ["resource", "response", "operation"]) expect(exchanges.some((it) => it[field])).toBe(true);
  });

  test("a log of many runs gives the same report in parts as whole", async () => {
    const text = `${SHORT_RUNS}a stray line\n`.repeat(26);
    const inParts = await open(hostWithWorkers(2), text, { sizes: { segmentBytes: 200_000, partBytes: 100_000 } });
    const report = await inParts.analyse();
    const whole = await (await open(memoryHost, text)).analyse();
    expect(inParts.parts.length).toBe(3);
    expect(report.exchanges.map(fieldsOf)).toEqual(whole.exchanges.map(fieldsOf));
    expect(whole.overview.linesNotUnderstood).toBeGreaterThan(0);
    expect(report.overview).toEqual(whole.overview);
    expect(report.runs).toEqual(whole.runs);
    expect(report.plans).toEqual(whole.plans);
    const outline = ({ findings }) => findings.map(({ rule, resources, count }) => [rule, resources, count]);
    expect(outline(report)).toEqual(outline(whole));

    const { request } = report.exchanges.at(-1);
    expect((await inParts.analysisAt(request.place)).picture.exchanges.at(-1).request.place).toEqual(request.place);
  });

  test("a worker that dies is a problem, not a hang", async () => {
    await expect(open(hostWithWorkers(2, 1), MIXED, { sizes })).rejects.toMatchObject({ code: "worker" });
  });

  test("progress reaches the whole size, and a cancel ends the opening", async () => {
    const progress = [];
    await open(memoryHost, MIXED, { sizes, onProgress: (it) => progress.push(it) });
    expect(progress).toContainEqual({
      phase: "learning",
      done: Buffer.byteLength(MIXED),
      total: Buffer.byteLength(MIXED),
    });

    const stopper = new AbortController();
    const onProgress = ({ phase }) => phase === "learning" && stopper.abort();
    await expect(open(hostWithWorkers(2), MIXED, { sizes, onProgress, signal: stopper.signal })).rejects.toMatchObject({
      code: "cancelled",
    });
  });
});

test("an analysis that is under way when a decision is made answers for the new text", async () => {
  const session = await open(memoryHost, SHORT_RUNS.repeat(10));
  const report = session.analyse();
  await session.update({ ...DEFAULT_SETTINGS, profile: "credentials" });
  expect((await report).exchanges[0].url).toBe((await session.analyse()).exchanges[0].url);
  expect(SHORT_RUNS).toContain((await session.analyse()).exchanges[0].path);
});
