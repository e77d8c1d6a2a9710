import type { Locator, Page } from "@playwright/test";
import { times } from "../lib/testing/drawn-log";
import type { App } from "./support/app";
import { KEEP_NAMES, TUNNEL_CASE } from "./support/logs";
import { expect, test } from "./support/test";

interface Screen {
  diagnosis: Locator;
  findings: Locator;
  resources: Locator;
  diff: Locator;
  trail: Locator;
  calls: Locator;
}

function screenOf(page: Page): Screen {
  const region = (name: string): Locator => page.getByRole("region", { name, exact: true });
  const rows = (name: string): Locator => page.getByRole("listbox", { name }).getByRole("option");
  return {
    diagnosis: region("Diagnosis"),
    findings: rows("Findings"),
    resources: rows("Resources"),
    diff: rows("Plan diff"),
    trail: region("Trail"),
    calls: region("API calls"),
  };
}

async function triage(app: App, name: string): Promise<Screen> {
  await app.openCase(name);
  await app.go("Triage");
  return screenOf(app.page);
}

/** The rows of a request's or response's body that carry a mark. */
function marked(call: Locator, side: "request" | "response"): Locator {
  return call.locator(`[data-side=${side}] [data-marked]`);
}

test("a replaced route is shown beside the GET whose filter was ignored, with the soft-deleted item marked @firefox", async ({
  app,
}) => {
  const { diagnosis, diff, calls, resources } = await triage(app, TUNNEL_CASE);
  await expect(diagnosis).toContainText(/filter.*body/);
  await expect(diagnosis).toContainText("ignored");
  await expect(diagnosis).toContainText(/old values.*from a soft-deleted item/);
  await expect(diagnosis).toContainText("Do not apply this replacement");
  await expect(diagnosis.getByText(/^Do not apply/).first()).toBeInViewport();
  await expect(resources).toContainText(["replace"]);

  const forced = diff.filter({ hasText: "forces replacement" });
  const filter = marked(calls, "request").filter({ hasText: "is_deleted: false" });
  const item = marked(calls, "response").filter({ hasText: /\d: \{.*soft-deleted item/ });
  await expect(forced).toContainText("misread");
  await expect(calls.getByRole("heading")).toContainText(/GET.*teamnet\/routes/);
  for (const part of [forced, filter, item]) await expect(part).toBeInViewport();
  const [left, right] = [await forced.boundingBox(), await item.boundingBox()];
  expect(left.x + left.width).toBeLessThanOrEqual(right.x);
  await app.expectAccessible();
});

test("a long placeholder is drawn short, and selected whole", async ({ app }) => {
  const { diff } = await triage(app, TUNNEL_CASE);
  const placeholder = diff.filter({ hasText: "account_id" }).locator("[data-placeholder]");
  await placeholder.selectText();
  expect(await app.page.evaluate(() => String(getSelection()))).toMatch(/^a{8}\d{24}$/);
  expect((await placeholder.boundingBox()).width).toBeLessThan(100);
});

test("a rule's own id is shown where it was read into its attributes", async ({ app }) => {
  const { diagnosis, diff, trail } = await triage(app, "made-cloudstack-acl");
  await expect(diagnosis).toContainText(/own id.* in cidr_list and protocol/);
  await expect(diff.filter({ hasText: "cidr_list" }).first()).toContainText("read-mismatch");
  await expect(diff.filter({ hasText: "protocol" }).first()).toContainText("misread");
  await expect(trail).toContainText("Trail of rule.cidr_list");
});

test("a range that is not configured is followed into the update that sends it again", async ({ app }) => {
  const { diagnosis, trail, calls } = await triage(app, "rec-google-firewall");
  await expect(diagnosis).toContainText(/0\.0\.0\.0\/0.*is not in the configuration, yet.*sends it again/);
  await expect(trail.getByRole("listitem").filter({ hasText: "configured" })).toContainText("absent");
  await expect(trail.getByRole("listitem").filter({ hasText: /^sent/ })).toContainText("0.0.0.0/0");
  const patch = calls.getByRole("article").filter({ hasText: "PATCH" });
  await expect(marked(patch, "request")).toContainText(["sourceRanges", "0.0.0.0/0"]);
  await expect(marked(patch, "request").first()).toBeInViewport();
});

test("seventy false diffs are one story, and are said to come back after the apply", async ({ app, page }) => {
  const { diagnosis, findings, resources } = await triage(app, "made-bigip-profiles");
  await expect(diagnosis).toContainText(/only in quotes.*place in the list.*70 in all/);
  await expect(diagnosis).toContainText(/was applied, and comes back in the next plan/);
  await expect(findings.filter({ hasText: "70 resources" })).toHaveCount(1);
  await expect(app.main).toContainText("70 false diffs");
  await expect(resources.first()).toContainText("false diff");
  await expect(app.main).toContainText("The input holds no API calls");

  await app.button("Filter the resources").click();
  await page.getByRole("combobox", { name: "Which resources" }).selectOption("Real changes");
  await expect(app.main).toContainText("None passes this filter");
  await app.button(/rules could not be checked/).click();
  await expect(page.getByRole("dialog")).toContainText("could not be checked: no logged traffic");
  await app.expectAccessible();
});

test("a certificate that never arrived and a field that the write cleared are followed from the keyboard", async ({
  app,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const clipboard = (): Promise<string> => page.evaluate(() => navigator.clipboard.readText());
  const { diagnosis, trail, calls } = await triage(app, "made-fastly-activation");
  const patch = calls.getByRole("article").filter({ hasText: "PATCH" });
  await expect(diagnosis).toContainText(/planned change to certificate_id.*never arrived/);
  await expect(diagnosis).toContainText(/cleared mutual_authentication.*the plan did not mention/);
  await expect(trail.getByRole("listitem")).toContainText([
    /^read.*the old value/,
    /^sent.*as planned/,
    /^read again.*the old value/,
  ]);

  await page.keyboard.press("j");
  await expect(trail).toContainText("Trail of mutual_authentication");
  await expect(marked(patch, "request").filter({ hasText: "null" })).toBeInViewport();
  await page.keyboard.press("c");
  await expect.poll(clipboard).toMatch(/cleared .?mutual/);
  await page.keyboard.press("C");
  await expect.poll(clipboard).toContain("configuration");

  await page.keyboard.press("d");
  for (const key of ["Home", "j", "j"]) await page.keyboard.press(key);
  await expect(trail).toContainText("Trail of certificate_id");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("listbox", { name: "Log lines" }).getByRole("option", { selected: true })).toContainText(
    "~ certificate_id",
  );
  await page.goBack();
  await expect(trail).toContainText("Trail of certificate_id");
});

test("a diagnosis that does not fit says that there is more", async ({ app, page }) => {
  await page.setViewportSize({ width: 900, height: 500 });
  const { diagnosis } = await triage(app, TUNNEL_CASE);
  const more = diagnosis.getByRole("button", { name: "More below" });
  await more.click();
  expect(await diagnosis.evaluate((area) => area.scrollTop)).toBeGreaterThan(0);
  await diagnosis.evaluate((area) => area.scrollTo(0, area.scrollHeight));
  await expect(more).toBeHidden();
});

test("no findings is not passed off as a clean bill", async ({ app }) => {
  const { diagnosis } = await triage(app, "made-healthy-real-changes");
  await expect(diagnosis.getByRole("heading")).toHaveText("No findings, but not everything could be checked");
  await expect(diagnosis).toContainText("could not be checked: no logged traffic");
  await expect(app.main).toContainText("TF_LOG=DEBUG terraform");
});

test("any of thousands of resources can be chosen, and a long value does not widen a phone's page", async ({
  app,
  page,
}) => {
  const change = (index: number): string => `  # acme_thing.n${index} will be updated in-place
  ~ resource "acme_thing" "n${index}" {
      ~ note = "${"long".repeat(index === 4999 ? 200 : 1)}" -> "<b>short</b>"
    }
`;
  const content = `Terraform will perform the following actions:\n\n${times(5000, change)}`;
  await app.open([{ name: "plan.txt", content }, KEEP_NAMES]);
  await app.go("Triage");
  const { diff, resources } = screenOf(page);
  await page.keyboard.press("r");
  await page.keyboard.press("End");
  await expect(diff.first()).toContainText("acme_thing.n4999");
  await expect(diff.nth(2)).toContainText('"<b>short</b>"');
  expect(await resources.count()).toBeLessThan(60);

  await page.setViewportSize({ width: 390, height: 844 });
  await expect.poll(() => app.main.evaluate((main) => main.scrollWidth)).toBeLessThanOrEqual(390);
});
