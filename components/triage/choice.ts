import { select, useRoute } from "../store/route";
import { showOnPhone } from "../ui/layout/phone";

export const DIAGNOSIS_ID = "diagnosis";

const NOTHING = { finding: undefined, resource: undefined, entry: undefined, row: undefined };

/** The worker then picks the resource, unless one is given that the finding should be shown on. */
export function chooseFinding(finding: number, resource?: number): void {
  select({ ...NOTHING, finding, resource });
}

export function chooseResource(resource: number): void {
  select({ ...NOTHING, resource });
}

/** Without a run, all of them. */
export function chooseRun(run: number | undefined, test?: number): void {
  select({ ...NOTHING, run, test });
}

/** The chosen run, as the worker's lists take it. */
export function useRun(): number | null {
  return useRoute(({ selection }) => selection.run ?? null);
}

/** For a click in a list. Where panes stack, what it chooses lies below the lists. */
export function showDiagnosis(): void {
  showOnPhone(document.getElementById(DIAGNOSIS_ID));
}

export function showChecklist(shown: boolean): void {
  select({ checklist: shown ? 1 : undefined });
}
