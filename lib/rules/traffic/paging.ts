import { decodeQuery } from "../../decode/form";
import type { KeyPath, Tree } from "../../decode/tree";
import type { Exchange } from "../../http/exchange";
import { headerValues } from "../../http/message";
import { header } from "./calls";
import { envelopeOf, isScalar, type Located, listIn, plainKey } from "./trees";
import { shortened } from "./wording";

/** A response's word that the list goes on. */
export interface MorePages {
  /** Such as `next_page: 2`. */
  sign: string;
  /** The link, token or number that asks for the next page. */
  pointer: string | undefined;
  field: KeyPath | undefined;
  items: readonly Tree[];
}

const WORTH_DECODING = /next|more"|more[A-Z_]|total|trunc|cursor|"count"|continu|"(?:last_?page|pages|page_?count)"/i;
const POINTER =
  /^(?:(?:odata)?next(?:page)?(?:token|link|url|uri|cursor|marker|offset|href|key|number)?|(?:continuation|pagination)(?:token)?|continue|aftercursor|cursor)$/;
const MORE = /^(?:more|has(?:more|next)(?:pages?|results|items)?|(?:is)?truncated|moreresults)$/;
const TOTAL = /^(?:total(?:count|items|results|records|entries|size|elements|hits)?|count)$/;
const PAGE_COUNT = /^(?:totalpages|pagecount|pages|lastpage|numpages)$/;
const PAGE = /^(?:page|currentpage|pagenumber|pagenum|pageno)$/;
const OFFSET = /^(?:offset|skip|start|startat|startindex|from|pageoffset)$/;
const PAGE_SIZE = /^(?:limit|perpage|pagesize|pagelimit|size|count|top|first|max(?:results|items|keys|records)?)$/;
const POSITION = /page(?!size|limit)|offset|skip|start|cursor|token|marker|after|since|continu|from|next/;
/** No API pages by fewer, so a shorter list with a larger total counts something else. */
const SMALLEST_PAGE = 5;

export function morePages(call: Exchange): MorePages | undefined {
  const { response } = call;
  if (!response) return undefined;
  const inHeader = pointerInHeaders(call);
  if (!inHeader && !WORTH_DECODING.test(response.body.text)) return undefined;
  const { tree, state } = response.body;
  const list = listIn(tree);
  const items = list?.node.children ?? [];
  if (inHeader) return { ...inHeader, field: undefined, items };
  if (!tree || !list) return undefined;
  const envelope = envelopeOf(tree).filter(({ node }) => isScalar(node));
  const flag = envelope.find(({ name }) => MORE.test(plainKey(name)));
  const isLast = envelope.some(
    ({ name, node }) => /^(?:is)?last(?:page)?$/.test(plainKey(name)) && node.text === "true",
  );
  if (isLast || (flag && flag.node.text !== "true")) return undefined;
  // Some APIs echo the cursor that they were given.
  const pointer = envelope.find((it) => isPointer(it) && !`${positionOf(call)}&`.includes(`=${it.node.text}&`));
  const sign = pointer ?? flag ?? (state === "whole" ? totalAbove(envelope, items.length, call) : undefined);
  if (!sign || (items.length === 0 && sign !== pointer)) return undefined;
  return {
    sign: `${sign.name}: ${shortened(sign.node.text, 80)}`,
    pointer: pointer?.node.text,
    field: sign.path,
    items,
  };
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

function pointerInHeaders({ response }: Exchange): Pick<MorePages, "sign" | "pointer"> | undefined {
  if (!response || !/next|continu/i.test(response.headerText)) return undefined;
  const links = headerValues(response, "link").flatMap((value) => value.split(/,\s*(?=["<])/));
  // One API always gives a next link, and says beside it whether that has results.
  const next = links.find((link) => /rel=\\?"?next\b/.test(link) && !/results=\\?"?false/.test(link));
  if (next) return { sign: "a Link header with rel=next", pointer: /<([^<>]*)>/.exec(next)?.[1] };
  for (const name of ["x-next-page", "opc-next-page", "x-ms-continuation"]) {
    const pointer = header(response, name)?.replaceAll('"', "");
    if (pointer) return { sign: `${name}: ${shortened(pointer, 80)}`, pointer };
  }
  return undefined;
}

function isPointer({ node, name, path }: Located): boolean {
  const key = plainKey(/^(?:href|uri|url|after)$/.test(name) ? String(path.at(-2) ?? "") : name);
  return POINTER.test(key) && node.kind !== "null" && !/^(?:|0|-1|false|null|none)$/i.test(node.text);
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
  if (items < (size ?? SMALLEST_PAGE) || (page === undefined && offset === undefined && positionOf(call) !== ""))
    return undefined;
  const soFar = offset === undefined ? Math.max(page ?? 1, 1) * items : offset + items;
  return envelope.find(({ name, node }) => TOTAL.test(plainKey(name)) && Number(node.text) > soFar);
}

function numberIn(fields: Located[], key: RegExp): number | undefined {
  const text = fields.find(({ name, node }) => key.test(plainKey(name)) && /^\d+$/.test(node.text))?.node.text;
  return text === undefined ? undefined : Number(text);
}
