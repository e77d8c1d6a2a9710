// A bundle is a stranger's file. Its configuration and state are read into a `Project`, which can hold nothing but
// literals, and Terraform only ever gets files that are written anew from that.
import { Problem } from "../../base/errors";
import type { PlanOutcome } from "../changes";
import { isHazardousSetting, isOutsidePath, usesHost } from "../hazards";
import { addressOf, mapTemplates, type Project, type Provider, type Resource } from "../project";
import {
  at,
  entriesOf,
  type Fields,
  fieldsOf,
  isFields,
  itemsOf,
  leavesOf,
  parseValue,
  textOf,
  type Value,
} from "../value";

const NAME = /^[a-z_][\w-]{0,999}$/i;
const SOURCE = /^(?:[a-z\d][a-z\d.-]*\.[a-z]+(?::\d+)?\/)?[a-z\d][\w-]*\/([a-z\d][a-z\d-]*)$/i;
const VERSION = /^\d+\.\d+\.\d+[\w.+-]{0,60}$/;
const STORED_PROVIDER = /^provider\["([^"]+)"\](?:\.([\w-]+))?$/;
/** `$${` and `%%{` are the escapes, however many signs stand before them. */
const TEMPLATE = /(?<!\$)\$\{|(?<!%)%\{/;
const META_ARGUMENTS = ["count", "for_each", "depends_on", "provisioner", "connection", "dynamic", "locals", "_"];

/** Throws a `damaged` Problem that says what is not allowed. */
export function readProject(configText: string, stateText: string): Project {
  const config = only(parseValue(configText), "its configuration", [
    "terraform",
    "provider",
    "resource",
    "data",
    "import",
  ]);
  const providers = readProviders(config);
  const resources = [...readBlocks(config.resource, "managed"), ...readBlocks(config.data, "data")];
  for (const block of listOf(config.import)) {
    const { to, id } = only(block, "an import", ["to", "id"]);
    const resource = resources.find((it) => it.mode === "managed" && addressOf(it) === to);
    if (!resource || typeof id !== "string") throw refused("an import does not name one of its resources and an id");
    resource.importId = plainText(id);
  }
  readState(parseValue(stateText), providers, resources);
  for (const resource of resources) checkResource(resource, providers);
  return { providers, resources };
}

export function readExpected(text: string): PlanOutcome {
  const { changes, errors, crashes } = fieldsOf(parseValue(text));
  if (![changes, errors, crashes].every(Array.isArray)) throw refused("its expected changes cannot be read");
  return {
    changes: itemsOf(changes)
      .map(fieldsOf)
      .map(({ address, action, attributes }) => ({
        address: textOf(address),
        action: textOf(action),
        attributes: itemsOf(attributes)
          .map(fieldsOf)
          .map(({ name, before, after }) => ({ name: textOf(name), before, after })),
      })),
    errors: itemsOf(errors).map((error) => ({
      summary: textOf(at(error, "summary")),
      detail: textOf(at(error, "detail")),
    })),
    crashes: itemsOf(crashes).map(textOf),
  };
}

function readProviders(config: Fields): Provider[] {
  const required = objectOf(
    only(config.terraform, "its terraform block", ["required_providers"]).required_providers,
    "its list of providers",
  );
  const configured = only(config.provider ?? {}, "its configuration of providers", Object.keys(required));
  return entriesOf(required).map(([name, requirement]) => {
    const { source, version } = only(requirement, "a provider's requirement", ["source", "version"]);
    if (typeof source !== "string" || SOURCE.exec(source)?.[1] !== name)
      throw refused("a provider's source is malformed");
    if (version !== undefined && !VERSION.test(textOf(version))) throw refused(`the version of ${name} is malformed`);
    if (usesHost({ mode: "managed", type: name }, name.toLowerCase()))
      throw refused(`the provider ${name} runs programs or uses files`);
    const blocks = listOf(configured[name] ?? {}).map((block) => {
      const { alias, ...rest } = objectOf(block, `the block of ${name}`);
      const settings = literals(rest, `the provider ${name}`);
      const hazard = entriesOf(settings).find(([setting, value]) => isHazardousSetting(setting, value));
      if (hazard)
        throw refused(
          `the setting ${shown(hazard[0])} of ${name} could run a program, read a file or get around the proxy`,
        );
      return { alias: alias === undefined ? undefined : nameOf(alias), settings };
    });
    return { name, source, version: version === undefined ? undefined : textOf(version), blocks };
  });
}

function readBlocks(section: Value | undefined, mode: Resource["mode"]): Resource[] {
  return entriesOf(objectOf(section ?? {}, "its list of resources")).flatMap(([type, named]) =>
    entriesOf(objectOf(named, "a list of resources")).map(([name, body]): Resource => {
      const identity = { mode, type: nameOf(type), name: nameOf(name) };
      const address = addressOf(identity);
      const { provider: reference = type.split("_")[0], lifecycle = {}, ...rest } = objectOf(body, address);
      const [provider, alias] = textOf(reference).split(".").map(nameOf);
      const ignored = listOf(only(lifecycle, `the lifecycle of ${address}`, ["ignore_changes"]).ignore_changes).map(
        nameOf,
      );
      return {
        ...identity,
        provider,
        alias,
        arguments: literals(rest, address),
        ignored,
        importId: undefined,
        stored: undefined,
      };
    }),
  );
}

/** Adds to the resources what the state has of them, and the objects that it alone has. */
function readState(state: Value | undefined, providers: readonly Provider[], resources: Resource[]): void {
  const fields = only(state, "its state", [
    "version",
    "terraform_version",
    "serial",
    "lineage",
    "outputs",
    "resources",
  ]);
  for (const object of listOf(fields.resources)) {
    const { mode, type, name, provider, instances } = only(object, "an object of its state", [
      "mode",
      "type",
      "name",
      "provider",
      "instances",
    ]);
    const [, source, alias] = STORED_PROVIDER.exec(textOf(provider)) ?? [];
    const owner = providers.find((it) => it.source === source);
    if (!owner || mode !== "managed")
      throw refused("its state has an object that is not a resource of one of its providers");
    const identity = { mode, type: nameOf(type), name: nameOf(name) } as const;
    let resource = resources.find((it) => addressOf(it) === addressOf(identity));
    if (!resource) {
      resource = {
        ...identity,
        provider: owner.name,
        alias,
        arguments: undefined,
        ignored: [],
        importId: undefined,
        stored: undefined,
      };
      resources.push(resource);
    }
    const { status, schema_version, attributes, sensitive_attributes } = fieldsOf(itemsOf(instances)[0]);
    resource.stored = {
      schemaVersion: Number.parseInt(textOf(schema_version), 10) || 0,
      attributes: objectOf(attributes, `the state of ${addressOf(identity)}`),
      sensitive: itemsOf(sensitive_attributes),
      isTainted: status === "tainted",
    };
  }
}

function checkResource(resource: Resource, providers: readonly Provider[]): void {
  const address = addressOf(resource);
  if (usesHost(resource, resource.provider)) throw refused(`${address} runs programs or uses files`);
  // Terraform would look for any other provider in its registry.
  const provider = providers.find(({ name }) => name === resource.provider);
  if (!provider?.blocks.some(({ alias }) => alias === resource.alias))
    throw refused(`${address} needs a provider that it does not list`);
  const values = leavesOf([resource.arguments ?? null, resource.stored?.attributes ?? null]);
  if (values.some(({ keys, text }) => isOutsidePath(text, keys.at(-1) ?? "")))
    throw refused(`${address} names a file outside the scratch folder`);
}

function literals(body: Fields, owner: string): Fields {
  const meta = META_ARGUMENTS.find((name) => name in body);
  if (meta) throw refused(`${owner} has ${shown(meta)}`);
  // Inside a provider's block it would hide a setting from the check of their names.
  if (leavesOf(body).some(({ keys }) => keys.includes("dynamic") && keys.includes("for_each")))
    throw refused(`${owner} has a dynamic block`);
  return mapTemplates(body, plainText) as Fields;
}

function plainText(template: string): string {
  if (TEMPLATE.test(template)) throw refused("its configuration has an expression, and only literals are allowed");
  return template.replace(/([$%])\1\{/g, "$1{");
}

function only(value: Value | undefined, what: string, keys: readonly string[]): Fields {
  const fields = objectOf(value, what);
  const other = Object.keys(fields).find((key) => !keys.includes(key));
  if (other !== undefined) throw refused(`${what} has ${shown(other)}`);
  return fields;
}

function objectOf(value: Value | undefined, what: string): Fields {
  if (isFields(value)) return value;
  throw refused(`${what} is not a JSON object`);
}

function listOf(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}

function nameOf(value: Value | undefined): string {
  if (typeof value === "string" && NAME.test(value)) return value;
  throw refused(`${shown(textOf(value))} is not a plain name`);
}

function shown(key: string): string {
  return JSON.stringify(key.slice(0, 60));
}

export function refused(reason: string): Problem {
  return new Problem(
    "damaged",
    `This reproduction is refused: ${reason}. tfsift writes no such thing, so the bundle was changed. Nothing was run.`,
  );
}
