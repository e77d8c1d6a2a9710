import { type Find, found, type Verdict } from "./find";
import { hidesNothing, holdsPlaceholder, isCommonplace } from "./looks";
import { isDistinctive } from "./secret-values";

export const UUID = /[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}/i;

/** The nil UUID, Microsoft's own applications, and Azure's Owner, Contributor and Reader roles. */
const PUBLIC_UUID =
  /^(?:0{7}\w-0000-0\w{3}-\w{4}-0{11}\w|8e3af657-a8ff-443c-a75c-2fe8c4bcb635|b24988ac-6180-42a0-ab88-20f7382dd24c|acdd72a7-3385-48ef-bd42-f606fba81ae7)$/i;

export function isPublicUuid(value: string): boolean {
  return PUBLIC_UUID.test(value);
}

const NAME = /^[\p{L}\d_+][\p{L}\d_.+' -]{0,100}$/u;
/** Stand for everybody, or for the vendor. */
const NOBODY =
  /^(?:amazon|aws|self|me|all|any|default|system|hashicorp|kube-[a-z-]+|ocid1\..*|\d{1,5}|20\d\d-\d\d-\d\d.*|v\d[\w.]*|[\d.]+[a-z]{0,2}\.\d+)$/i;

/** The name of an account, an organisation, a user or a bucket. An everyday word goes only where it stands. */
export function identifier(verdict: Verdict, value: string, from = 0): Find[] {
  if (!NAME.test(value) || NOBODY.test(value) || hidesNothing(value) || holdsPlaceholder(value)) return [];
  if (isPublicUuid(value) || value.split(" ").length > 4) return [];
  const anonymous = verdict.kind !== "account" && (/^\d+$/.test(value) || UUID.test(value));
  return [found(anonymous ? { ...verdict, kind: "object-id" } : verdict, value, from, isDistinctive(value))];
}

/** A word that is the same for everybody, as in `/users/me` or `/home/runner`, is part of the path. */
export function uncommonIdentifier(find: Find): Find[] {
  return isDistinctive(find.value) || !isCommonplace(find.value) ? identifier(find, find.value, find.from) : [];
}
