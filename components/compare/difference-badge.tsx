import type { ReactNode } from "react";
import type { DifferenceItem } from "../../lib/views/compare/compare-view";
import { Badge, type Tone } from "../ui/text/badge";

export function DifferenceBadge({ item }: { item: DifferenceItem }): ReactNode {
  return <Badge tone={toneOf(item)}>{item.label}</Badge>;
}

/** Red is for trouble, and green for its end. A call that comes or goes is neither. */
function toneOf({ kind, change }: DifferenceItem): Tone {
  if (kind === "call") return "accent";
  if (kind === "version" || kind === "time") return "neutral";
  if (change === "removed") return "success";
  return kind === "plan" || kind === "outcome" ? "warning" : "danger";
}
