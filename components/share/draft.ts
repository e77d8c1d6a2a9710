import { create } from "zustand";
import type { ExportRequest, Format } from "../../lib/share/request";
import type { Choice, SliceChoices } from "../../lib/share/slice/choices";
import { useLog } from "../store/log";

/** What the user has set on the Share screen. It outlasts a visit to another view and added files, but not the log. */
export interface Draft {
  /** Undefined until the user has chosen. */
  format: Format | undefined;
  isSlice: boolean;
  /** The anchors of what is chosen. */
  chosen: Record<keyof SliceChoices, readonly string[]>;
  /** Undefined: all inputs. */
  input: number | undefined;
  note: string;
  /** What a bundle holds of the plan's JSON, if that is among the inputs. */
  planUse: "reproduction" | "nothing" | "whole";
}

/** A draft with what the inputs decide. */
export interface Settled extends Draft {
  format: Format;
  planJson: number | undefined;
}

const BLANK: Draft = {
  format: undefined,
  isSlice: false,
  chosen: { findings: [], resources: [], providers: [] },
  input: undefined,
  note: "",
  planUse: "reproduction",
};

export const useDraft = create<Draft>(() => BLANK);

useLog.subscribe(({ read }, before) => {
  if (read !== before.read && !before.read?.every((given) => read?.includes(given))) useDraft.setState(BLANK);
});

/** Whoever brings the plan's JSON means to reproduce, and any other format would ship it whole. */
export function settle(draft: Draft, planJson: number | undefined): Settled {
  return { ...draft, format: draft.format ?? (planJson === undefined ? "log" : "bundle"), planJson };
}

export function isChosen({ anchors }: Choice, chosen: readonly string[]): boolean {
  return anchors.some((anchor) => chosen.includes(anchor));
}

export function takesNote(format: Format): boolean {
  return format === "markdown" || format === "bundle";
}

export function takesInput({ format, isSlice }: Pick<Settled, "format" | "isSlice">): boolean {
  return !isSlice && (format === "log" || format === "gzip");
}

/** Gives none for a slice of nothing. */
export function requestOf(
  { format, isSlice, chosen, input, note, planUse, planJson }: Settled,
  choices: SliceChoices | undefined,
): ExportRequest | undefined {
  const use = format === "bundle" && planJson !== undefined ? planUse : undefined;
  const whole = {
    format,
    input: takesInput({ format, isSlice }) ? input : undefined,
    note: (takesNote(format) && note.trim()) || undefined,
    repro: use === "reproduction" ? planJson : undefined,
    withoutPlanJson: use === "nothing",
  };
  if (!isSlice) return whole;
  if (!choices) return undefined;
  const selection = {
    findings: choices.findings.flatMap((it, index) => (isChosen(it, chosen.findings) ? [index] : [])),
    resources: choices.resources.flatMap((it) => (isChosen(it, chosen.resources) ? [it.label] : [])),
    providers: choices.providers.flatMap((it) => (isChosen(it, chosen.providers) ? [it.label] : [])),
  };
  return Object.values(selection).some((list) => list.length > 0) ? { ...whole, selection } : undefined;
}
