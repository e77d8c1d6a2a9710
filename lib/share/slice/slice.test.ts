import { expect, test } from "vitest";
import { readSliceMark } from "../../model/progress/slice-marks";
import { readLines } from "../../source/source";
import { exportText, selecting } from "../../testing/exports";
import { openTexts } from "../../testing/open";
import { SAMPLE_LOG, SAMPLE_PLAN, SAMPLE_TRAFFIC } from "../../testing/sample-log";
import { asCutByGitLab, asPowerShell, WRAPPINGS } from "../../testing/wrappings";
import { prepareExport } from "../export";

const POOL = { resources: ["widget_pool.web"] };

async function sliceOf(choice, inputs = [SAMPLE_LOG], options = {}) {
  return exportText(await openTexts(inputs, options), { format: "log", selection: selecting(choice) });
}

async function reportOf(text) {
  return (await openTexts([text])).analyse();
}

test("a slice holds the versions and one resource's calls and diff, and nothing of the others", async () => {
  const slice = await sliceOf(POOL);
  expect(slice).not.toMatch(/record|queue/);
  const { overview, exchanges, plans, findings } = await reportOf(slice);
  expect(overview).toMatchObject({ slice: true, tool: { version: "1.9.5" }, providers: [{ version: "1.4.0" }] });
  expect(exchanges).toMatchObject([
    { path: "/v1/pools/main-web", status: 200, resource: { address: "widget_pool.web" } },
  ]);
  expect(plans).toMatchObject([{ changes: [{ address: "widget_pool.web" }] }]);
  expect(findings).toMatchObject([{ rule: "order-only-diff", resources: ["widget_pool.web"] }]);
});

const SAVINGS = { ...WRAPPINGS, PowerShell: asPowerShell, "cut by GitLab": (text) => asCutByGitLab(text, 70) };

test.each(Object.entries(SAVINGS))(
  "the slice of a log saved as %s is as narrow, and reads the same",
  async (_, save) => {
    const slice = await sliceOf(POOL, [save(SAMPLE_LOG)]);
    expect(slice).not.toMatch(/record|queue/);
    const { overview, exchanges, findings } = await reportOf(slice);
    expect(overview).toMatchObject({ slice: true, platform: "linux_amd64", providers: [{ version: "1.4.0" }] });
    expect(exchanges).toMatchObject([{ path: "/v1/pools/main-web", status: 200 }]);
    expect(findings).toMatchObject([{ rule: "order-only-diff", resources: ["widget_pool.web"] }]);
  },
);

test("the marks count the gaps, so every line can be put back where it was", async () => {
  const whole = (await exportText(await openTexts([SAMPLE_LOG]), { format: "log" })).split("\n").slice(0, -1);
  const [heading, ...lines] = (await sliceOf(POOL)).split("\n").slice(0, -1);
  const restored = lines.flatMap((line) => {
    const mark = readSliceMark(line);
    return mark ? Array(mark.lines).fill(undefined) : [line];
  });
  expect(restored.map((line, index) => line ?? whole[index])).toEqual(whole);
  const kept = restored.filter((line) => line !== undefined).length;
  expect(readSliceMark(heading)).toEqual({ kind: "slice", format: 1, kept, total: whole.length });
});

test("the size of the blocks changes nothing, and the preview is the slice", async () => {
  const session = await openTexts([SAMPLE_LOG], { blockBytes: 100 });
  const [preview] = (await prepareExport(session, { format: "log", selection: selecting(POOL) })).contents;
  expect(`${[...readLines(preview)].join("\n")}\n`).toBe(await sliceOf(POOL));
});

test("a finding stands for its resources", async () => {
  const index = (await reportOf(SAMPLE_LOG)).findings.findIndex(({ rule }) => rule === "order-only-diff");
  expect(await sliceOf({ findings: [index] })).toBe(await sliceOf(POOL));
});

test("a provider stands for its calls and its resources", async () => {
  const other = SAMPLE_LOG.replaceAll("widget", "gadget");
  const { exchanges, plans } = await reportOf(await sliceOf({ providers: ["gadget"] }, [SAMPLE_LOG + other]));
  expect(exchanges.map(({ provider }) => provider)).toEqual(["gadget", "gadget", "gadget"]);
  expect(plans.flatMap(({ changes }) => changes.map(({ type }) => type))).toEqual([
    "gadget_pool",
    "gadget_queue",
    "gadget_record",
  ]);
});

test("a module stands for what it holds, and not for one whose name starts the same", async () => {
  const log = SAMPLE_LOG.replaceAll("widget_pool.web", "module.edge[0].widget_pool.web").replaceAll(
    "widget_queue.jobs",
    "module.edges.widget_queue.jobs",
  );
  const slice = await sliceOf({ resources: ["module.edge"] }, [log]);
  expect(slice).toContain("/v1/pools/main-web");
  expect(slice).not.toContain("queue");
});

test("a log and its plan in two inputs become one slice with the same finding", async () => {
  const { findings, exchanges } = await reportOf(await sliceOf(POOL, [SAMPLE_TRAFFIC, SAMPLE_PLAN]));
  expect(findings).toMatchObject([{ rule: "order-only-diff" }]);
  expect(exchanges).toHaveLength(1);
});

test("a log that is analysed in parts gives the slice that it gives whole", async () => {
  const runs = [SAMPLE_LOG.repeat(60)];
  const session = await openTexts(runs, { blockBytes: 1000, partBytes: 10_000 });
  const slice = await exportText(session, { format: "log", selection: selecting(POOL) });
  expect(session.parts.length).toBeGreaterThan(1);
  expect(slice).toBe(await sliceOf(POOL, runs));
});

test.each(["standard", "strict"])("a second redaction leaves a %s slice and its marks alone", async (profile) => {
  const slice = await sliceOf({ providers: ["widget"] }, [SAMPLE_LOG], { profile });
  expect(await exportText(await openTexts([slice], { profile }), { format: "log" })).toBe(slice);
});

test("a choice that matches nothing is refused without being quoted", async () => {
  const attempt = sliceOf({ resources: ["widget_pool.web", "widget_pool.private_name"] });
  await expect(attempt).rejects.toThrow(/^The log holds nothing about resource 2 of the 2 given\./);
  await expect(sliceOf({})).rejects.toMatchObject({ code: "bad-request" });
  await expect(sliceOf({ findings: [99] })).rejects.toMatchObject({ code: "bad-request" });
});
