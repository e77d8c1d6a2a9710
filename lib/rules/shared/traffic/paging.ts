import type { Exchange, HttpMessage } from "../../../parse/http/exchange";
import { headerValue, headerValues } from "../../../parse/http/message";
import { decodeQuery } from "../../../parse/values/form";
import { child, type KeyPath, leaf, type Tree } from "../../../parse/values/tree";
import { envelopeOf, isScalar, type Located, listIn, plainKey } from "../../../parse/values/tree-search";
import { shortened } from "../messages";

/** A response's word that the list goes on. */
export interface MorePages {
  /** Such as `next_page: 2`. */
  sign: string;
  /** The link, token or number that asks for the next page. */
  pointer: string | undefined;
  field: KeyPath | undefined;
  items: readonly Tree[];
}

const WORTH_DECODING =
  /next|more"|more[A-Z_]|total|trunc|cursor|count"|continu|marker|"(?:(?:is_?)?last(?:_?page|Evaluated\w+)?|pages|after|page_?token)"/i;
const POINTER =
  /^(?:(?:odata)?next(?:page)?(?:token|link|url|uri|cursor|marker|offset|href|key|number|start)?|(?:continuation|pagination)(?:token)?|continue|aftercursor|cursor|marker|pagetoken|lastevaluated\w+)$/;
const MORE = /^(?:more|has(?:more|next)(?:pages?|results|items)?|(?:is)?truncated|moreresults)$/;
const LAST = /^(?:is)?last(?:page)?$/;
const TOTAL = /^(?:total(?:count|items|results|records|entries|size|elements|hits)?|(?:result|record|item)?count)$/;
const PAGE_COUNT = /^(?:totalpages|pagecount|pages|lastpage|numpages)$/;
const POINTER_HEADER =
  "(?:x-|opc-)?(?:pagination-)?next-(?:page|cursor|token|range|marker)(?:-token)?|x-ms-continuation";
const PAGE = /^(?:page|currentpage|pagenumber|pagenum|pageno)$/;
const OFFSET = /^(?:offset|skip|start|startat|startindex|from|pageoffset)$/;
const PAGE_SIZE = /^(?:limit|perpage|pagesize|pagelimit|size|count|top|first|max(?:results|items|keys|records)?)$/;
const POSITION = /page(?!size|limit)|offset|skip|start|cursor|token|marker|after|since|continu|from|next/;
const HOLDS_LIST = /[[<]/;
/** No API pages by fewer, or by an odd number: beside such a list, a larger total counts something else. */
const SMALLEST_PAGE = 5;

export function morePages(call: Exchange): MorePages | undefined {
  const { response } = call;
  if (!response) return undefined;
  const isInHeaders = /next|continu|total|range/i.test(response.headerText);
  const isInBody = HOLDS_LIST.test(response.body.text) && WORTH_DECODING.test(response.body.text);
  const inHeader = isInHeaders ? pointerInHeaders(response) : undefined;
  if (!inHeader && !isInBody && !(isInHeaders && response.body.format === "json")) return undefined;
  const { tree, state } = response.body;
  const list = listIn(tree) ?? connectionIn(tree);
  const items = list?.node.children ?? [];
  if (inHeader) return { ...inHeader, field: undefined, items };
  if (!tree || !list) return undefined;
  const envelope = envelopeOf(tree).filter(({ node }) => isScalar(node));
  const flag = envelope.find(
    ({ name, node }) => MORE.test(plainKey(name)) || (LAST.test(plainKey(name)) && node.kind === "boolean"),
  );
  if (flag && (flag.node.text === "true") === LAST.test(plainKey(flag.name))) return undefined;

  const total = numberIn(
    envelope.filter(({ name }) => /^total/i.test(name)),
    TOTAL,
  );
  // Some APIs give a cursor or a link with every page, the last one too, and the empty one after it.
  const saysNext = flag !== undefined || envelope.some(({ path }) => /next/i.test(path.join()));
  const isShort = items.length < (pageSizeOf(call) ?? 0);
  if (total === items.length ? !saysNext || (isShort && !flag && total > 0) : !saysNext && items.length === 0)
    return undefined;

  // Some APIs echo the cursor that they were given.
  const pointer = envelope.find((it) => isPointer(it) && !asksFor(call, it.node.text)) ?? nextLinkIn(tree);
  const sign =
    pointer ??
    flag ??
    (state === "whole" ? totalAbove([...envelope, ...countsInHeaders(response)], items.length, call) : undefined);
  if (!sign || (items.length === 0 && sign !== pointer)) return undefined;
  return {
    sign: `${sign.name}: ${shortened(sign.node.text, 80)}`,
    pointer: pointer?.node.text,
    field: sign.path.length > 0 ? sign.path : undefined,
    items,
  };
}

function asksFor(call: Exchange, pointer: string): boolean {
  return `${positionOf(call)}&`.includes(`=${pointer}&`) || (call.query !== "" && pointer.endsWith(`?${call.query}`));
}

/** Which page a request asks for, as text that is equal for equal pages. */
export function positionOf(call: Exchange): string {
  return parametersOf(call)
    .filter(({ name }) => POSITION.test(plainKey(name).replace("perpage", "")))
    .map(({ name, node }) => `${name}=${node.text}`)
    .join("&");
}

export function pageSizeOf(call: Exchange): number | undefined {
  return numberIn(parametersOf(call), PAGE_SIZE);
}

function parametersOf({ query, request }: Exchange): Located[] {
  const trees = [decodeQuery(query), request.body.tree].filter((tree) => tree !== undefined);
  return trees.flatMap(envelopeOf).filter(({ node }) => isScalar(node) && node.kind !== "null");
}

/** GraphQL's lists lie inside the objects that own them. */
function connectionIn(tree: Tree | undefined): Located | undefined {
  if (!tree || !child(tree, "data")) return undefined;
  return envelopeOf(tree).find(({ node, name }) => node.kind === "array" && (name === "nodes" || name === "edges"));
}

/** Among links that are written as `{ "rel": "next", "href": … }`. */
function nextLinkIn(tree: Tree): Located | undefined {
  const links = tree.children.find(({ key, kind }) => kind === "array" && key.endsWith("links"));
  const index = links?.children.findIndex((link) => child(link, "rel")?.text === "next") ?? -1;
  const href = child(links?.children[index], "href");
  return links && href && { node: href, name: "next", path: [links.key, index, "href"] };
}

/** Totals and positions in headers, as if they stood in the body. */
function countsInHeaders({ headers }: HttpMessage): Located[] {
  const located = (name: string, text: string): Located => ({ node: leaf("number", name, text, 0, 0), name, path: [] });
  return headers.flatMap(({ name, value }) => {
    const range = name === "content-range" && /^(?!bytes)\D*(\d+)-\d+\/(\d+)$/.exec(value);
    if (range) return [located("offset", range[1]), located("total", range[2])];
    return /^\d+$/.test(value) ? located(name.replace(/^x-(?:pagination-|wp-)?/, ""), value) : [];
  });
}

function pointerInHeaders(response: HttpMessage): Pick<MorePages, "sign" | "pointer"> | undefined {
  const links = headerValues(response, "link").flatMap((value) => value.split(/,\s*(?=["<])/));
  // One API always gives a next link, and says beside it whether that has results.
  const next = links.find((link) => /rel=\\?"?next\b/.test(link) && !/results=\\?"?false/.test(link));
  if (next) return { sign: "a Link header with rel=next", pointer: /<([^<>]*)>/.exec(next)?.[1] };
  const pointer = headerValue(response, POINTER_HEADER)?.replaceAll('"', "");
  return pointer ? { sign: `a header with the next page, ${shortened(pointer, 80)}`, pointer } : undefined;
}

function isPointer({ node, name, path }: Located): boolean {
  const above = plainKey(String(path.at(-2) ?? ""));
  const isNamed = /^(?:href|uri|url|after)$/.test(name) ? POINTER.test(above) : POINTER.test(plainKey(name));
  const isAfter = name === "after" && /^(?:meta|paging|pagination)$/.test(above);
  return (
    (isNamed || isAfter || above === "lastevaluatedkey") &&
    node.kind !== "null" &&
    !/^(?:|0|-1|false|null|none)$/i.test(node.text)
  );
}

function totalAbove(envelope: Located[], items: number, call: Exchange): Located | undefined {
  const known = [...envelope, ...parametersOf(call)];
  const page = numberIn(known, PAGE);
  const pageCount = envelope.find(({ name, node }) => PAGE_COUNT.test(plainKey(name)) && /^\d+$/.test(node.text));
  if (pageCount) return Number(pageCount.node.text) > Math.max(page ?? 1, 1) ? pageCount : undefined;
  const offset = numberIn(known, OFFSET);
  const size = numberIn(
    known.filter(({ name }) => name !== "count"),
    PAGE_SIZE,
  );
  const isFull =
    size === undefined ? items >= SMALLEST_PAGE && (isPageSize(items) || page !== undefined) : items >= size;
  if (!isFull || (page === undefined && offset === undefined && positionOf(call) !== "")) return undefined;
  const soFar = offset === undefined ? Math.max(page ?? 1, 1) * items : offset + items;
  // Where the page size is not told, these items may be what is left after full pages of a larger size.
  const isRest = (total: number): boolean =>
    size === undefined && page !== undefined && page > 1 && (total - items) % (page - 1) === 0 && !isPageSize(items);
  return envelope.find(
    ({ name, node }) => TOTAL.test(plainKey(name)) && Number(node.text) > soFar && !isRest(Number(node.text)),
  );
}

function isPageSize(items: number): boolean {
  return items % 5 === 0 || items % 8 === 0;
}

function numberIn(fields: Located[], key: RegExp): number | undefined {
  const text = fields.find(({ name, node }) => key.test(plainKey(name)) && /^\d+$/.test(node.text))?.node.text;
  return text === undefined ? undefined : Number(text);
}
