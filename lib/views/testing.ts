import { decodeJson } from "../decode/json";
import type { Body } from "../http/exchange";
import { type OpenOptions, openTexts } from "../testing/open";
import type { ListState } from "./job";
import { ReportViews } from "./report-views";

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
