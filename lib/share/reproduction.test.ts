import { expect, test } from "vitest";
import { REPRO_FILES } from "../repro/project";
import { exportBytes, exportFiles, selecting } from "../testing/exports";
import { openTexts } from "../testing/open";
import { openTenants } from "../testing/open-tenants";
import { textOf } from "../testing/records";
import { privateWordsIn, TENANTS } from "../testing/tenants";
import { prepareExport } from "./export";
import { readManifest } from "./manifest";

const WITH_REPRO = { format: "bundle", repro: 2 } as const;
const session = await openTenants();
const inputsOf = (files) => Object.keys(files).filter((name) => name.startsWith("inputs/"));

test("it holds the cited resources, is previewed whole, and the plan's JSON stays behind", async () => {
  const files = await exportFiles(session, WITH_REPRO);
  expect(inputsOf(files)).toHaveLength(2);
  expect(JSON.stringify(files)).not.toContain("planned_values");
  expect(privateWordsIn(JSON.stringify(files))).toEqual([]);
  expect((await prepareExport(session, WITH_REPRO)).contents.map(textOf)).toEqual(Object.values(files));
  expect(readManifest(files["manifest.json"]).repro).toMatchObject({ outcome: "had 6 changes", missing: [] });
  const changed = JSON.parse(files[REPRO_FILES.expected]).changes.map(({ attributes }) => attributes[0].name);
  expect(changed.sort().join(" ")).toBe("color color color description description description");
});

test("a slice chooses its resources", async () => {
  const { repro } = await prepareExport(session, { ...WITH_REPRO, selection: selecting({ providers: ["github"] }) });
  expect(repro.outcome).toBe("had 3 changes");
  expect(repro.resources.filter((address) => !address.includes("github_"))).toEqual([]);
});

test("it says what the log lacks, and the switch that logs it", async () => {
  const { repro } = await prepareExport(session, { ...WITH_REPRO, selection: selecting({ providers: ["vault"] }) });
  expect(repro.missing).toEqual([expect.stringContaining("TERRAFORM_VAULT_LOG_BODY=true")]);
});

test("without a reproduction, the plan's JSON can still be left out", async () => {
  expect(inputsOf(await exportFiles(session, { format: "bundle", withoutPlanJson: true }))).toHaveLength(2);
  expect(inputsOf(await exportFiles(session, { format: "bundle" }))).toHaveLength(3);
});

test("it says so if no other input shows the diff", async () => {
  const { repro } = await prepareExport(await openTenants([TENANTS.log, TENANTS.plan]), { format: "bundle", repro: 1 });
  expect(repro).toMatchObject({ outcome: "had 6 changes", caveats: [expect.stringContaining("console output")] });
});

test("a bundle that is made from one says that it loses it", async () => {
  const reopened = await openTexts([await exportBytes(session, WITH_REPRO)]);
  expect(reopened.inputs).toHaveLength(2);
  expect((await prepareExport(reopened, { format: "bundle" })).notices).toEqual([
    expect.stringContaining("is not in this"),
  ]);
});

test("it is refused without a log, or from what is no plan's JSON", async () => {
  const alone = await openTenants([TENANTS.plan]);
  await expect(prepareExport(alone, { format: "bundle", repro: 0 })).rejects.toThrow(/debug log/);
  await expect(prepareExport(session, { format: "bundle", repro: 1 })).rejects.toThrow(/show -json/);
});
