import type { RequestFilter, RequestSort } from "../../lib/views/requests/request-query";
import { navigate } from "../store/route";
import { screenState } from "../store/screen-state";

export const NO_FILTER: RequestFilter = {
  text: "",
  inBodies: false,
  method: "",
  status: "",
  host: "",
  provider: "",
  resource: "",
  endpoint: "",
  hideRepeats: false,
};

export const requestFilter = screenState(NO_FILTER);
export const requestSort = screenState<RequestSort>({ column: "index", descending: false });

/** The route holds a tab's position in this list. */
export const DETAIL_TABS = ["headers", "request", "response", "compare"] as const;

export type DetailTab = (typeof DETAIL_TABS)[number];

export function isFiltered(filter: RequestFilter): boolean {
  return filter.hideRepeats || Object.values(filter).some((value) => typeof value === "string" && value !== "");
}

export function clearFilter(): void {
  requestFilter.set(NO_FILTER);
}

export function openExchange(exchange: number, tab: DetailTab = "headers"): void {
  navigate("requests", { exchange, tab: DETAIL_TABS.indexOf(tab) });
}

export function openRequests(filter: Partial<RequestFilter>): void {
  requestFilter.set({ ...NO_FILTER, ...filter });
  navigate("requests", {});
}
