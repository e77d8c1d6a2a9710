import { bareName } from "../context/keys";
import type { Scope } from "../context/scope";
import type { SecretCause } from "../values/secrets";

const OWN_KEY: SecretCause = { kind: "custom", reason: "a value under one of your keys", amongSettings: true };

/** A key that the user gave. All that stands under it goes, however deep. */
export class OwnKey {
  private readonly name: string;
  private readonly inside = new WeakSet<Scope>();

  constructor(key: string) {
    this.name = bareName(key);
  }

  enter(scope: Scope): void {
    if (scope.parent && this.causeOf(scope.parent, scope.group.key)) this.inside.add(scope);
  }

  causeOf(scope: Scope, key: string): SecretCause | undefined {
    if (this.inside.has(scope)) return OWN_KEY;
    // A flat key spells the path that groups would: `tags.team`.
    let path = bareName(key);
    if (`.${path}.`.includes(`.${this.name}.`)) return OWN_KEY;
    for (let at: Scope | undefined = scope; at && path.length < this.name.length; at = at.parent) {
      if (at.group.key !== "") path = `${bareName(at.group.key)}.${path}`;
    }
    return `.${path}`.endsWith(`.${this.name}`) ? OWN_KEY : undefined;
  }
}
