import { useLayoutEffect, useRef } from "react";
import { create } from "zustand";

export interface Shortcut {
  /** Values of `KeyboardEvent.key`, such as "j" or "ArrowDown". "Mod+z" is with Ctrl or ⌘. */
  keys: readonly string[];
  description: string;
  /** Leave it out to list keys that a focused element handles by itself. */
  run?(): void;
}

interface ShortcutGroup {
  title: string;
  shortcuts: { current: readonly Shortcut[] };
}

/** The groups of the components that are on screen, in the order they came. */
export const useShortcutGroups = create<readonly ShortcutGroup[]>(() => []);

/** Makes the keys work, and lists them under `?`, for as long as the calling component is on screen. */
export function useShortcuts(title: string, current: readonly Shortcut[]): void {
  const shortcuts = useRef(current);
  // Before the paint, so that a key never acts on what was shown before.
  useLayoutEffect(() => {
    shortcuts.current = current;
  });
  useLayoutEffect(() => {
    const group = { title, shortcuts };
    useShortcutGroups.setState((groups) => [...groups, group], true);
    return () => useShortcutGroups.setState((groups) => groups.filter((other) => other !== group), true);
  }, [title]);
}

export function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return;
  if (isTyping(event.target)) {
    if (event.key === "Escape") leaveField(event);
    return;
  }
  // Enter belongs to whatever has the focus.
  if (event.key === "Enter" && event.target !== document.body) return;
  const key = event.ctrlKey || event.metaKey ? `Mod+${event.key}` : event.key;
  const all = useShortcutGroups.getState().flatMap((group) => group.shortcuts.current);
  const shortcut = all.findLast(({ keys, run }) => run && keys.includes(key));
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run?.();
}

/** Gives the keys back to the screen. Left to itself, the browser would clear a search field instead. */
function leaveField(event: KeyboardEvent): void {
  event.preventDefault();
  (event.target as HTMLElement).blur();
}

export function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=file])")
  );
}
