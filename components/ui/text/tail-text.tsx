import type { ReactNode } from "react";
import { configAddress } from "../../../lib/parse/plan/address";
import { cx } from "../cx";
import { LogText } from "./log-text";

/** A text on one line that gives up its middle rather than its end, which is where addresses and paths differ. */
export function TailText({ text, tail, className }: { text: string; tail: number; className?: string }): ReactNode {
  return (
    <span title={text} className={cx("flex min-w-0", className)}>
      {tail > 0 && <LogText text={text.slice(0, tail)} className="min-w-[2ch] shrink-[9999] truncate" />}
      <LogText text={text.slice(tail)} className="truncate" />
    </span>
  );
}

/** A resource's address gives up its modules first, and else its type. */
export function AddressText({ address }: { address: string }): ReactNode {
  const own = configAddress(address);
  const start = address.lastIndexOf(own);
  return <TailText text={address} tail={start === 0 ? own.lastIndexOf(".") + 1 : Math.max(start, 0)} />;
}
