// What the maintainer adds to the environment of a replay.
import { Problem } from "../../lib/base/errors";
import { nameOfSource, type Provider } from "../../lib/repro/project";
import { entriesOf, parseValue, printValue, type Value } from "../../lib/repro/value";
import type { Variables } from "./scratch";

export function givenVariables(assignments: readonly string[]): Variables {
  const pairs = assignments.map((assignment) => {
    const [, name, value] = /^([a-z_]\w*)=(.*)$/is.exec(assignment) ?? [];
    if (!name) throw new Problem("bad-request", "Give --env as NAME=VALUE.");
    if (/^(?:no_proxy|TF_CLI_ARGS.*)$/i.test(name))
      throw new Problem("bad-request", `${name} would undo the confinement of a replay.`);
    return [name, value];
  });
  return Object.fromEntries(pairs);
}

/** The running providers that `TF_REATTACH_PROVIDERS` names, and that variable with the bundle's spelling of their sources. */
export function attachedProviders(
  providers: readonly Provider[],
  given: Variables,
): { names: string[]; variables: Variables } {
  const running = entriesOf(parseValue(given.TF_REATTACH_PROVIDERS ?? process.env.TF_REATTACH_PROVIDERS ?? ""));
  const pairs = providers.flatMap(({ name, source }) =>
    running.filter(([key]) => nameOfSource(key) === name).map(([, address]): [string, Value] => [source, address]),
  );
  return {
    names: pairs.map(([source]) => nameOfSource(source)),
    variables:
      pairs.length > 0 ? { TF_REATTACH_PROVIDERS: printValue(Object.fromEntries(pairs)).replace(/\n */g, "") } : {},
  };
}

export function exportLines(variables: Variables): string[] {
  return Object.entries(variables).map(([name, value]) => `export ${name}='${value.replaceAll("'", "'\\''")}'\n`);
}
