import { groupBy } from "../../../base/group";
import type { Exchange } from "../../../parse/http/exchange";
import { decodeQuery } from "../../../parse/values/form";
import { child, type KeyPath, type Tree } from "../../../parse/values/tree";
import { fieldLike, isBlank, isScalar, listIn, plainKey } from "../../../parse/values/tree-search";

export interface IgnoredFilter {
  parameter: string;
  wanted: string;
  /** Where it stands in the request's body, if it was not in the query. */
  inBody: KeyPath | undefined;
  /** The item's field that disagrees, and where it is in the response. */
  found: Tree;
  path: KeyPath;
  /** Other items obey it, or it is no matter of vocabulary: `state=open` may rightly list what is `reopened`. */
  isSure: boolean;
}

interface Filter {
  parameter: string;
  name: string;
  /** An item may have any of these. */
  values: string[];
  inBody: KeyPath | undefined;
}

const NOT_FILTERS =
  /^(?:q|query|search\w*|filters?|keywords?|page\w*|perpage|limit|offset|size|count|max\w*|top|skip|cursor|marker|next\w*|after|before|since|until|from|to|start\w*|end\w*|sort\w*|order\w*|direction|fields?|select|expand|include\w*|exclude\w*|with\w*|embed|view|format|alt|response|action|command|(?:api|resource)?version|ref|scope|depth|lang|locale|\w*token|\w*signature|apikey|admin|owned|watch|timeout|recursive)$/;
/** Any value (the zero of a generated enumeration is one), a pattern, a comparison, a time or the caller: none is to be found in an item as it is. */
const NOT_LITERAL =
  /^(?:all|any|both|none|null|me|self|default|latest|current|-1)?$|(?:^|_)(?:unknown|unspecified|unset|undefined)(?:_|$)|^(?:any|all)_|_(?:any|all)$|[*~<>!|^$%=]|^(?:eq|ne|neq|gte?|lte?|in|like|not)[.:(]|^\d{4}-\d\d-\d\d/i;
const UUID = /^[\da-f]{8}-[\da-f]{4}-/;
const NETWORK = /^[\da-f.:]+\/\d+$/;
const HIDDEN_STATES = /^(?:deleted|archived|disabled|revoked|expired|suspended|trashed|removed|hidden)$/;
const SHOWN_STATES = /^(?:active|enabled|visible)$/;
const VOCABULARY =
  /(?:state|status|type|kind|role|visibility|permission|level|mode|category|platform|region|location|key|tags)$/;
/** A list for one owner may rightly hold what is public or shared. */
const SCOPE = /^(?:account|project|tenant|org(?:ani[sz]ation)?|namespace|compartment|owner|domain)(?:id)?$/;
/** With one of these, an item need not fit each filter itself. */
const WIDENS = /(?:^|&)(?:match=any|\w*(?:recursive|subtree|descendants|children|inherited)\w*=true)/i;
const EXPRESSION_PARAMETER = /^\$?(?:filter|where|search)$/i;
/** `name eq 'web'`, `name="web"`: one comparison, and nothing else. */
const EQUALITY = /^([\w.]+)(?: eq |\s?==?\s?)(?:"([^"]*)"|'([^']*)'|([\w.@-]+))$/i;
const LEAVES_OUT = /^(?:include|with|show)(deleted|archived|trashed|disabled|revoked)$/;
const LIST_OF_OBJECTS = /\[\s*\{/;

/** The first filter of a successful read that an item of its answer contradicts. */
export function ignoredFilter(call: Exchange): IgnoredFilter | undefined {
  if (call.status !== 200 || call.pasted || (call.intent !== "read" && call.method !== "GET")) return undefined;
  if (call.response?.body.format !== "json" || !LIST_OF_OBJECTS.test(call.response.body.text)) return undefined;
  const filters = WIDENS.test(call.query) ? [] : filtersOf(call);
  const list = filters.length > 0 ? listIn(call.response?.body.tree) : undefined;
  if (list?.node.kind !== "array") return undefined;
  const items = list.node.children;
  for (const filter of filters) {
    const fields = items.map((item) => fieldFor(item, filter));
    const index = fields.findIndex(
      (field, at) => field && contradicts(field.node, filter) && !isAlias(items[at], filter),
    );
    const field = fields[index];
    if (!field) continue;
    const someObey = fields.some((it) => it && !contradicts(it.node, filter));
    const isSure = !SCOPE.test(filter.name) && (someObey || !VOCABULARY.test(filter.name));
    const { parameter, values, inBody } = filter;
    return {
      parameter,
      wanted: values.join(","),
      inBody,
      found: field.node,
      path: [...list.path, index, ...field.path],
      isSure,
    };
  }
  return undefined;
}

function filtersOf({ query, request }: Exchange): Filter[] {
  const inQuery = query === "" ? [] : filtersIn(decodeQuery(query), undefined);
  const body = request.body.format === "json" ? request.body.tree : undefined;
  const nested = fieldLike(body, /^filters?$/);
  return [...inQuery, ...filtersIn(body, []), ...filtersIn(nested, [nested?.key ?? ""])];
}

function filtersIn(parameters: Tree | undefined, path: KeyPath | undefined): Filter[] {
  const scalars = parameters?.kind === "object" ? parameters.children.filter(isScalar) : [];
  return [...groupBy(scalars, (it) => it.key)].flatMap(([parameter, nodes]) => {
    const equality = EXPRESSION_PARAMETER.test(parameter) ? EQUALITY.exec(nodes[0].text) : null;
    const plain = plainKey(
      equality?.[1] ?? parameter.replace(/^(?:filters?|where)[[._]|(?:__i?exact|\[eq\]|\.exact)$/g, ""),
    );
    const values = equality
      ? [equality[2] ?? equality[3] ?? equality[4]]
      : nodes.flatMap(({ text }) => text.split(","));
    const name = (values[0] === "false" && LEAVES_OUT.exec(plain)?.[1]) || plain;
    if (NOT_FILTERS.test(name) || values.some((value) => NOT_LITERAL.test(value))) return [];
    return [{ parameter, name, values, inBody: path && [...path, parameter] }];
  });
}

/** `is_deleted` is also answered by `deleted` and `deleted_at`. */
function fieldFor(item: Tree, { name, values }: Filter): { node: Tree; path: KeyPath } | undefined {
  const stem = name.replace(/^is/, "");
  const names = isFlag(values) ? [name, stem, `is${stem}`, `${stem}at`, `${stem}on`] : [name, name.replace(/s$/, "")];
  for (const holder of [item, child(item, "attributes")]) {
    const node = holder?.children.find((it) => isScalar(it) && names.includes(plainKey(it.key)));
    if (node) return { node, path: holder === item ? [node.key] : ["attributes", node.key] };
  }
  // `site_id` is also answered by `site: { id }`.
  const owner = item.children.find(({ key }) => `${plainKey(key)}id` === name);
  const id = child(owner, "id");
  return owner && id && { node: id, path: [owner.key, "id"] };
}

function isAlias({ children }: Tree, { values }: Filter): boolean {
  return children.some((list) => /alias/i.test(list.key) && list.children.some(({ text }) => values.includes(text)));
}

function isFlag(values: string[]): boolean {
  return values.length === 1 && /^(?:true|false)$/i.test(values[0]);
}

function contradicts(field: Tree, { name, values }: Filter): boolean {
  if (isFlag(values)) return contradictsFlag(field, name.replace(/^is/, ""), values[0].toLowerCase() === "true");
  const has = field.text.toLowerCase();
  if (isBlank(field) || field.kind === "boolean" || has.includes("*")) return false;
  return values.every((value) => {
    const wanted = value.trim().toLowerCase();
    // A name may be given for what the item holds as a number or an id, and a network for an address in it.
    const isComparable = [/^\d+$/, UUID, NETWORK].every((shape) => shape.test(wanted) === shape.test(has));
    if (isComparable && field.kind === "number") return has !== wanted;
    return isComparable && !has.includes(wanted) && !wanted.includes(has);
  });
}

function contradictsFlag(field: Tree, stem: string, wanted: boolean): boolean {
  // `archived=true` and `active=false` often mean "those too".
  if (wanted ? HIDDEN_STATES.test(stem) : SHOWN_STATES.test(stem)) return false;
  // `detail=true` asks for a field to be filled in, and filters nothing.
  if (plainKey(field.key) === stem && !/^(?:true|false|yes|no|[01])$/i.test(field.text)) return false;
  const isSet = !isBlank(field) && !/^(?:false|no|0|0001-01-01T.*)$/i.test(field.text);
  return isSet !== wanted;
}
