import { type RefObject, useEffect } from "react";
import type { Focus } from "../../../lib/views/triage/triage-view";
import { useRoute } from "../../store/route";

/** Room for the sticky head of a call above a mark, and for the rest of the marked item below it. */
const MARGIN = 56;

/** After each choice, once the bodies have loaded, scrolls the calls to the field that the choice points at. */
export function useMarkInView(area: RefObject<HTMLElement | null>, focus: Focus): void {
  useEffect(() => {
    const pane = area.current;
    if (!pane) return;
    const kind = focus.story && useRoute.getState().selection.row === undefined ? "evidence" : "trail";
    const observer = new MutationObserver(attempt);
    function attempt(): void {
      if (!pane || pane.querySelector("[data-loading]")) return;
      observer.disconnect();
      reveal(pane, kind);
    }
    observer.observe(pane, { childList: true, subtree: true, attributeFilter: ["data-loading"] });
    attempt();
    return () => observer.disconnect();
  }, [area, focus]);
}

/** The call's top goes to the top of the pane, unless that would leave its mark out of sight. */
function reveal(pane: HTMLElement, kind: string): void {
  const lead = pane.querySelector("[data-lead]");
  const topOf = (element: Element): number => element.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  if (!lead) return;
  const mark = lead.querySelector(`[data-marked="${kind}"]`) ?? lead;
  const room = pane.clientHeight - 2 * MARGIN;
  if (topOf(mark) >= (mark === lead ? 0 : MARGIN) && topOf(mark) < room) return;
  pane.scrollTop += Math.max(topOf(lead), topOf(mark) - room);
}
