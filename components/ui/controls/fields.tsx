import { ChevronDown, Search } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cx } from "../cx";

const FIELD =
  "min-w-0 rounded-md border border-line-strong/50 bg-surface text-ink text-sm placeholder:text-muted disabled:opacity-50 aria-invalid:border-danger";

// What is typed may be private: no spelling service sees it, and the browser does not remember it.
const PRIVATE = { autoComplete: "off", autoCorrect: "off", autoCapitalize: "off", spellCheck: false } as const;

interface TextProps {
  /** The accessible name. */
  label: string;
  value: string;
  onChange(value: string): void;
}

type InputProps = TextProps & Omit<ComponentProps<"input">, keyof TextProps>;

export function Input({ label, onChange, className, ...rest }: InputProps): ReactNode {
  return (
    <input
      aria-label={label}
      className={cx(FIELD, "h-7 px-2", className)}
      onChange={(event) => onChange(event.target.value)}
      {...PRIVATE}
      {...rest}
    />
  );
}

export function SearchInput({ className, ...rest }: InputProps): ReactNode {
  return (
    <span className={cx("relative inline-flex min-w-0 items-center", className)}>
      <Search aria-hidden className="pointer-events-none absolute left-2 size-3.5 text-muted" />
      <Input type="search" placeholder={rest.label} className="w-full pl-7" {...rest} />
    </span>
  );
}

export function TextArea({
  label,
  onChange,
  className,
  ...rest
}: TextProps & Omit<ComponentProps<"textarea">, keyof TextProps>): ReactNode {
  return (
    <textarea
      aria-label={label}
      className={cx(FIELD, "px-2 py-1", className)}
      onChange={(event) => onChange(event.target.value)}
      {...PRIVATE}
      {...rest}
    />
  );
}

export interface Option<Value extends string> {
  value: Value;
  label: string;
}

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly Option<Value>[];
  onChange(value: NoInfer<Value>): void;
  disabled?: boolean;
  className?: string;
}

export function Select<Value extends string>({
  label,
  options,
  onChange,
  className,
  ...rest
}: ChoiceProps<Value>): ReactNode {
  return (
    <span className={cx("relative inline-flex min-w-0 items-center", className)}>
      <select
        aria-label={label}
        className={cx(FIELD, "h-7 w-full appearance-none truncate pr-6 pl-2")}
        onChange={(event) => onChange(event.target.value as Value)}
        {...rest}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden className="pointer-events-none absolute right-1.5 size-3.5 text-muted" />
    </span>
  );
}

/** One of a few choices, all in sight. */
export function Segmented<Value extends string>({
  label,
  value,
  options,
  onChange,
  disabled,
  className,
}: ChoiceProps<Value>): ReactNode {
  return (
    <fieldset
      aria-label={label}
      disabled={disabled}
      className={cx("inline-flex h-7 shrink-0 rounded-md bg-hover p-0.5", className)}
    >
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
          className="flex-1 whitespace-nowrap rounded px-2 font-medium text-muted text-xs hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-xs aria-pressed:ring-1 aria-pressed:ring-line-strong/50"
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}

interface CheckboxProps extends Omit<ComponentProps<"input">, "onChange"> {
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ onChange, className, children, ...rest }: CheckboxProps): ReactNode {
  return (
    <label className={cx("inline-flex min-h-6 min-w-6 cursor-pointer items-start gap-2 py-0.5", className)}>
      <input
        type="checkbox"
        className="mt-0.75 size-3.5 shrink-0 accent-accent focus-visible:outline-offset-2"
        onChange={(event) => onChange(event.target.checked)}
        {...rest}
      />
      {children}
    </label>
  );
}
