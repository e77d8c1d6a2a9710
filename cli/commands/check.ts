import { Problem } from "../../lib/base/errors";
import type { Session } from "../../lib/engine/session";
import type { Remainder } from "../../lib/redact/review/types";
import { redactionOf } from "../../lib/share/material";
import { printable } from "../../lib/share/printable";
import { leftToRemove } from "../../lib/share/received";
import { counted } from "../../lib/text/format";
import { EXIT } from "../exit";
import { inputPaths, STDIN } from "../inputs";
import type { ReadingOptions } from "../options";
import { print } from "../output";
import { withSession } from "../session";
import { Status } from "../status";
import { warnOfSpared } from "../summary";

export async function check(given: string[], options: ReadingOptions): Promise<void> {
  const paths = inputPaths(given);
  const status = new Status(options.quiet);
  await withSession(paths, options, status, async (session) => {
    const redaction = redactionOf(session);
    const remainders = (await leftToRemove(session)).sort((a, b) => a.input - b.input || a.line - b.line);
    // Set first, so that the exit status stands even if the reader of the list closes the pipe.
    if (remainders.length > 0) process.exitCode = EXIT.found;
    const labels = session.inputs.map((_, input) => labelOf(session, input, paths));
    await print(remainders.map((remainder) => lineOf(remainder, labels[remainder.input])));

    await warnOfSpared(session, status);
    const profile = `${redaction.settings.profile} profile`;
    if (remainders.length > 0) status.note(`${counted(remainders.length, "value")} still to remove (${profile}).`);
    else if (session.skipped.length > 0) {
      // Such as a state file. The archive must not pass for clean.
      const files = counted(session.skipped.length, "file");
      throw new Problem(
        "unreadable",
        `${files} in an archive could not be checked. The others hold nothing to remove.`,
      );
    } else status.note(`found nothing to remove (${profile}). That is no proof that nothing private is left.`);
  });
}

/** As compilers write it, so that editors and CI systems link to the line. */
function lineOf({ line, kind, reason }: Remainder, label: string): string {
  return `${printable(`${label}:${line}: ${kind}: ${reason}`).replaceAll("\n", " ")}\n`;
}

/** The path as it was given, and for a file in an archive also its name there. */
function labelOf(session: Session, input: number, paths: readonly string[]): string {
  const { file, name } = session.inputs[input];
  const path = paths[file] === STDIN ? "stdin" : paths[file];
  const isAlone = session.inputs.every((other, index) => index === input || other.file !== file);
  return isAlone ? path : `${path}(${redactionOf(session).redactName(name)})`;
}
