/** Grants access. Removed by every profile. */
export type CredentialKind = "token" | "password" | "key" | "cookie" | "signature" | "secret" | "hash" | "blob";

/** Tells whose account it is. */
export type IdentifierKind =
  | "account"
  | "organisation"
  | "user"
  | "bucket"
  | "object-id"
  | "email"
  | "domain"
  | "public-address"
  | "private-address";

/** `name` is a word of the owner's; `custom` is what the user asked to remove. */
export type Kind = CredentialKind | IdentifierKind | "name" | "custom";

export interface KindInfo {
  group: "credential" | "identifier" | "name" | "custom";
  /** In the plural, for lists. */
  label: string;
}

/** Of two kinds that claim one value, the earlier wins. */
export const KIND_INFO: Readonly<Record<Kind, KindInfo>> = {
  password: { group: "credential", label: "Passwords" },
  key: { group: "credential", label: "Keys" },
  token: { group: "credential", label: "Tokens" },
  cookie: { group: "credential", label: "Cookies" },
  signature: { group: "credential", label: "Signatures" },
  secret: { group: "credential", label: "Other secrets" },
  hash: { group: "credential", label: "Hashes and digests" },
  blob: { group: "credential", label: "Opaque blobs" },
  email: { group: "identifier", label: "Emails" },
  "public-address": { group: "identifier", label: "Public IP addresses" },
  "private-address": { group: "identifier", label: "Private IP addresses" },
  domain: { group: "identifier", label: "Domains and hosts" },
  account: { group: "identifier", label: "Accounts and projects" },
  organisation: { group: "identifier", label: "Organisations" },
  user: { group: "identifier", label: "Users" },
  bucket: { group: "identifier", label: "Buckets" },
  "object-id": { group: "identifier", label: "Object ids" },
  name: { group: "name", label: "Names and free text" },
  custom: { group: "custom", label: "Your own choices" },
};

export const KINDS = Object.keys(KIND_INFO) as readonly Kind[];

/** For the review: the words that a reporter may want back come before identifiers, of which there can be millions. */
export const LISTED_KINDS = ["credential", "custom", "name", "identifier"].flatMap((group) =>
  KINDS.filter((kind) => KIND_INFO[kind].group === group),
);

export function isCredential(kind: Kind): boolean {
  return KIND_INFO[kind].group === "credential";
}

export function isKind(text: unknown): text is Kind {
  return KINDS.includes(text as Kind);
}

/** A log can hold millions of these, and each is the work of a machine that does not go on to cut or encode it. */
export function isPlentiful(kind: Kind): boolean {
  return kind === "object-id" || kind === "signature" || kind === "hash" || kind.endsWith("-address");
}
