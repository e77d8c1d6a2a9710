import { describe, expect, test } from "vitest";
import { distinct } from "../lib/base/lists";
import type { Session } from "../lib/engine/session";
import { copyFinding, copyReply } from "../lib/share/copy";
import { jsonReport } from "../lib/share/json";
import { openedBundles } from "../lib/share/manifest";
import { FORMATS, ISSUE_CHARS } from "../lib/share/request";
import { exportBytes, exportFiles, exportText, selecting } from "../lib/testing/exports";
import { harErrors } from "../lib/testing/har-schema";
import { openTexts } from "../lib/testing/open";
import { textOf } from "../lib/testing/records";
import { NAMES_STAY } from "../lib/testing/redaction";
import { inputBytes, loadCase, loadCases } from "./cases";
import { secretsRemovedBy, traceOf } from "./leaks";

function claimsOn(address, { findings }) {
  const own = findings.filter(({ resources }) => resources.includes(address));
  return distinct(own.map(({ rule, severity }) => `${severity} ${rule}`)).sort();
}

describe.each(loadCases())("$name", (testCase) => {
  const secrets = secretsRemovedBy("standard", testCase.truth);
  let opened: Session | undefined;

  /** Opened once, under a name that holds one of its own identifiers. */
  async function open() {
    const identifier = secrets.find((secret) => secret.class === "identifier" && /^[\w.-]{8,}$/.test(secret.value));
    opened ??= await openTexts(inputBytes(testCase), { names: [`${identifier?.value ?? "run"}.log`] });
    return { session: opened, report: await opened.analyse() };
  }

  test("no export holds a secret, and each is valid in its format", async () => {
    const { session, report } = await open();
    const note = `It fails for ${secrets.find(({ value }) => value.length >= 16 && value.length < 200)?.value ?? "me"} too`;
    const texts = [await copyReply(session), JSON.stringify(jsonReport(report, session.inputs))];
    for (const index of report.findings.keys()) texts.push(await copyFinding(session, index));
    const needs = { har: report.exchanges.length > 0, cassette: report.exchanges.some(({ status }) => status) };
    for (const format of FORMATS.filter((it) => needs[it.startsWith("har") ? "har" : it] ?? true)) {
      const files = await exportFiles(session, { format, note });
      const [text] = Object.values(files);
      if (format === "har") expect(harErrors(JSON.parse(text))).toEqual([]);
      if (format === "markdown") expect(text.length).toBeLessThanOrEqual(ISSUE_CHARS);
      texts.push(...Object.entries(files).flat());
    }
    if (report.findings.length > 0) {
      texts.push(await exportText(session, { format: "bundle", selection: selecting({ findings: [0] }) }));
    }
    // A body in JSON is escaped once more than it is in the log.
    const all = texts.join("\n");
    const spellings = `${all}\n${all.replace(/\\(["\\])/g, "$1")}`;
    expect(secrets.filter((secret) => traceOf(secret, spellings)).map(({ what }) => what)).toEqual([]);
  });

  test("its bundle reopens with the same placeholders and findings", async () => {
    const { session, report } = await open();
    const reopened = await openTexts([await exportBytes(session, { format: "bundle" })]);
    expect(openedBundles(reopened)).toHaveLength(1);
    expect(reopened.sources.map(textOf)).toEqual(session.sources.map(textOf));
    expect((await reopened.analyse()).findings).toEqual(report.findings);
  });

  test("a slice reads to the same findings for its resource", async () => {
    const { session, report } = await open();
    const troubled = report.findings.flatMap(({ resources }) => resources.slice(0, 1));
    const changed = report.plans.at(-1)?.changes.map(({ address }) => address) ?? [];
    for (const address of distinct([...troubled.slice(0, 2), changed.findLast(Boolean)])) {
      const slice = await exportBytes(session, { format: "log", selection: selecting({ resources: [address] }) });
      const again = await (await openTexts([slice], { unredacted: true })).analyse();
      expect(again.overview.slice).toBe(true);
      expect(claimsOn(address, again), address).toEqual(claimsOn(address, report));
    }
    session.close();
  });
});

test("the slice of a bystander to a crash takes in the resource that crashed, and no other", async () => {
  const session = await openTexts(inputBytes(loadCase("rec-provider-crash")), NAMES_STAY);
  const slice = await exportText(session, { format: "log", selection: selecting({ resources: ["aws_vpc.main"] }) });
  const { plans, findings } = await (await openTexts([slice], NAMES_STAY)).analyse();
  expect(plans[0].changes.map(({ address }) => address)).toEqual(["aws_vpc.main", "aws_vpn_connection.depot"]);
  expect(findings).toMatchObject([{ rule: "provider-crash", resources: ["aws_vpn_connection.depot"] }]);
});

test.each(loadCases(/^rec-(vault|google-chunked|aws-apply)$/))(
  "a note loses every value that $name loses",
  async (testCase) => {
    const { redaction } = await openTexts(inputBytes(testCase));
    const secrets = secretsRemovedBy("standard", testCase.truth).filter(({ value }) => value.length < 100);
    const note = await redaction?.redactText(secrets.map(({ value }) => `It fails for ${value} too.`).join("\n"));
    expect(secrets.length).toBeGreaterThan(3);
    expect(secrets.flatMap((secret) => traceOf(secret, note ?? "") ?? [])).toEqual([]);
  },
);
