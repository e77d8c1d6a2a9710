import type { Run } from "../../model/run/picture";
import { formatDuration } from "../../text/format";
import type { Rule } from "../rule";
import { failuresOf } from "../shared/traffic/failures";
import { STATE_LOCK } from "../shared/traffic/phrases";
import { quote, sentences } from "../shared/traffic/wording";

const CREATED = /Created: (\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)\S* ([+-]\d\d)(\d\d)/;

export const stateLock: Rule = {
  id: "state-lock",
  summary: "The state lock could not be taken or released.",
  fires:
    '"Error acquiring the state lock", or releasing it. It shows who holds the lock, for which operation, and its age.',
  silent: '"Acquiring state lock" alone, and a wait that ends well.',
  severity: "error",
  fault: "environment",
  cause: "Not the provider: another run holds the lock, or one that was killed left it behind.",
  workaround: "Wait, with `-lock-timeout`, or use `force-unlock` once nothing else is running.",
  needs: [],
  *check({ runs }) {
    for (const { run, text, diagnostic, evidence } of runs.flatMap(failuresOf)) {
      if (!STATE_LOCK.test(diagnostic.summary)) continue;
      const verb = /releas|unlock/i.test(diagnostic.summary) ? "released" : "acquired";
      const who = /\bWho: (?!Version:)(\S+)/.exec(text)?.[1];
      const operation = /\bOperation: (?!Who:)(?:OperationType)?(\S+)/.exec(text)?.[1].toLowerCase();
      const reason = diagnostic.detail.replace(/^Error message: /, "").split(/\n\n|Lock Info:/)[0];
      yield {
        key: verb,
        message: sentences(
          `The state lock could not be ${verb}${who || !reason ? "" : `: ${quote(reason)}`}.`,
          who && `${who} has held it${operation ? ` for the operation “${operation}”` : ""}${heldSince(run, text)}.`,
        ),
        evidence,
        confidence: "certain",
      };
    }
  },
};

function heldSince({ endTime }: Run, text: string): string {
  const [, day, time, hours, minutes] = CREATED.exec(text) ?? [];
  if (!day) return "";
  const age = (endTime ?? Number.NaN) - Date.parse(`${day}T${time}${hours}:${minutes}`);
  return ` since ${day} ${time} ${hours}${minutes}${age >= 0 ? `, that is for ${formatDuration(age)}` : ""}`;
}
