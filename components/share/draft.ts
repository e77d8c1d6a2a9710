import { create } from "zustand";
import type { ExportRequest, Format } from "../../lib/share/request";
import type { Choice, SliceChoices } from "../../lib/share/slice/choices";
import { useLog } from "../store/log";

/** What the user has set on the Share screen. It outlasts a visit to another view and added files, but not the log. */
export interface Draft {
  format: Format;
  isSlice: boolean;
  /** The anchors of what is chosen. */
  chosen: Record<keyof SliceChoices, readonly string[]>;
  /** Undefined: all inputs. */
  input: number | undefined;
  note: string;
}

const BLANK: Draft = {
  format: "log",
  isSlice: false,
  chosen: { findings: [], resources: [], providers: [] },
  input: undefined,
  note: "",
};

export const useDraft = create<Draft>(() => BLANK);

useLog.subscribe(({ read }, before) => {
  if (read !== before.read && !before.read?.every((given) => read?.includes(given))) useDraft.setState(BLANK);
});

export function isChosen({ anchors }: Choice, chosen: readonly string[]): boolean {
  return anchors.some((anchor) => chosen.includes(anchor));
}

export function takesNote(format: Format): boolean {
  return format === "markdown" || format === "bundle";
}

export function takesInput({ format, isSlice }: Pick<Draft, "format" | "isSlice">): boolean {
  return !isSlice && (format === "log" || format === "gzip");
}

/** Gives none for a slice of nothing. */
export function requestOf(
  { format, isSlice, chosen, input, note }: Draft,
  choices: SliceChoices | undefined,
): ExportRequest | undefined {
  const whole = {
    format,
    input: takesInput({ format, isSlice }) ? input : undefined,
    note: (takesNote(format) && note.trim()) || undefined,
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
