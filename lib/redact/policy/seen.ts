import { detach } from "../../source/source";
import type { Role } from "./keys";

const LONGEST = 400;
const MOST_TEXTS = 150_000;
const ROLE_BITS = new Map<Role, number>();

function bitOf(role: Role): number {
  let bit = ROLE_BITS.get(role);
  if (bit === undefined) {
    if (ROLE_BITS.size === 32) throw new RangeError("A set of roles is a 32-bit number.");
    bit = 1 << ROLE_BITS.size;
    ROLE_BITS.set(role, bit);
  }
  return bit;
}

/** Short texts, and the roles in which each was read. Logs repeat themselves, and a text adds its findings only once. */
export class Seen {
  private readonly roles = new Map<string, number>();

  has(text: string, role: Role): boolean {
    return text.length <= LONGEST && ((this.roles.get(text) ?? 0) & bitOf(role)) !== 0;
  }

  add(text: string, role: Role): void {
    if (text.length > LONGEST) return;
    if (this.roles.size === MOST_TEXTS) this.roles.clear();
    this.roles.set(detach(text), (this.roles.get(text) ?? 0) | bitOf(role));
  }
}
