import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { assess } from "./assess";
import { commentMarkdown } from "./comment";
import { type Connection, GitHub } from "./github";
import { gatherInputs } from "./inputs";
import type { ActionSettings } from "./settings";
import { Thread } from "./thread";

/** Brings the issue's comment and labels up to date. Gives a line for the job's log, with nothing of the issue in it. */
export async function triage(settings: ActionSettings, network: Pick<Connection, "fetch" | "wait">): Promise<string> {
  const { apiUrl, token, repository, issue, config, maxBytes } = settings;
  const thread = await Thread.open(new GitHub({ apiUrl, token, ...network }), repository, issue);
  if (thread.isPullRequest) return `${issue} is a pull request, and was left alone.`;

  const folder = mkdtempSync(join(tmpdir(), "tfsift-issue-"));
  try {
    const inputs = await gatherInputs(await thread.reporterTexts(), folder, { maxBytes, fetch: network.fetch });
    const assessment = await assess(inputs, config);
    const outcome = await thread.keepComment(commentMarkdown(inputs, assessment));
    const labels = new Map<string, boolean>();
    for (const [label, when] of settings.labels) labels.set(label, labels.get(label) || assessment[when]);
    await thread.keepLabels(labels);
    return `The comment on issue ${issue} is ${outcome}.`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
