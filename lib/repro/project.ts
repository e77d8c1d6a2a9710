// A reproduction as data, and the Terraform files that spell it.
import { entriesOf, type Fields, isFields, printValue, type Value } from "./value";

/** The files of a reproduction, as they are named in a bundle. */
export const REPRO_FILES = {
  readme: "repro/README.md",
  config: "repro/main.tf.json",
  state: "repro/terraform.tfstate",
  expected: "repro/expected.json",
} as const;

export interface Provider {
  /** Its local name, which is the last part of its source. */
  name: string;
  /** Such as `hashicorp/aws`. A host stands first only if it is not a tool's own registry. */
  source: string;
  version: string | undefined;
  /** The first has no alias. */
  blocks: { alias: string | undefined; settings: Fields }[];
}

export interface Resource {
  mode: "managed" | "data";
  type: string;
  name: string;
  provider: string;
  alias: string | undefined;
  /** None for an object that is only in the state, and so is to be destroyed. */
  arguments: Fields | undefined;
  ignored: string[];
  importId: string | undefined;
  stored: { schemaVersion: number; attributes: Fields; sensitive: Value[]; isTainted: boolean } | undefined;
}

/** Its strings are plain text. They are escaped when they are written. */
export interface Project {
  providers: Provider[];
  resources: Resource[];
}

export function nameOfSource(source: string): string {
  return source.slice(source.lastIndexOf("/") + 1);
}

export function addressOf({ mode, type, name }: Pick<Resource, "mode" | "type" | "name">): string {
  return `${mode === "data" ? "data." : ""}${type}.${name}`;
}

export function configText({ providers, resources }: Project): string {
  const required = providers.map(({ name, source, version }) => [name, { source, version }]);
  const blocks = providers.map(({ name, blocks }) => [
    name,
    blocks.map(({ alias, settings }) => ({ alias, ...escaped(settings) })),
  ]);
  const imports = resources.flatMap((it) =>
    it.importId === undefined ? [] : [{ to: addressOf(it), id: escapedText(it.importId) }],
  );
  const config: Fields = {
    terraform: { required_providers: Object.fromEntries(required) },
    provider: Object.fromEntries(blocks),
    resource: blocksOf(resources, "managed"),
    data: blocksOf(resources, "data"),
    import: imports.length > 0 ? imports : undefined,
  };
  return `${printValue(config)}\n`;
}

function blocksOf(resources: readonly Resource[], mode: Resource["mode"]): Fields | undefined {
  const types = new Map<string, [string, Fields][]>();
  for (const { type, name, provider, alias, ignored, ...resource } of resources) {
    if (resource.mode !== mode || !resource.arguments) continue;
    const isImplied = alias === undefined && provider === type.split("_")[0];
    const body = {
      provider: isImplied ? undefined : [provider, alias].filter(Boolean).join("."),
      ...escaped(resource.arguments),
      lifecycle: ignored.length > 0 ? { ignore_changes: ignored } : undefined,
    };
    types.set(type, [...(types.get(type) ?? []), [name, body]]);
  }
  if (types.size === 0) return undefined;
  return Object.fromEntries(Array.from(types, ([type, named]) => [type, Object.fromEntries(named)]));
}

/** In a `.tf.json` file every string is a template, and so is every key. */
function escaped(fields: Fields): Fields {
  return mapTemplates(fields, escapedText) as Fields;
}

function escapedText(text: string): string {
  return text.replace(/([$%])\{/g, "$1$1{");
}

export function mapTemplates(value: Value, change: (text: string) => string): Value {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTemplates(item, change));
  if (!isFields(value)) return value;
  return Object.fromEntries(entriesOf(value).map(([key, item]) => [change(key), mapTemplates(item, change)]));
}

export function stateText({ providers, resources }: Project): string {
  const objects = resources.flatMap(({ mode, type, name, provider, alias, stored }): Fields[] => {
    if (!stored) return [];
    const instance = {
      status: stored.isTainted ? "tainted" : undefined,
      schema_version: stored.schemaVersion,
      attributes: stored.attributes,
      sensitive_attributes: stored.sensitive,
    };
    const source = providers.find((it) => it.name === provider)?.source;
    return [{ mode, type, name, provider: `provider["${source}"]${alias ? `.${alias}` : ""}`, instances: [instance] }];
  });
  // The oldest version that has this layout, so that no tool takes the state for one from its future.
  const state = {
    version: 4,
    terraform_version: "0.13.0",
    serial: 1,
    lineage: "tfsift",
    outputs: {},
    resources: objects,
  };
  return `${printValue(state)}\n`;
}
