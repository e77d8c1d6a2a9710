import type { Profile } from "../../lib/redact/settings";
import type { JsonReport } from "../../lib/share/json";
import type { Trial } from "./trial";

export async function scoreFindings(trial: Trial, report: JsonReport | undefined): Promise<void> {
  scoreExpected(trial, report);
  for (const profile of ["standard", "strict"] as const) {
    const difference = differenceOf(report, await analyzeRedacted(trial, profile));
    trial.count(profile === "standard" ? "same-diagnosis" : "same-diagnosis-strict", !difference, difference);
  }
}

function scoreExpected({ truth: { expect = [], healthy }, count }: Trial, report: JsonReport | undefined): void {
  const findings = report?.findings ?? [];
  for (const { rule, resource } of expect) {
    const found = findings.some(
      (it) => it.rule === rule && it.evidence.length > 0 && (!resource || it.resources.includes(resource)),
    );
    count("findings", found, `${rule} ${resource ?? ""}`);
  }
  const alarms = findings.filter(({ severity }) => severity !== "info").map(({ rule }) => rule);
  if (healthy) count("quiet", report !== undefined && alarms.length === 0, alarms.join(", "));
  else if (expect.length > 0) {
    const expected = new Set(expect.map(({ rule }) => rule));
    for (const rule of alarms) count("findings-expected", expected.has(rule), rule);
  }
}

/** What the maintainer sees. Several inputs must share their placeholders, so those are redacted in one go. */
async function analyzeRedacted(trial: Trial, profile: Profile): Promise<JsonReport | undefined> {
  if (trial.files.length > 1) return trial.analyze(trial.files, { profile });
  const shared = await trial.redactedLog(profile);
  return shared === undefined ? undefined : trial.analyze([shared], { unredacted: true });
}

/** All of an analysis that holds no value of the log, and so must not change with redaction. */
function diagnosisOf({ findings, exchanges, plans }: JsonReport): string[] {
  return [
    ...findings.map(({ rule, severity, resources }) => `${severity} ${rule} on ${resources.length}`).sort(),
    ...exchanges.map(({ status, request, response }) => `exchange ${request.lines} ${status} ${response?.lines}`),
    ...plans.map(({ changes }) => `plan of ${changes.length}`),
  ];
}

/** "" if there is none. */
function differenceOf(original: JsonReport | undefined, redacted: JsonReport | undefined): string {
  if (!original || !redacted) return "not analysed";
  const [before, after] = [diagnosisOf(original), diagnosisOf(redacted)];
  const index = (before.length < after.length ? after : before).findIndex((_, at) => before[at] !== after[at]);
  return index < 0 ? "" : `"${before[index] ?? "nothing"}" became "${after[index] ?? "nothing"}"`;
}
