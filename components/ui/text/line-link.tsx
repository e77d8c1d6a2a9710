import type { ReactNode } from "react";
import type { Place } from "../../../lib/source/source";
import { formatCount } from "../../../lib/text/format";
import { useLog } from "../../store/log";
import { navigate } from "../../store/route";
import { LinkButton } from "../controls/button";
import { cx } from "../cx";

export function openInLog({ input, lines: [line, last] }: Place): void {
  navigate("log", { input, line, last });
}

interface LineLinkProps {
  place: Place;
  /** The first of several inputs is named too. */
  named?: boolean;
  className?: string;
}

/** Such as "lines 10–24", after the input's name unless that is the first. */
export function LineLink({ place, named = false, className }: LineLinkProps): ReactNode {
  const name = useLog(({ opened }) => {
    const inputs = opened?.inputs ?? [];
    return place.input > 0 || (named && inputs.length > 1) ? inputs[place.input]?.name.split("/").at(-1) : "";
  });
  const [first, last] = place.lines.map(formatCount);
  return (
    <LinkButton
      title="Open in the log"
      className={cx("wrap-anywhere min-h-6 font-normal font-sans text-xs tabular-nums", className)}
      onClick={() => openInLog(place)}
    >
      {name && `${name}, `}
      {first === last ? `line ${first}` : `lines ${first}–${last}`}
    </LinkButton>
  );
}
