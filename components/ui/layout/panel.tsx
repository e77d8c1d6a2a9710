import { ChevronDown, CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import { type ComponentProps, type ReactNode, useRef } from "react";
import { Button } from "../controls/button";
import { cx } from "../cx";
import { useMoreBelow } from "./use-more-below";

/** The strip at the top of a pane: its heading, filters and buttons. */
export function Toolbar({ oneLine, className, ...rest }: ComponentProps<"div"> & { oneLine?: boolean }): ReactNode {
  return (
    <div
      className={cx(
        "flex min-h-9.25 shrink-0 items-center gap-x-2 gap-y-1 border-b bg-sunken px-3 py-1",
        !oneLine && "flex-wrap",
        className,
      )}
      {...rest}
    />
  );
}

export function Heading({ level = 2, className, ...rest }: ComponentProps<"h2"> & { level?: 2 | 3 }): ReactNode {
  const Tag = level === 2 ? "h2" : "h3";
  return <Tag className={cx("font-semibold", level === 3 && "text-muted text-xs", className)} {...rest} />;
}

interface ScrollAreaProps extends ComponentProps<"section"> {
  label: string;
  /** Says so while there is more below. Many systems hide a scroll bar until it moves. */
  hintsMore?: boolean;
}

/** Scrolls what does not fit, by keyboard too. */
export function ScrollArea({ label, hintsMore, className, children, ...rest }: ScrollAreaProps): ReactNode {
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari cannot scroll it by keyboard otherwise.
      tabIndex={0}
      className={cx("relative min-h-0 flex-auto overflow-auto", className)}
      {...rest}
    >
      {children}
      {hintsMore && <MoreBelow />}
    </section>
  );
}

function MoreBelow(): ReactNode {
  const anchor = useRef<HTMLDivElement>(null);
  const more = useMoreBelow(anchor);
  const area = anchor.current?.parentElement;
  return (
    <div ref={anchor} className="sticky bottom-0 flex h-0 items-end justify-end">
      {more && (
        <Button
          size="sm"
          icon={ChevronDown}
          className="-mb-1.5"
          onClick={() => area?.scrollBy(0, area.clientHeight * 0.8)}
        >
          More below
        </Button>
      )}
    </div>
  );
}

const CALLOUTS = {
  accent: { Icon: Info, box: "border-accent/25 bg-accent-soft", ink: "text-accent" },
  success: { Icon: CircleCheck, box: "border-success/25 bg-success-soft", ink: "text-success" },
  warning: { Icon: TriangleAlert, box: "border-warning/25 bg-warning-soft", ink: "text-warning" },
  danger: { Icon: CircleAlert, box: "border-danger/25 bg-danger-soft", ink: "text-danger" },
};

interface CalloutProps extends Omit<ComponentProps<"div">, "title"> {
  tone?: keyof typeof CALLOUTS;
  title?: ReactNode;
  actions?: ReactNode;
}

export function Callout({ tone = "accent", title, actions, className, children, ...rest }: CalloutProps): ReactNode {
  const { Icon, box, ink } = CALLOUTS[tone];
  return (
    <div className={cx("flex gap-2 rounded-lg border px-3 py-2", box, className)} {...rest}>
      <Icon aria-hidden className={cx("mt-0.5 size-4 shrink-0", ink)} />
      <div className="wrap-anywhere min-w-0 flex-1">
        {title && <p className="font-semibold">{title}</p>}
        {children}
        {actions && <div className="mt-2 mb-0.5 flex flex-wrap gap-2">{actions}</div>}
      </div>
    </div>
  );
}
