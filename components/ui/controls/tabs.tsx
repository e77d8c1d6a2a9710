import { Tabs as Base } from "@base-ui/react/tabs";
import type { ReactNode } from "react";
import { formatCount } from "../../../lib/text/format";
import { cx } from "../cx";

interface TabsProps<Value extends string> {
  label: string;
  value: Value;
  tabs: readonly { value: Value; label: string; count?: number }[];
  onChange(value: Value): void;
  /** Shown at the end of the row of tabs. */
  actions?: ReactNode;
  className?: string;
  /** The chosen tab's content. It is laid out as a column that takes the rest of the height. */
  children: ReactNode;
}

export function Tabs<Value extends string>({
  label,
  value,
  tabs,
  onChange,
  actions,
  className,
  children,
}: TabsProps<Value>): ReactNode {
  return (
    <Base.Root value={value} onValueChange={onChange} className={cx("flex min-h-0 min-w-0 flex-1 flex-col", className)}>
      <div className="flex shrink-0 flex-wrap items-center gap-x-2 border-b bg-sunken px-1">
        <Base.List aria-label={label} activateOnFocus className="flex min-w-0 overflow-x-auto">
          {tabs.map((tab) => (
            <Base.Tab
              key={tab.value}
              value={tab.value}
              className="flex h-9 shrink-0 items-center gap-1.5 px-2.5 font-medium text-muted hover:text-ink aria-selected:text-ink aria-selected:shadow-[inset_0_-2px_var(--color-accent)]"
            >
              {tab.label}
              {tab.count !== undefined && (
                <span className="font-normal text-muted text-xs tabular-nums">{formatCount(tab.count)}</span>
              )}
            </Base.Tab>
          ))}
        </Base.List>
        {actions && <div className="ml-auto flex items-center gap-1 py-1 pr-1">{actions}</div>}
      </div>
      <Base.Panel key={value} value={value} className="flex min-h-0 flex-1 flex-col overflow-auto">
        {children}
      </Base.Panel>
    </Base.Root>
  );
}
