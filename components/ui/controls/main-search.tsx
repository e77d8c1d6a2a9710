import { type ComponentProps, type ReactNode, useRef } from "react";
import { cx } from "../cx";
import { useShortcuts } from "../shortcuts";
import { Kbd } from "../text/badge";
import { SearchInput } from "./fields";

/** The screen's own search field. It takes Ctrl+F too, since the browser's would see only the rows that are drawn. */
export function MainSearch({ className, ...rest }: ComponentProps<typeof SearchInput>): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  useShortcuts("Search", [{ keys: ["/", "Mod+f"], description: rest.label, run: () => field.current?.select() }]);
  return (
    <span className={cx("group relative inline-flex min-w-0 items-center", className)}>
      <SearchInput ref={field} className="w-full" {...rest} />
      {rest.value === "" && (
        <span
          aria-hidden
          className="pointer-events-none absolute right-1.5 flex group-focus-within:hidden max-md:hidden"
        >
          <Kbd>/</Kbd>
        </span>
      )}
    </span>
  );
}
