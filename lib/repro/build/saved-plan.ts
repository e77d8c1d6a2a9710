// What `terraform show -json PLAN` says of each resource instance and provider.
import { Problem } from "../../base/errors";
import { at, entriesOf, type Fields, fieldsOf, isFields, itemsOf, parseValue, textOf, type Value } from "../value";

/** The value of an expression, if it is a constant or only names a variable. */
export type Evaluate = (expression: Value | undefined) => Value | undefined;

export interface Instance {
  address: string;
  mode: "managed" | "data";
  type: string;
  providerKey: string;
  /** None for an object that is no longer configured. */
  expressions: Fields | undefined;
  evaluate: Evaluate;
  /** None if planning failed before or at it, and for a data source that was read. */
  change: Fields | undefined;
  reason: string;
  /** Its values after the refresh, and what the state held before that, each with their sensitivity marks. */
  refreshed: Fields | undefined;
  stored: { values: Fields; marks: Value | undefined } | undefined;
  schemaVersion: number;
}

export interface ProviderConfig {
  source: string;
  constraint: string;
  expressions: Fields;
  evaluate: Evaluate;
}

export interface SavedPlan {
  isErrored: boolean;
  instances: Instance[];
  providers: Map<string, ProviderConfig>;
}

interface Module {
  /** Without instance keys, and with its last dot: `module.a.module.b.`. */
  prefix: string;
  body: Value | undefined;
  evaluate: Evaluate;
}

const INSTANCE_KEY = /\[(?:"(?:[^"\\]|\\.)*"|[^\]"]*)\]/g;
const OWN_REGISTRY = /^registry\.(?:terraform\.io|opentofu\.org)\//;
const NOT_A_PLAN =
  "A reproduction needs the plan's JSON, whole. Make it with: terraform plan -out=tfplan && terraform show -json tfplan > plan.json";

/** By its start alone. A state's JSON opens alike, but goes on with `values`. */
export function looksLikeSavedPlan(start: string): boolean {
  return (
    /^\uFEFF?\s*\{\s*"/.test(start) &&
    /"format_version"\s*:/.test(start) &&
    /"(?:variables|planned_values|resource_changes|configuration)"\s*:/.test(start)
  );
}

export function readSavedPlan(text: string): SavedPlan {
  const root = fieldsOf(parseValue(text));
  if (!isFields(root.configuration)) throw new Problem("bad-request", NOT_A_PLAN);
  const variables = evaluator((name) => at(root.variables, name, "value"));
  const modules = [...modulesOf({ prefix: "", body: root.configuration.root_module, evaluate: variables })];
  const providers = new Map(
    entriesOf(root.configuration.provider_config).map(([key, config]): [string, ProviderConfig] => {
      const { full_name, name, version_constraint, expressions, module_address } = fieldsOf(config);
      const { evaluate } = modules.find(({ prefix }) => prefix === `${textOf(module_address)}.`) ?? modules[0];
      const source = sourceOf(full_name) || `hashicorp/${textOf(name)}`;
      return [key, { source, constraint: textOf(version_constraint), expressions: fieldsOf(expressions), evaluate }];
    }),
  );
  return { isErrored: root.errored === true, instances: instancesOf(root, modules, providers), providers };
}

function sourceOf(fullName: Value | undefined): string {
  return textOf(fullName).replace(OWN_REGISTRY, "");
}

function* modulesOf(module: Module): Generator<Module> {
  yield module;
  for (const [name, call] of entriesOf(at(module.body, "module_calls"))) {
    const body = at(call, "module");
    const evaluate = evaluator((variable) => {
      const given = at(call, "expressions", variable);
      return given === undefined ? at(body, "variables", variable, "default") : module.evaluate(given);
    });
    yield* modulesOf({ prefix: `${module.prefix}module.${name}.`, body, evaluate });
  }
}

/** The plan lists what an expression refers to, not the expression. With one reference, it is taken to be all of it. */
function evaluator(variable: (name: string) => Value | undefined): Evaluate {
  return (expression) => {
    const [first, ...others] = itemsOf(at(expression, "references")).map(textOf);
    if (first === undefined) return at(expression, "constant_value");
    const [kind, name, ...keys] = first.replace(/\["([^"]*)"\]/g, ".$1").split(".");
    return kind === "var" && others.every((other) => first.startsWith(other)) ? at(variable(name), ...keys) : undefined;
  };
}

function instancesOf(root: Fields, modules: readonly Module[], providers: Map<string, ProviderConfig>): Instance[] {
  const configured = new Map(
    modules.flatMap(({ prefix, body, evaluate }) =>
      itemsOf(at(body, "resources")).map(
        (block) => [prefix + textOf(at(block, "address")), { block: fieldsOf(block), evaluate }] as const,
      ),
    ),
  );
  const changes = byAddress(itemsOf(root.resource_changes));
  const drift = byAddress(itemsOf(root.resource_drift));
  const state = byAddress(objectsOf(at(root.prior_state, "values", "root_module")));
  const addresses = new Set([...changes.keys(), ...state.keys()]);
  if (root.errored === true) {
    const expanded = new Set(Array.from(addresses, (address) => address.replace(INSTANCE_KEY, "")));
    for (const address of configured.keys()) if (!expanded.has(address)) addresses.add(address);
  }

  return Array.from(addresses, (address): Instance => {
    const { block, evaluate = modules[0].evaluate } = configured.get(address.replace(INSTANCE_KEY, "")) ?? {};
    const [planned, prior] = [changes.get(address), state.get(address)];
    const { mode, type, provider_name } = planned ?? prior ?? block ?? {};
    const change = planned && fieldsOf(planned.change);
    const earliest = fieldsOf(drift.get(address)?.change ?? change);
    const [values, marks] = planned
      ? [earliest.before, earliest.before_sensitive]
      : [prior?.values, prior?.sensitive_values];
    return {
      address,
      mode: mode === "data" ? "data" : "managed",
      type: textOf(type),
      providerKey: providerKeyOf(textOf(block?.provider_config_key), sourceOf(provider_name), providers),
      expressions: block && fieldsOf(block.expressions),
      evaluate,
      change,
      reason: textOf(planned?.action_reason),
      refreshed: prior && fieldsOf(prior.values),
      stored: mode !== "data" && isFields(values) ? { values, marks } : undefined,
      schemaVersion: Number(textOf((prior ?? block)?.schema_version)),
    };
  });
}

function byAddress(entries: readonly Value[]): Map<string, Fields> {
  const current = entries.map(fieldsOf).filter((entry) => !entry.deposed && !entry.deposed_key);
  return new Map(current.map((entry) => [textOf(entry.address), entry]));
}

function objectsOf(module: Value | undefined): Value[] {
  return [...itemsOf(at(module, "resources")), ...itemsOf(at(module, "child_modules")).flatMap(objectsOf)];
}

/** Older versions put the module before the key of a provider that it only inherits. A provider without a block is added. */
function providerKeyOf(key: string, source: string, providers: Map<string, ProviderConfig>): string {
  const inherited = key.slice(key.lastIndexOf(":") + 1);
  const hasSettings = entriesOf(providers.get(key)?.expressions).length > 0;
  const known =
    [hasSettings ? key : inherited, key].find((it) => providers.has(it)) ??
    [...providers].find(([, it]) => it.source === source)?.[0];
  if (known !== undefined) return known;
  providers.set(source, {
    source: source || `hashicorp/${inherited}`,
    constraint: "",
    expressions: {},
    evaluate: () => undefined,
  });
  return source;
}
