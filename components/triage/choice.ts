import { select } from "../store/route";

const NOTHING = { finding: undefined, resource: undefined, entry: undefined, row: undefined };

/** The worker then picks the resource, unless one is given that the finding should be shown on. */
export function chooseFinding(finding: number, resource?: number): void {
  select({ ...NOTHING, finding, resource });
}

export function chooseResource(resource: number): void {
  select({ ...NOTHING, resource });
}

export function showChecklist(shown: boolean): void {
  select({ checklist: shown ? 1 : undefined });
}
