import type { Pack } from "../../../packs/pack";
import { slice } from "../../../source/passage";
import { compileExpression } from "../../../text/expression";
import { isDescribing } from "../context/containers";
import { bareName } from "../context/keys";
import type { Scope } from "../context/scope";
import { hidesNothing } from "../looks";
import type { Shape } from "../shapes/shape";
import type { SecretCause } from "../values/secrets";

// The credentials that a pack declares. They only add claims: the policy reads every text as it would without them.

const SHORTEST_TOKEN = 8;
const LETTER_OR_DIGIT = /[A-Za-z\d]/;

export function tokenShapes(packs: readonly Pack[]): Shape[] {
  return packs.flatMap(({ name, tokens = [] }) =>
    tokens.map(({ pattern, kind = "token" }): Shape => {
      const expression = compileExpression(pattern, true, "bad-settings");
      return {
        kind,
        reason: `a token's shape in the pack ${name}`,
        hint: /\w/,
        pattern: /.+/gs,
        take({ findings, shape, value: token }) {
          if (token.text.length < SHORTEST_TOKEN || !expression.test(token.text)) return false;
          const matcher = expression.matcher(token.text);
          for (let next = 0; next < token.text.length && matcher.find(next); ) {
            const [from, to] = wholeRuns(token.text, matcher.start(), matcher.end());
            const value = slice(token, from, to);
            if (to - from >= SHORTEST_TOKEN && !hidesNothing(value.text)) findings.claim(shape, value, "anywhere");
            next = Math.max(to, next + 1);
          }
          // Untaken, so that the policy's own shapes still see it.
          return false;
        },
      };
    }),
  );
}

/** A short expression leaves no tail, and where a match ends tells the pack's author nothing of the value. */
function wholeRuns(text: string, from: number, to: number): [number, number] {
  const isInRun = (at: number): boolean =>
    at > 0 && at < text.length && LETTER_OR_DIGIT.test(text[at - 1]) && LETTER_OR_DIGIT.test(text[at]);
  while (isInRun(from)) from--;
  while (isInRun(to)) to++;
  return [from, to];
}

export function hasSecretKeys({ secretKeys = [], containers = [] }: Pack): boolean {
  return secretKeys.length + containers.length > 0;
}

interface Declared {
  cause: SecretCause;
  isContainer: boolean;
}

/** Tells which slots stand under the packs' secret keys and containers. */
export class PackKeys {
  readonly reasons = new Set<string>();
  private readonly declared = new Map<string, Declared>();
  private readonly inside = new WeakMap<Scope, Declared>();

  constructor(packs: readonly Pack[]) {
    for (const { name, containers = [] } of packs) {
      const reason = `in a group of secrets of the pack ${name}`;
      for (const key of containers) this.declare(key, { kind: "secret", reason, amongSettings: true }, true);
    }
    for (const { name, secretKeys = [] } of packs) {
      const reason = `under a secret key of the pack ${name}`;
      for (const { key, kind = "secret" } of secretKeys) this.declare(key, { kind, reason }, false);
    }
  }

  enter(scope: Scope): void {
    const around = scope.parent && this.inside.get(scope.parent);
    const declared = stronger(around, this.declared.get(bareName(scope.group.key)));
    if (declared) this.inside.set(scope, declared);
  }

  causeOf(scope: Scope, key: string): SecretCause | undefined {
    // A flat key spells the path that groups would: `login.0.handshake`.
    const path = bareName(key).split(".");
    const own = this.declared.get(path.at(-1) ?? "");
    if (own) return own.cause;
    const around = path.reduce((found, name) => stronger(found, this.declared.get(name)), this.inside.get(scope));
    if (!around || (around.isContainer && isDescribing(key))) return undefined;
    return { ...around.cause, amongSettings: true };
  }

  private declare(key: string, cause: SecretCause, isContainer: boolean): void {
    this.declared.set(bareName(key), { cause, isContainer });
    this.reasons.add(cause.reason);
  }
}

function stronger(outer: Declared | undefined, inner: Declared | undefined): Declared | undefined {
  return outer && (!outer.isContainer || !inner) ? outer : inner;
}
