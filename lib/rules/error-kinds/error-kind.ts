import type { Run } from "../../model/run/picture";
import { BY_WORDING, guessed } from "../confidence";
import type { Observation, Rule } from "../rule";
import { type Failure, failedWork, failuresOf } from "../shared/errors/failures";
import { quote, sentences } from "../shared/messages";

/** A rule that sorts errors by their wording. */
export interface ErrorKind extends Omit<Rule, "severity" | "check"> {
  /** It is about Terraform's own errors, whose fixed words state their kind. Otherwise, about a provider's. */
  ofCore?: true;
  /** Whether the step that failed is one in which these words mean this. */
  during?(failure: Failure): boolean;
  words: RegExp;
  /** Words that give the error another meaning. */
  unless?: readonly RegExp[];
  /** A status that suggests the same where no words tell, which is worth an info. */
  status?: number;
  /** Completes "Creating x_thing.a failed because …". */
  because: string;
  /** What else the log tells of it. The message follows the first sentence. */
  details?(failure: Failure): Partial<Observation> | undefined;
  /** The same where it ended in no error. */
  survived?(run: Run): Iterable<Observation>;
}

export function ruleForKind({
  ofCore,
  during,
  words,
  unless = [],
  status,
  because,
  details,
  survived,
  ...rule
}: ErrorKind): Rule {
  function observe(failure: Failure): Observation[] {
    const { said, reason, text, diagnostic } = failure;
    if (failure.fromCore !== Boolean(ofCore) || during?.(failure) === false) return [];
    if (unless.some((other) => other.test(said))) return [];
    if (!words.test(ofCore ? diagnostic.summary : said)) {
      if (!status || failure.status !== status) return [];
      const message = `${failedWork(failure)} failed with ${status}, perhaps because ${because}.`;
      return [{ failure, message, severity: "info", links: [guessed("only the status suggests it")] }];
    }
    const more = details?.(failure);
    const opening = `${failedWork(failure)} failed because ${because}: ${quote(words.test(reason) ? reason : text)}.`;
    return [{ failure, links: [!ofCore && BY_WORDING], ...more, message: sentences(opening, more?.message) }];
  }
  return {
    ...rule,
    severity: "error",
    check: ({ runs }) => runs.flatMap((run) => [...failuresOf(run).flatMap(observe), ...(survived?.(run) ?? [])]),
  };
}
