import { BUILT_IN_PACKS } from "../../../packs/built-in";

/** What a key says of the group under it. */
export type GroupKind = "secrets" | "variables" | "tags" | "errors" | "data" | "state" | "items";

const GROUP_KINDS: readonly [RegExp, GroupKind][] = [
  [
    /^(?:sensitive_(?:config|\w*variables|\w*vars|environment)|(?:secure|secret)_\w*(?:variables|vars|env)|secure_\w*(?:settings|parameters|properties)|chpasswd|(?:recovery|security)_question)$/,
    "secrets",
  ],
  [
    /(?:^|_)(?:env|envs|environment|vars|variables|app_settings|parameters|headers|connection_strings|^set)$/,
    "variables",
  ],
  [/(?:^|_)(?:(?:tag|label)(?:s|set|_set|_list|s_all)|tag|annotations)$/, "tags"],
  [/^(?:errors?|faults?|diagnostics?|warnings?|sku|(?:instance_)?state|status)$/, "errors"],
  [/^(?:data|binary_data|data_json)$/, "data"],
  [/^(?:resources|outputs|modules)$/, "state"],
  [/^items$/, "items"],
];

const VENDORS_CONTAINERS = new Set(BUILT_IN_PACKS.flatMap(({ containers = [] }) => containers));

/** `name` is in snake case. */
export function groupKindOf(name: string): GroupKind | undefined {
  return VENDORS_CONTAINERS.has(name) ? "secrets" : GROUP_KINDS.find(([pattern]) => pattern.test(name))?.[1];
}
