import type { Body } from "../parse/http/exchange";
import { decodeJson } from "../parse/values/json";
import type { ListState } from "../views/lists/job";
import { ReportViews } from "../views/report-views";
import { type OpenOptions, openTexts } from "./open";

export async function viewsOf(text: string | string[], options?: OpenOptions): Promise<ReportViews> {
  const session = await openTexts([text].flat(), { unredacted: true, ...options });
  return new ReportViews(session, await session.analyse());
}

/** Drives a list to its end, as the page would. */
export function finish<List extends { advance(): ListState }>(list: List): List {
  while (!list.advance().done);
  return list;
}

export function bodyOf(text: string): Body {
  const tree = /^[[{]/.test(text) ? decodeJson(text) : undefined;
  return { text, tree, format: tree ? "json" : "text", state: "whole" };
}
