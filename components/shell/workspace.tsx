import type { ComponentType, ReactNode } from "react";
import { CompareScreen } from "../compare/compare-screen";
import { LogScreen } from "../log/log-screen";
import { RequestsScreen } from "../requests/requests-screen";
import { ReviewScreen } from "../review/review-screen";
import { TextActions } from "../review/text-actions";
import { ShareScreen } from "../share/share-screen";
import { undo } from "../store/decide";
import { VIEWS, type View } from "../store/fragment";
import { navigate, useRoute } from "../store/route";
import { TimelineScreen } from "../timeline/timeline-screen";
import { TriageScreen } from "../triage/triage-screen";
import { useShortcuts } from "../ui/shortcuts";
import { Banners } from "./banners";
import { Boundary } from "./boundary";
import { VIEW_LOOKS } from "./views";

const SCREENS: Record<View, ComponentType> = {
  review: ReviewScreen,
  triage: TriageScreen,
  requests: RequestsScreen,
  log: LogScreen,
  timeline: TimelineScreen,
  compare: CompareScreen,
  share: ShareScreen,
};

/** All that shows an open log. It is loaded apart from the first screen. */
export function Workspace(): ReactNode {
  const view = useRoute((route) => route.view);
  const Screen = SCREENS[view];
  useShortcuts("Anywhere", [
    ...VIEWS.map((to, index) => ({
      keys: [`${index + 1}`],
      description: `Go to ${VIEW_LOOKS[to].title}`,
      run: () => navigate(to),
    })),
    { keys: ["Mod+z"], description: "Undo the last decision", run: undo },
  ]);
  return (
    <>
      <h1 className="sr-only">{VIEW_LOOKS[view].title}</h1>
      <Banners />
      <Boundary key={view}>
        <Screen />
      </Boundary>
      <TextActions />
    </>
  );
}
