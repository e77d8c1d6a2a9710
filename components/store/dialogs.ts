import { create } from "zustand";
import type { Arrival } from "./sorting";

export type OpenDialog =
  | { name: "shortcuts" }
  | { name: "inputs" }
  | { name: "bundle" }
  | { name: "close" }
  | { name: "arrival"; arrival: Arrival }
  | { name: "look-up"; text?: string }
  | { name: "save-settings" }
  | { name: "keep-credential"; keep(): void };

/** One dialog is open at a time, and the shell draws it. */
export const useDialog = create<{ dialog?: OpenDialog }>(() => ({}));

export function showDialog(dialog: OpenDialog): void {
  useDialog.setState({ dialog });
}

export function closeDialog(): void {
  useDialog.setState({ dialog: undefined });
}
