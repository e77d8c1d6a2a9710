import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cx } from "../cx";

const VARIANTS = {
  primary: "bg-accent text-on-accent enabled:hover:opacity-90 focus-visible:outline-offset-2",
  plain: "border bg-raised text-ink shadow-xs enabled:hover:bg-hover",
  quiet: "text-muted enabled:hover:bg-hover enabled:hover:text-ink",
  danger: "border border-danger/40 bg-danger-soft text-danger enabled:hover:border-danger",
};

const SIZES = {
  sm: "h-6 gap-1 px-2 text-xs",
  md: "h-7 gap-1.5 px-2.5 text-sm",
  lg: "h-9 gap-2 px-4 text-sm",
};

const BASE =
  "inline-flex shrink-0 items-center justify-center whitespace-nowrap rounded-md font-medium disabled:opacity-50 aria-pressed:bg-selected aria-pressed:text-accent";

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
}

/** With `aria-pressed` it is a toggle. */
export function Button({
  variant = "plain",
  size = "md",
  icon: Icon,
  className,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button type="button" className={cx(BASE, VARIANTS[variant], SIZES[size], className)} {...rest}>
      {Icon && <Icon aria-hidden className="size-3.5 shrink-0" />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
  size?: "sm" | "md";
}

export function IconButton({ icon: Icon, label, size = "md", className, ...rest }: IconButtonProps): ReactNode {
  const classes = cx(BASE, VARIANTS.quiet, size === "sm" ? "size-6" : "size-7", className);
  return (
    <button type="button" aria-label={label} title={label} className={classes} {...rest}>
      <Icon aria-hidden className={size === "sm" ? "size-3.5" : "size-4"} />
    </button>
  );
}

/** A button that reads as a link inside a sentence or a cell. */
export function LinkButton({ className, ...rest }: ComponentProps<"button">): ReactNode {
  const classes =
    "rounded-xs text-left text-accent underline decoration-accent/40 underline-offset-2 hover:decoration-accent focus-visible:outline-offset-1";
  return <button type="button" className={cx(classes, className)} {...rest} />;
}
