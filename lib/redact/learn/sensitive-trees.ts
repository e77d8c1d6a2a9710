import type { Pair, Scope } from "../../parse/values/pair";

/** Each tree of marks in `terraform show -json`, and the tree of values beside it that it points into. */
const MIRRORS = new Map([
  ["before_sensitive", "before"],
  ["after_sensitive", "after"],
  ["sensitive_values", "values"],
]);
const DEEPEST = 24;

/** The paths that a JSON plan marks sensitive. Positions in lists are ignored, so one mark covers its fellows. */
export class SensitiveTrees {
  private readonly paths = new Map<Scope, Set<string>>();
  /** Variables are marked in the configuration, far from their values. */
  private readonly variables = new Set<string>();

  static of(pairs: readonly Pair[]): SensitiveTrees | undefined {
    let trees: SensitiveTrees | undefined;
    for (const pair of pairs) {
      if (pair.text !== "true" || !isMark(pair)) continue;
      if (pair.key === "sensitive" && pair.scope.parent?.key === "variables") {
        trees ??= new SensitiveTrees();
        trees.variables.add(pair.scope.key);
      }
      for (const [owner, keys] of ancestry(pair)) {
        const values = MIRRORS.get(keys[0]);
        if (!values) continue;
        trees ??= new SensitiveTrees();
        trees.paths.set(owner, (trees.paths.get(owner) ?? new Set()).add([values, ...keys.slice(1)].join("\n")));
      }
    }
    return trees;
  }

  marks(pair: Pair): boolean {
    for (const [owner, keys] of ancestry(pair)) {
      if (keys[0] === "variables" && this.variables.has(keys[1]) && /^(?:value|default)$/.test(keys[2])) return true;
      const paths = this.paths.get(owner);
      if (paths && keys.some((_, last) => paths.has(keys.slice(0, last + 1).join("\n")))) return true;
    }
    return false;
  }
}

function isMark({ key, scope }: Pair): boolean {
  let at: Scope | undefined = scope;
  for (let depth = 0; at && depth < DEEPEST; at = at.parent, depth++) if (at.key.includes("sensitive")) return true;
  return key.includes("sensitive");
}

/** Each scope around a pair, with the keys that lead from it to the pair. */
function* ancestry({ key, scope }: Pair): Generator<[Scope, string[]]> {
  let keys = [key];
  for (let at: Scope | undefined = scope, depth = 0; at && depth < DEEPEST; at = at.parent, depth++) {
    // What is in a list has the list's key.
    if (at.list) continue;
    yield [at, keys];
    keys = [at.key, ...keys];
  }
}
