import {
  ArrowLeftRight,
  ChartGantt,
  GitCompareArrows,
  type LucideIcon,
  ScrollText,
  Share,
  ShieldCheck,
  Stethoscope,
} from "lucide-react";
import type { View } from "../store/fragment";

export const VIEW_LOOKS: Record<View, { title: string; icon: LucideIcon }> = {
  review: { title: "Review", icon: ShieldCheck },
  triage: { title: "Triage", icon: Stethoscope },
  requests: { title: "Requests", icon: ArrowLeftRight },
  log: { title: "Log", icon: ScrollText },
  timeline: { title: "Timeline", icon: ChartGantt },
  compare: { title: "Compare", icon: GitCompareArrows },
  share: { title: "Share", icon: Share },
};
