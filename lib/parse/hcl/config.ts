import type { Place } from "../../source/source";

export interface ConfiguredAttribute {
  /** A `dynamic "rule"` block is named `rule`, and has the attributes of its `content`. */
  name: string;
  /** The expression as written; "" for a block. */
  expression: string;
  children: ConfiguredAttribute[];
  place: Place;
}

export interface ConfiguredResource {
  /** `type.name` or `data.type.name`: a file does not tell its module or its instances. */
  address: string;
  place: Place;
  attributes: ConfiguredAttribute[];
  /** Closed, with nothing left out or not understood: only then does a missing attribute mean anything. */
  whole: boolean;
  /** It comes from a file that is not shared, so nothing may quote its expressions. */
  isPrivate?: true;
}

/** Every block on the way is searched, so a repeated block gives several. */
export function configuredAt(resource: ConfiguredResource, path: readonly string[]): ConfiguredAttribute[] {
  let found = resource.attributes.filter(({ name }) => name === path[0]);
  for (const step of path.slice(1)) {
    // What lies inside an expression is not parsed: the expression stands for all of it.
    found = found.flatMap((it) => (it.expression === "" ? it.children.filter(({ name }) => name === step) : [it]));
  }
  return found;
}

export function ignoresChanges(resource: ConfiguredResource, attribute: string): boolean {
  return configuredAt(resource, ["lifecycle", "ignore_changes"]).some(({ expression }) =>
    expression.split(/[^\w*-]+/).some((word) => word === attribute || word === "all" || word === "*"),
  );
}
