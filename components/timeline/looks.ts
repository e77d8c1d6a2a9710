import type { Activity } from "../../lib/model/timeline/shares";
import type { Bar } from "../../lib/views/timeline/bars";

export const ACTIVITY_FILLS: Record<Activity, string> = {
  calls: "bg-accent",
  retries: "bg-warning",
  polls: "bg-masked",
  providers: "bg-success",
  resources: "bg-line-strong",
  other: "bg-[repeating-linear-gradient(135deg,var(--color-line-strong)_0_1px,var(--color-line)_1px_4px)]",
};

/** Heights tell the kinds apart where colours do not. What is thinner lies behind. */
export const BAR_LOOKS: Record<Bar["kind"], string> = {
  call: `z-2 h-3 ${ACTIVITY_FILLS.calls}`,
  "failed-call": "z-3 h-4 bg-danger",
  retry: `z-1 h-1.5 ${ACTIVITY_FILLS.retries}`,
  poll: `z-1 h-1.5 ${ACTIVITY_FILLS.polls}`,
  start: `h-3 ${ACTIVITY_FILLS.providers}`,
  schema: `h-1.5 ${ACTIVITY_FILLS.providers}`,
  step: `h-1 ${ACTIVITY_FILLS.resources}`,
  gap: `h-3 ${ACTIVITY_FILLS.other}`,
};

export const CHAIN_BAND = "bg-match";

export const ROW =
  "flex cursor-pointer items-center border-l-3 border-l-transparent hover:bg-hover aria-selected:border-l-accent aria-selected:bg-selected";

export const LABEL_WIDTH = "w-[42%] shrink-0 md:w-[32%]";
