import { create } from "zustand";

export interface Notice {
  text: string;
  tone?: "danger";
  action?: { label: string; run(): void };
}

export const useNotice = create<{ notice?: Notice }>(() => ({}));

/** Shows and announces a short message, in place of the one before. */
export function notify(text: string, rest: Omit<Notice, "text"> = {}): void {
  useNotice.setState({ notice: { text, ...rest } });
}

export function dismissNotice(): void {
  useNotice.setState({ notice: undefined });
}

/** An error has no timer, so it goes when the user has put it right or moved on. */
export function dismissError(): void {
  if (useNotice.getState().notice?.tone) dismissNotice();
}
