import type { LogFilter } from "../../lib/views/log/log-filter";
import type { Search } from "../../lib/views/text/pattern";
import { revisit, select } from "../store/route";
import { screenState } from "../store/screen-state";
import { isPhone } from "../ui/layout/phone";

export const NO_FILTER: LogFilter = { hiddenLevels: [], hideCore: false, provider: "", resource: "", phase: "" };

export const logFilter = screenState(NO_FILTER);
export const logSearch = screenState<Search>({ text: "", regex: false, matchCase: false });
/** On a phone, the heads alone would fill the width. */
export const logLook = screenState({ hideHeads: isPhone() });

export function isFiltered({ hiddenLevels, hideCore, provider, resource, phase }: LogFilter): boolean {
  return hiddenLevels.length > 0 || hideCore || provider + resource + phase !== "";
}

/** Also if it is the chosen line already, and has been scrolled away from. */
export function goToLine(line: number): void {
  select({ line, last: undefined });
  revisit();
}
