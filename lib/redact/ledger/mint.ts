import { getDomain } from "tldts";
import { isPlaceholder } from "../../text/placeholders";
import { isKnownWord } from "../../text/vocabulary/vocabulary";
import type { Kind } from "../kinds";
import { isCredential } from "../kinds";
import type { Carried } from "../settings";
import { Addresses } from "./addresses";

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const OPAQUE = /^(?=.*\d|[a-f]+$)[a-z\d]{8,256}$/i;
const PREFIXED = /^([a-z]{1,12}(?:-[a-z]{1,12})?[-_])([A-Za-z\d]{8,256})$/;
const STEMS: Partial<Record<Kind, string>> = {
  account: "account",
  organisation: "org",
  user: "user",
  bucket: "bucket",
  name: "word",
};

/** Hands out placeholders: counters in the shape of the value, skipping those that the input already holds. */
export class Mint {
  readonly addresses: Addresses;
  private readonly taken: Set<string>;
  private readonly counters = new Map<string, number>();
  /** Parts that several values share: a domain, a label, the user of an email. */
  private readonly parts = new Map<string, string>();
  private readonly carried = new Map<string, string>();

  /** `taken` is in lower case. */
  constructor(taken: Iterable<string>, carried: readonly Carried[]) {
    this.taken = new Set(taken);
    for (const it of carried) this.carry(it);
    this.addresses = new Addresses(this.taken);
    for (const { value, placeholder } of carried) this.addresses.fix(value, placeholder);
  }

  /** A new one at each call. All but a credential's are in lower case. */
  placeholderFor(kind: Kind, value: string): string {
    if (isCredential(kind)) return this.next(kind, (count) => `REDACTED-${kind}-${count}`);
    const lowered = value.toLowerCase();
    const known = this.carried.get(lowered);
    if (known) return known;
    if (kind === "domain") return this.host(lowered);
    if (kind === "email" && lowered.includes("@")) return this.email(lowered);
    const address = kind.endsWith("-address") && this.addresses.placeholderFor({ value, prefix: undefined });
    if (address) return address;
    const stem = STEMS[kind] ?? "id";
    if (kind === "name" && !/^\d{4,}$/.test(value)) return this.named(stem);
    return this.shaped(kind, value) ?? (stem === "user" ? this.part(stem, lowered) : this.named(stem));
  }

  /** Counted afresh for each list, so that the same decisions always give the same placeholders. */
  chosenPlaceholders(values: readonly string[]): string[] {
    this.counters.delete("custom");
    return values.map((value) => this.carried.get(value.toLowerCase()) ?? this.named("custom"));
  }

  /** The labels of a host that stand before its domain. */
  private subdomain(labels: string): string {
    return labels
      .toLowerCase()
      .split(".")
      .map((label) => (isPlainLabel(label) ? label : this.label(label)))
      .join(".");
  }

  /** An address in a host's name gets the stand-in that it has elsewhere. */
  private label(label: string): string {
    const [, prefix, dashed] = /^(ip-|ec2-|)(\d{1,3}(?:-\d{1,3}){3})$/.exec(label) ?? [];
    const address = dashed && this.addresses.placeholderFor({ value: dashed.replaceAll("-", "."), prefix: undefined });
    return address ? prefix + address.replaceAll(".", "-") : this.part("host", label);
  }

  private shaped(kind: Kind, value: string): string | undefined {
    if (/^\d+$/.test(value)) return this.number(value.length);
    if (UUID.test(value)) return this.next("id", (count) => `aaaaaaaa-0000-4000-8000-${padded(count, 12)}`);
    const isId = kind === "object-id" || /^[\da-f]{12,}$/i.test(value);
    if (isId && OPAQUE.test(value)) return this.opaque(value.length);
    const [, prefix, rest] = (isId && PREFIXED.exec(value)) || [];
    const isPlain = (word: string): boolean => word === "" || isKnownWord(word);
    return prefix?.split(/[-_]/).every(isPlain) ? prefix + this.opaque(rest.length) : undefined;
  }

  private opaque(length: number): string {
    const letters = length < 16 ? 4 : 8;
    return this.next("id", (count) => "a".repeat(letters) + padded(count, length - letters));
  }

  /** As long as the original, unless those of that length have run out. */
  private number(length: number): string {
    for (let digits = Math.min(Math.max(length, 4), 30); ; digits++) {
      const number = this.next(`${digits} digits`, (count) => `9${padded(count, digits - 1)}`);
      if (number.length === digits && isPlaceholder(number)) return number;
    }
  }

  private email(email: string): string {
    const at = email.lastIndexOf("@");
    const user = email.slice(0, at);
    return `${isPlaceholder(user) ? user : this.part("user", user)}@${this.host(email.slice(at + 1))}`;
  }

  private host(host: string): string {
    const { labels, domain, dot } = splitHost(host);
    if (!domain) return this.part("host", host);
    const name = isPlaceholder(domain) ? domain : `${this.part("domain", domain)}.example`;
    return `${labels === undefined ? "" : `${this.subdomain(labels)}.`}${name}${dot}`;
  }

  private part(stem: string, value: string): string {
    const key = `${stem} ${value}`;
    const placeholder = this.parts.get(key) ?? this.named(stem);
    this.parts.set(key, placeholder);
    return placeholder;
  }

  private named(stem: string): string {
    return this.next(stem, (count) => `${stem}${count}`);
  }

  private next(counter: string, spell: (count: number) => string): string {
    let count = this.counters.get(counter) ?? 0;
    let placeholder: string;
    do placeholder = spell(++count);
    while (this.taken.size > 0 && this.taken.has(placeholder.toLowerCase()));
    this.counters.set(counter, count);
    return placeholder;
  }

  private carry({ kind, value, placeholder }: Carried): void {
    const [real, given] = [value.toLowerCase(), placeholder.toLowerCase()];
    this.carried.set(real, given);
    for (const part of countedParts(given)) this.taken.add(part);
    if (given.startsWith("user")) this.parts.set(`user ${real.replace(/@[^@]*$/, "")}`, given.split("@")[0]);
    if (kind !== "domain" && kind !== "email") return;
    const [from, to] = [real, given].map((text) => splitHost(text.slice(text.lastIndexOf("@") + 1)));
    if (from.domain && to.domain) this.parts.set(`domain ${from.domain}`, to.domain.replace(".example", ""));
    const labels = to.labels?.split(".") ?? [];
    for (const [index, label] of (from.labels?.split(".") ?? []).entries()) {
      if (labels[index]?.startsWith("host")) this.parts.set(`host ${label}`, labels[index]);
    }
  }
}

/** Such as `www`, `*` or `_dmarc`: it tells nothing of the owner. */
function isPlainLabel(label: string): boolean {
  return /^\W?$/.test(label) || isPlaceholder(label) || isKnownWord(label.replace(/^_/, ""));
}

/** A placeholder and the counted parts that it is made of, in lower case. */
export function countedParts(placeholder: string): string[] {
  const lowered = placeholder.toLowerCase();
  return /domain\d/.test(lowered)
    ? [lowered, ...lowered.split(/[.@]/)]
    : [lowered.replace(/^[a-z_-]+[-_](?=aaaa)/, "")];
}

function padded(count: number, width: number): string {
  return String(count).padStart(width, "0");
}

/** `a.b.corp.co.uk.` has the labels `a.b`, the domain `corp.co.uk` and a dot. A bare name has no domain. */
function splitHost(host: string): { labels: string | undefined; domain: string | undefined; dot: string } {
  const dot = host.endsWith(".") ? "." : "";
  const name = host.slice(0, host.length - dot.length).toLowerCase();
  const domain = getDomain(name, { extractHostname: false, validateHostname: false, detectIp: false }) ?? undefined;
  const hasLabels = domain !== undefined && name.length > domain.length;
  return { labels: hasLabels ? name.slice(0, -domain.length - 1) : undefined, domain, dot };
}
