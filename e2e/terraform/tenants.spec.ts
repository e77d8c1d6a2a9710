import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { privateWordsIn, TENANTS } from "../../lib/testing/tenants";
import { ROOT } from "../../scripts/run";
import { expect } from "../support/test";
import { needs, PLUGINS, test } from "./desk";

const REPRODUCED = { format: 1, reproduced: true, changes: 6, requests: { answered: 14, missed: 0 }, extra: [] };

test("the command's bundle of a recorded project is private, and replays", async ({ desk }) => {
  needs("terraform", "aws", "github");
  await desk.run(`tfsift share ${TENANTS.log} ${TENANTS.console} --repro ${TENANTS.plan} -o b.zip`);
  expect(privateWordsIn(JSON.stringify(desk.unzip("b.zip")))).toEqual([]);

  const { status, stdout } = await desk.run(`tfsift replay b.zip --plugin-dir ${PLUGINS} --json`);
  expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 0, ...REPRODUCED });

  mkdirSync(desk.path("empty"));
  const without = await desk.run("tfsift replay b.zip --plugin-dir empty --json");
  expect(without).toMatchObject({ status: 2, stderr: expect.stringContaining("no terraform-provider-aws in empty") });
});

test("so does the app's", async ({ app, page, desk }) => {
  needs("terraform", "aws", "github");
  await app.open(Object.values(TENANTS));
  await app.go("Share");
  await page.getByRole("radio", { name: /^Bundle/ }).check();
  await expect(app.main).toContainText("The log has all that a replay needs");
  desk.write("b.zip", (await app.download()).content);
  expect(privateWordsIn(JSON.stringify(desk.unzip("b.zip")))).toEqual([]);

  const { status, stdout } = await desk.run(`tfsift replay b.zip --plugin-dir ${PLUGINS} --json`);
  expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 0, ...REPRODUCED });
});

test("so does a saved bundle of format 2", async ({ desk }) => {
  needs("terraform", "github");
  const bundle = join(ROOT, "lib/share/fixtures/bundle-2.zip");
  const { stdout } = await desk.run(`tfsift replay ${bundle} --plugin-dir ${PLUGINS} --json`);
  expect(JSON.parse(stdout)).toMatchObject({ reproduced: true, changes: 3, requests: { missed: 0 } });
});
