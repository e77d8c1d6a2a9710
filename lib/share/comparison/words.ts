// What the screen, the terminal and Markdown say of a comparison.

import {
  type Detail,
  type Difference,
  type Lead,
  SIDES,
  type SideName,
  type SideSummary,
} from "../../compare/comparison";
import { counted, formatCount, formatDuration } from "../../text/format";
import { OUTCOMES } from "../describe";

export const SIDE_NAMES: Record<SideName, string> = { good: "Good", bad: "Bad" };
export const ALIKE = "The two are alike: the same versions, calls, plan and findings.";
export const ABSENT = "(absent)";

const LABELS = {
  call: { added: "Call added", removed: "Call removed", changed: "Call changed" },
  plan: { added: "Now planned", removed: "No longer planned", changed: "Planned otherwise" },
  error: { added: "New error", removed: "Error gone", changed: "Error changed" },
  finding: { added: "New finding", removed: "Finding gone", changed: "Finding changed" },
  version: { added: "Now used", removed: "No longer used", changed: "Version" },
};
const PARTS: Record<Detail["part"], string> = {
  status: "status",
  url: "URL's",
  query: "query",
  header: "header",
  request: "request",
  response: "response",
  plan: "attribute",
  error: "detail",
};

/** A difference in three pieces. Only `label` is free of the log's text. */
export interface Wording {
  label: string;
  subject: string;
  /** Prose, which may be empty. */
  note: string;
}

export function wordingOf(difference: Difference): Wording {
  switch (difference.kind) {
    case "call": {
      const { change, method, path, operation, count, failsWith } = difference;
      const failure = failsWith === undefined ? [] : [failsWith === null ? "no answer" : `answered ${failsWith}`];
      const note = [counted(count, "call"), ...failure].join(", ");
      return { label: LABELS.call[change], subject: operation ?? `${method} ${path}`, note };
    }
    case "plan": {
      const { change, block, good, bad } = difference;
      const note = good && bad && good !== bad ? `${good} → ${bad}` : (bad ?? good ?? "");
      return { label: LABELS.plan[change], subject: block || "a resource without a header", note };
    }
    case "error":
      return { label: LABELS.error[difference.change], subject: difference.summary, note: "" };
    case "finding":
      return { label: LABELS.finding[difference.change], subject: difference.rule, note: difference.message };
    case "version": {
      const { change, name, good, bad } = difference;
      return { label: LABELS.version[change], subject: name, note: [good, bad].filter(Boolean).join(" → ") };
    }
    case "outcome":
      return { label: "Outcome", subject: `${difference.good} → ${difference.bad}`, note: "" };
    case "time": {
      const { what, good, bad } = difference;
      const note = `${formatDuration(good)} → ${formatDuration(bad)}`;
      return { label: bad > good ? "Slower" : "Quicker", subject: what, note };
    }
  }
}

/** Such as "request tags[].key". */
export function describeDetail({ part, name }: Detail): string {
  const isBody = name === "" && (part === "request" || part === "response");
  return `${PARTS[part]} ${isBody ? "body" : name}`.trim();
}

/** Such as "plan: succeeded, 21.0 s, 80 calls, 6 planned changes". */
export function describeSide({ commands, outcome, duration, calls, changes }: SideSummary): string {
  const facts = [
    OUTCOMES[outcome],
    duration !== undefined && formatDuration(duration),
    counted(calls, "call"),
    changes === undefined ? "no plan" : counted(changes, "planned change"),
  ];
  return `${commands.length > 0 ? `${commands.join(", ")}: ` : ""}${facts.filter(Boolean).join(", ")}`;
}

export function leadHeading({ isCause }: Lead): string {
  return isCause ? "Likeliest cause" : "Main difference";
}

/** Where it first shows on each side. Digits are grouped, or the final check could take them for an id. */
export function describeLines({ places }: Difference): string {
  const texts = SIDES.flatMap((side) => {
    const [first, last] = places[side][0]?.lines.map(formatCount) ?? [];
    return first ? `${side} ${first === last ? `line ${first}` : `lines ${first}-${last}`}` : [];
  });
  return texts.length > 0 ? `See ${texts.join(", ")}` : "";
}
