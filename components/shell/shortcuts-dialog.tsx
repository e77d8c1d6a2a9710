import type { ReactNode } from "react";
import { closeDialog } from "../store/dialogs";
import { Dialog } from "../ui/layout/dialog";
import { Heading, ScrollArea } from "../ui/layout/panel";
import { useShortcutGroups } from "../ui/shortcuts";
import { Kbd } from "../ui/text/badge";

const KEY_NAMES: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
  " ": "Space",
};

export function ShortcutsDialog(): ReactNode {
  const groups = useShortcutGroups();
  const titles = new Set([...groups.map(({ title }) => title).filter((title) => title !== "Anywhere"), "Anywhere"]);
  return (
    <Dialog title="Keyboard shortcuts" wide={titles.size > 2} onClose={closeDialog}>
      <ScrollArea label="Shortcuts" className="-m-2 max-h-[70dvh] p-2">
        <div className="columns-xs gap-8">
          {Array.from(titles, (title) => (
            <div key={title} className="break-inside-avoid pb-4">
              <Heading level={3}>{title}</Heading>
              <dl>
                {groups
                  .flatMap((group) => (group.title === title ? group.shortcuts.current : []))
                  .map(({ keys, description }) => (
                    <div
                      key={description}
                      className="flex items-center justify-between gap-4 border-b py-1 last:border-0"
                    >
                      <dt>{description}</dt>
                      <dd className="flex shrink-0 gap-1">
                        {keys.map((key) => (
                          <Kbd key={key}>{keyName(key)}</Kbd>
                        ))}
                      </dd>
                    </div>
                  ))}
              </dl>
            </div>
          ))}
        </div>
      </ScrollArea>
    </Dialog>
  );
}

function keyName(key: string): string {
  if (/^[A-Z]$/.test(key)) return `⇧ ${key}`;
  if (key.startsWith("Shift+")) return `⇧ ${keyName(key.replace("Shift+", ""))}`;
  return KEY_NAMES[key] ?? key.replace("Mod+", /Mac|iPad/.test(navigator.userAgent) ? "⌘ " : "Ctrl ");
}
