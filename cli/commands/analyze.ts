import { Problem } from "../../lib/base/errors";
import type { Session } from "../../lib/engine/session";
import type { Severity } from "../../lib/rules/rule";
import { RULE_FAILED } from "../../lib/rules/unchecked";
import { copyReply } from "../../lib/share/copy";
import { jsonReport, jsonText, packJson, withoutOwnNumbers } from "../../lib/share/json";
import { withoutPackText } from "../../lib/share/known-issues";
import { type Manifest, openedBundles } from "../../lib/share/manifest";
import { safeNames } from "../../lib/share/names";
import { adoptProfile } from "../../lib/share/received";
import { isAboutRun } from "../../lib/share/runs";
import { counted } from "../../lib/text/format";
import { configOf } from "../config";
import { EXIT } from "../exit";
import { inputPaths } from "../inputs";
import type { AnalyzeOptions } from "../options";
import { guardDestination, print, STDOUT } from "../output";
import { filesRead, withSession } from "../session";
import { Status } from "../status";
import { packText } from "../terminal/known-issues";
import { reportText } from "../terminal/report";
import { Screen } from "../terminal/screen";

const GRAVITY: Record<Severity, number> = { info: 0, warning: 1, error: 2 };

export async function analyze(given: string[], options: AnalyzeOptions): Promise<void> {
  const { json, verbose = false, failOn } = options;
  const paths = inputPaths(given);
  guardDestination(STDOUT, filesRead(paths, options));

  await withSession(paths, options, new Status(options.quiet), async (session) => {
    if (!(await configOf(options)).isChosen) await adoptProfile(session);
    const report = await session.analyse();
    session.dismissWorkers();
    const run = options.run === undefined ? undefined : report.runs[options.run - 1];
    if (options.run !== undefined && !run) {
      throw new Problem(
        "bad-request",
        `There is no run ${options.run}: the input holds ${counted(report.runs.length, "run")}.`,
      );
    }
    const findings = report.findings.filter((finding) => !run || isAboutRun(finding, run));
    // Set first, so that the exit status stands even if the reader of the report closes the pipe.
    if (failOn && findings.some(({ severity }) => GRAVITY[severity] >= GRAVITY[failOn])) {
      process.exitCode = EXIT.found;
    }
    for (const { message } of report.findings.filter(({ rule }) => rule === RULE_FAILED)) {
      process.stderr.write(`tfsift: ${message} This is a bug in tfsift, and the report lacks that rule's findings.\n`);
      process.exitCode = EXIT.bug;
    }
    if (options.reply) return print([await copyReply(session)]);
    const { redaction } = session;
    if (json) {
      const passages = report.knownIssues.map(packJson);
      const check = (text: string): void => redaction?.check(withoutOwnNumbers(withoutPackText(text, passages)));
      return print(jsonText(jsonReport(report, session.inputs)), check);
    }
    const screen = new Screen(process.stdout, process.env);
    const view = { report, run, session, names: namesOf(session), bundles: await bundlesOf(session), verbose, screen };
    const passages = report.knownIssues.map((it) => packText(screen, it));
    return print(reportText(view), (text) => redaction?.check(withoutPackText(text, passages)));
  });
}

function namesOf({ inputs, redaction }: Session): { name: string }[] {
  return redaction ? safeNames(inputs, redaction).map((name) => ({ name })) : [...inputs];
}

/** A bundle may be shown under a stricter profile than its own, so its note is redacted again, as its logs are. */
function bundlesOf(session: Session): Promise<Manifest[]> {
  return Promise.all(
    openedBundles(session).map(async (it) => ({
      ...it,
      note: (await session.redaction?.redactText(it.note)) ?? it.note,
    })),
  );
}
