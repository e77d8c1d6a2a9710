import { withSession } from "../cli/session";
import { Status } from "../cli/status";
import { Problem } from "../lib/base/errors";
import { distinct } from "../lib/base/lists";
import type { Session } from "../lib/engine/session";
import { isCredential } from "../lib/redact/kinds";
import { copyReply } from "../lib/share/copy";
import { redactionOf } from "../lib/share/material";
import type { IssueInputs } from "./inputs";

/** What tfsift makes of an issue. */
export interface Assessment {
  /** As `analyze --reply` prints it. None if nothing could be read, or the final check stopped it. */
  reply: string | undefined;
  /** The names of the inputs that seem to hold a credential. */
  exposed: string[];
  /** The text links to a log that was not read. */
  hasUnreadLink: boolean;
  lacksInformation: boolean;
  hasFinding: boolean;
  hasKnownIssue: boolean;
}

export async function assess({ files, states }: IssueInputs, config: string[]): Promise<Assessment> {
  const nothing = { hasUnreadLink: false, lacksInformation: true, hasFinding: false, hasKnownIssue: false };
  let assessment: Assessment = { ...nothing, reply: undefined, exposed: states };
  if (files.length === 0) return assessment;

  const paths = files.map(({ path }) => path);
  await withSession(paths, { config, workers: 1 }, new Status(true), async (session) => {
    const credentials = (await redactionOf(session).remainders()).filter(({ kind }) => isCredential(kind));
    const holders = credentials.map(({ input }) => files[session.inputs[input].file].name);
    const { overview, findings, knownIssues } = await session.analyse();
    const hasUnreadLink = overview.checklist.some(({ linked }) => linked);
    assessment = {
      reply: await replyOf(session),
      exposed: distinct([...holders, ...states]).sort(),
      hasUnreadLink,
      lacksInformation: hasUnreadLink || overview.checklist.some(({ state }) => state === "missing"),
      hasFinding: findings.some(({ severity }) => severity !== "info"),
      hasKnownIssue: knownIssues.length > 0,
    };
  });
  return assessment;
}

/** The warning about a credential must go out even if the reply cannot. */
async function replyOf(session: Session): Promise<string | undefined> {
  try {
    return await copyReply(session);
  } catch (error) {
    if (error instanceof Problem && error.code === "leak") return undefined;
    throw error;
  }
}
