import { CircleX, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Severity } from "../../../lib/rules/rule";
import { cx } from "../cx";

export const SEVERITIES = {
  error: { name: "Error", Icon: CircleX, tone: "danger", ink: "text-danger" },
  warning: { name: "Warning", Icon: TriangleAlert, tone: "warning", ink: "text-warning" },
  info: { name: "Note", Icon: Info, tone: "accent", ink: "text-accent" },
} as const;

interface SeverityIconProps {
  severity: Severity;
  label?: string;
  className?: string;
}

/** Each severity has a shape of its own as well as a colour. */
export function SeverityIcon({ severity, label, className }: SeverityIconProps): ReactNode {
  const { name, Icon, ink } = SEVERITIES[severity];
  const text = label ? `${label}: ${name.toLowerCase()}` : name;
  return (
    <span role="img" aria-label={text} title={text} className={cx("inline-flex shrink-0", ink, className)}>
      <Icon aria-hidden className="size-3.5" />
    </span>
  );
}
