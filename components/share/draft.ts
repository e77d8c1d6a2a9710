import { create } from "zustand";
import type { ExportRequest, Format } from "../../lib/share/request";
import type { ShareChoices } from "../../workers/share-api";
import { useLog } from "../store/log";

/** What the user has set on the Share screen. It outlasts a visit to another view, but not the log. */
export interface Draft {
  format: Format;
  isSlice: boolean;
  /** By `ShareChoices`' ids and names rather than by position, which a decision may change. */
  chosen: Record<keyof ShareChoices, readonly string[]>;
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

useLog.subscribe((log, before) => {
  if (log.read !== before.read) useDraft.setState(BLANK);
});

export function takesNote(format: Format): boolean {
  return format === "markdown" || format === "bundle";
}

export function takesInput({ format, isSlice }: Pick<Draft, "format" | "isSlice">): boolean {
  return !isSlice && (format === "log" || format === "gzip");
}

/** Gives none for a slice of nothing. */
export function requestOf(
  { format, isSlice, chosen, input, note }: Draft,
  choices: ShareChoices | undefined,
): ExportRequest | undefined {
  const whole = {
    format,
    input: takesInput({ format, isSlice }) ? input : undefined,
    note: (takesNote(format) && note.trim()) || undefined,
  };
  if (!isSlice) return whole;
  if (!choices) return undefined;
  const selection = {
    findings: choices.findings.flatMap(({ id }, index) => (chosen.findings.includes(id) ? [index] : [])),
    resources: chosen.resources.filter((address) => choices.resources.includes(address)),
    providers: chosen.providers.filter((name) => choices.providers.includes(name)),
  };
  return Object.values(selection).some((list) => list.length > 0) ? { ...whole, selection } : undefined;
}
