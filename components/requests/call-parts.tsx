import type { ReactNode } from "react";
import type { CallRow } from "../../lib/views/report/call-row";
import type { BodyFacts } from "../../lib/views/requests/exchange-detail";
import { cx } from "../ui/cx";
import { Badge, type Tone } from "../ui/text/badge";
import { TailText } from "../ui/text/tail-text";

export function statusTone(status: number | null): Tone {
  if (status === null) return "warning";
  return status >= 400 ? "danger" : status >= 300 ? "neutral" : "success";
}

export function Status({ call: { status, guessed, pasted } }: { call: CallRow }): ReactNode {
  if (pasted?.statusAssumed) return <Badge title="The pasted output shows no status">not shown</Badge>;
  return (
    <Badge
      tone={statusTone(status)}
      title={guessed ? "A guess: this response fits other open requests too" : undefined}
    >
      {status ?? "no answer"}
      {guessed && <span className="font-normal">guess</span>}
    </Badge>
  );
}

/** Writes stand out from reads. */
export function Method({ call: { method, reads } }: { call: CallRow }): ReactNode {
  return <span className={cx("font-mono text-xs", reads ? "text-muted" : "font-bold")}>{method}</span>;
}

/** The operation, or else the path. If it does not fit, the last two segments stay in sight. */
export function Target({ call: { operation, path }, className }: { call: CallRow; className?: string }): ReactNode {
  const tail = operation ? 0 : Math.max(path.search(/(?:\/[^/?]*){1,2}(?:\?|$)/), 0);
  return <TailText text={operation ?? path} tail={tail} className={cx("font-mono", className)} />;
}

/** Such as "try 2/6". */
export function Repeat({ call: { series } }: { call: CallRow }): ReactNode {
  if (!series) return null;
  return (
    <Badge className="font-normal">
      {series.kind === "poll" ? "poll" : "try"} {series.position}/{series.length}
    </Badge>
  );
}

const STATES: Record<BodyFacts["state"], string | undefined> = {
  whole: undefined,
  cut: "The log has only the start of this body.",
  damaged: "This body is damaged: the log lost or changed some of it, or it was sent malformed.",
  shortened: "The provider shortened long strings and lists in this body.",
  masked: "The provider masked this body before logging it.",
  unlogged: "This provider does not log the body, so there may have been one.",
};

/** Why a body is not all there, or not there at all. */
export function bodyCaveat({ format, state, length }: BodyFacts): string | undefined {
  if (format === "binary") return "The body is binary.";
  return STATES[state] ?? (length === 0 ? "No body." : undefined);
}
