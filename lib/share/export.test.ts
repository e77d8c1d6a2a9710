import { unzipSync, zipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import { Problem } from "../base/errors";
import { exportBytes, exportFiles, exportText, selecting } from "../testing/exports";
import { openTexts } from "../testing/open";
import { textOf } from "../testing/records";
import { EMAIL, SAMPLE_LOG, SAMPLE_PLAN, SAMPLE_TRAFFIC, sampleExchange, TOKEN } from "../testing/sample-log";
import { oversizeNotice, prepareExport, sizeOf } from "./export";
import { openedBundles, readManifest } from "./manifest";
import { ATTACHMENT_BYTES, FORMATS, NOTE_CHARS } from "./request";

const POOL = selecting({ resources: ["widget_pool.web"] });
const REQUESTS = FORMATS.flatMap((format) => [{ format }, { format, selection: POOL }]);

describe.each(REQUESTS)("%j", (request) => {
  test("the preview is exactly what leaves, the size is its size, and no secret is in it or its names", async () => {
    const session = await openTexts([SAMPLE_TRAFFIC, SAMPLE_PLAN], { names: ["northwind-freight.io.log", "plan.txt"] });
    const prepared = await prepareExport(session, request);
    const files = await exportFiles(session, request);
    expect(Object.values(files).join("")).toBe(prepared.contents.map(textOf).join(""));
    expect(await sizeOf(prepared)).toBe((await exportBytes(session, request)).length);
    for (const secret of [TOKEN, EMAIL, "northwind"]) {
      expect(JSON.stringify([prepared.fileName, files])).not.toContain(secret);
    }
  });

  test("the same input gives the same bytes", async () => {
    const [first, second] = [await openTexts([SAMPLE_LOG]), await openTexts([SAMPLE_LOG])];
    expect(await exportBytes(first, request)).toEqual(await exportBytes(second, request));
  });

  test("a hit of the final check stops it", async () => {
    const session = await openTexts([SAMPLE_LOG]);
    const leak = new Problem("leak", "Stopped.");
    vi.spyOn(session.redaction, "check").mockImplementation((text) => {
      if (text.includes("main-web")) throw leak;
    });
    vi.spyOn(session.redaction, "checkedBytes").mockImplementation(() => {
      throw leak;
    });
    await expect(exportBytes(session, request)).rejects.toBe(leak);
  });
});

test("nothing can be exported from a log that was opened unredacted", async () => {
  const session = await openTexts([SAMPLE_LOG], { unredacted: true });
  await expect(prepareExport(session, { format: "log" })).rejects.toMatchObject({ code: "bad-request" });
});

test("inputs follow one another on lines of their own, or leave one by one", async () => {
  const session = await openTexts(["first", "second"], { names: ["run.log", "main.tf"] });
  expect(await exportFiles(session, { format: "log" })).toEqual({ "run.redacted.log": "first\nsecond" });
  expect(await exportFiles(session, { format: "log", input: 1 })).toEqual({ "main.redacted.tf": "second" });
});

test("a note that is too long is refused, not cut", async () => {
  const request = { format: "bundle", note: "a".repeat(NOTE_CHARS + 1) };
  await expect(prepareExport(await openTexts([SAMPLE_LOG]), request)).rejects.toThrow(/note is longer/);
});

test("a file over GitHub's limit is said to be too large", () => {
  expect(oversizeNotice(ATTACHMENT_BYTES)).toBeUndefined();
  expect(oversizeNotice(31_000_000)).toMatch(/31 MB.*25 MB/);
});

test("a HAR file comes with the warning that GitHub refuses it, and zipped without", async () => {
  const session = await openTexts([SAMPLE_LOG]);
  expect((await prepareExport(session, { format: "har" })).notices).toEqual([expect.stringContaining(".har.zip")]);
  expect(await prepareExport(session, { format: "har-zip" })).toMatchObject({
    fileName: "input.redacted.har.zip",
    notices: [],
  });
  expect(await exportFiles(session, { format: "har-zip" })).toEqual(await exportFiles(session, { format: "har" }));
});

describe("a bundle", () => {
  const open = (names = ["run.log", "plan.txt"]) => openTexts([SAMPLE_TRAFFIC, SAMPLE_PLAN], { names });

  test("holds the inputs, the summary and a manifest", async () => {
    const files = await exportFiles(await open(), { format: "bundle", selection: POOL, note: "It comes back." });
    expect(Object.keys(files)).toEqual(["manifest.json", "summary.md", "inputs/1-run.log", "inputs/2-plan.txt"]);
    expect(readManifest(files["manifest.json"])).toMatchObject({
      format: 2,
      tfsift: expect.stringMatching(/^\d+\.\d+\.\d+/),
      profile: "standard",
      removed: { token: 1, email: 1 },
      slice: { resources: ["widget_pool.web"] },
      note: "It comes back.",
    });
  });

  test("reopens with the same placeholders and findings", async () => {
    const session = await open();
    const reopened = await openTexts([await exportBytes(session, { format: "bundle" })]);
    expect(openedBundles(reopened)).toHaveLength(1);
    expect(await exportText(reopened, { format: "log" })).toBe(await exportText(session, { format: "log" }));
    expect((await reopened.analyse()).findings).toEqual((await session.analyse()).findings);
  });

  test("keeps only harmless words of its inputs' names, even if the log never had the others", async () => {
    const names = ["../x/-Bluefin Debug\u001b;.log", "C:\\y\\debug_marlin.bluefin"];
    const files = await exportFiles(await open(names), { format: "bundle" });
    expect(Object.keys(files).slice(2)).toEqual(["inputs/1-debug.log", "inputs/2-debug-2.log"]);
    expect(JSON.stringify(files)).not.toMatch(/bluefin|marlin/i);
  });

  async function reopenChanged(change) {
    const files = unzipSync(await exportBytes(await open(), { format: "bundle" }));
    const manifest = JSON.parse(new TextDecoder().decode(files["manifest.json"]));
    const text = change(manifest, files);
    files["manifest.json"] = new TextEncoder().encode(typeof text === "string" ? text : JSON.stringify(manifest));
    return openedBundles(await openTexts([zipSync(files)]));
  }

  test.each([
    ["newer-format", "is from a newer version", (manifest) => Object.assign(manifest, { format: 3, inputs: {} })],
    ["damaged", "has a cut manifest", (manifest) => JSON.stringify(manifest).slice(0, 40)],
    ["damaged", "has a field of the wrong type", (manifest) => Object.assign(manifest, { note: { a: 1 } })],
    ["damaged", "lacks an input", (_, files) => delete files["inputs/2-plan.txt"]],
    ["damaged", "has a cut input", (_, files) => Object.assign(files, { "inputs/1-run.log": Buffer.from("cut\n") })],
  ])("is refused as %s if it %s", async (code, _, change) => {
    await expect(reopenChanged(change)).rejects.toMatchObject({ code });
  });

  test("is refused as damaged if it was cut short", async () => {
    const bytes = await exportBytes(await open(), { format: "bundle" });
    await expect(openTexts([bytes.slice(0, -200)])).rejects.toMatchObject({ code: "damaged" });
  });

  test("may have fields that this version does not know", async () => {
    expect(await reopenChanged((manifest) => Object.assign(manifest, { later: true }))).toHaveLength(1);
  });
});

test.each(FORMATS)("%s is not stopped by a name that is also a word of tfsift's own", async (format) => {
  const tagged = sampleExchange(8, "/v1/pools/main-web", '{"name":"repro-side","description":"Summary judgement"}');
  const session = await openTexts([SAMPLE_TRAFFIC + tagged + SAMPLE_PLAN]);
  expect(await exportText(session, { format: "log" })).not.toMatch(/repro|judgement/i);
  expect(await exportText(session, { format })).not.toContain("repro-side");
});
