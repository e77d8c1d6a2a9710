import ipaddr from "ipaddr.js";

/** An address as it is written, with the length of its network's prefix if it was seen as one. */
export interface Address {
  value: string;
  prefix: number | undefined;
}

interface Family {
  bits: bigint;
  /** The range that is reserved for documentation or for no use at all. */
  start: bigint;
  end: bigint;
  /** No larger network gets a block of its own. */
  widest: bigint;
}

const IPV4: Family = { bits: 32n, start: 240n << 24n, end: 255n << 24n, widest: 24n };
const IPV6: Family = { bits: 128n, start: 0x20010db8n << 96n, end: 0x20010db9n << 96n, widest: 88n };

/** A stretch of placeholders, handed out from its start. */
interface Block {
  next: bigint;
  end: bigint;
}

/** Gives out addresses by counting, so that all they tell of the real ones is which network holds which. */
class AddressSpace {
  private readonly given = new Map<bigint, bigint>();
  private readonly used: Set<bigint>;
  /** By number of host bits, then by the real network's number. */
  private readonly networks = new Map<bigint, Map<bigint, Block>>();
  private readonly root: Block;
  private spare: bigint;

  constructor(
    private readonly family: Family,
    taken: Iterable<bigint>,
  ) {
    this.used = new Set(taken);
    let next = family.start;
    for (const number of this.used) if (number >= next && number < family.end) next = number + 1n;
    // The input's own placeholders may be networks, which must not seem to hold the new addresses.
    this.root = { next: alignUp(next, 1n << (family.widest - 8n)), end: family.end };
    this.spare = family.start;
  }

  fix(real: bigint, placeholder: bigint): void {
    this.given.set(real, placeholder);
  }

  /** Networks must come before their addresses, the widest first. */
  place(real: bigint, prefix: number | undefined): bigint {
    const hostBits = this.family.bits - BigInt(prefix ?? this.family.bits);
    const size = 1n << (hostBits > this.family.widest || hostBits < 0n ? 0n : hostBits);
    const start = real - (real % size);
    if (size > 1n && !this.networks.get(size)?.has(start)) this.open(start, size);
    return this.given.get(real) ?? this.allot(real, 1n);
  }

  private open(start: bigint, size: bigint): void {
    const placeholder = this.given.get(start) ?? this.allot(start, size);
    const parent = this.blockOf(start);
    if (parent.next > placeholder && parent.next < placeholder + size) parent.next = placeholder + size;
    const sized = this.networks.get(size) ?? new Map<bigint, Block>();
    this.networks.set(size, sized.set(start, { next: placeholder + 1n, end: placeholder + size }));
  }

  private blockOf(real: bigint): Block {
    let block = this.root;
    let narrowest = this.family.end;
    for (const [size, blocks] of this.networks) {
      const holder = size < narrowest ? blocks.get(real - (real % size)) : undefined;
      if (holder) [block, narrowest] = [holder, size];
    }
    return block;
  }

  private allot(real: bigint, size: bigint): bigint {
    const placeholder = this.take(this.blockOf(real), size) ?? this.take(this.root, size) ?? this.takeSpare();
    this.used.add(placeholder);
    this.given.set(real, placeholder);
    return placeholder;
  }

  private take(block: Block, size: bigint): bigint | undefined {
    let number = alignUp(block.next, size);
    // A host that ends in zero would look like a network.
    while (this.used.has(number) || (size === 1n && number % 256n === 0n)) number += size;
    if (number + size > block.end) return undefined;
    block.next = number + size;
    return number;
  }

  /** When the blocks have run out, addresses at least stay distinct. */
  private takeSpare(): bigint {
    while (this.used.has(this.spare)) this.spare++;
    return this.spare;
  }
}

function alignUp(number: bigint, size: bigint): bigint {
  return ((number + size - 1n) / size) * size;
}

interface Parsed {
  family: Family;
  number: bigint;
}

function parse(text: string): Parsed | undefined {
  if (/^\d{1,3}(?:\.\d{1,3}){3}$/.test(text)) {
    return { family: IPV4, number: BigInt(text.split(".").reduce((sum, part) => sum * 256 + Number(part), 0)) };
  }
  if (!ipaddr.IPv6.isValid(text)) return undefined;
  return { family: IPV6, number: ipaddr.IPv6.parse(text).parts.reduce((sum, part) => (sum << 16n) | BigInt(part), 0n) };
}

function partsOf(number: bigint, count: number, bits: number): number[] {
  return Array.from({ length: count }, (_, index) =>
    Number(BigInt.asUintN(bits, number >> BigInt((count - 1 - index) * bits))),
  );
}

/** In the original's manner, so that two spellings of one address still differ. */
function spell(number: bigint, family: Family, original: string): string {
  if (family === IPV4) {
    const width = /(?:^|\.)0\d/.test(original) ? 3 : 1;
    return partsOf(number, 4, 8)
      .map((part) => String(part).padStart(width, "0"))
      .join(".");
  }
  const address = new ipaddr.IPv6(partsOf(number, 8, 16));
  if (ipaddr.IPv6.parse(original).toRFC5952String() === original.toLowerCase()) return address.toRFC5952String();
  if (original.length === 39) return address.parts.map((part) => part.toString(16).padStart(4, "0")).join(":");
  if (original.includes("::")) return address.toRFC5952String().replace(":db8", ":0db8");
  return address.toNormalizedString();
}

export class Addresses {
  private readonly spaces: Map<Family, AddressSpace>;

  constructor(taken: Iterable<string>) {
    const known = [...taken].filter((text) => /^2\d\d[.1]/.test(text)).flatMap((text) => parse(text) ?? []);
    const numbers = (family: Family): bigint[] => known.filter((it) => it.family === family).map((it) => it.number);
    this.spaces = new Map([IPV4, IPV6].map((family) => [family, new AddressSpace(family, numbers(family))]));
  }

  fix(value: string, placeholder: string): void {
    const [real, given] = [parse(value), parse(placeholder)];
    if (real && real.family === given?.family) this.spaces.get(real.family)?.fix(real.number, given.number);
  }

  /** To be called before any of them is asked for, since a network's block must be there before its addresses. */
  planNetworks(networks: readonly Address[]): void {
    for (const network of networks.toSorted((a, b) => (a.prefix ?? 0) - (b.prefix ?? 0))) this.placeholderFor(network);
  }

  /** Undefined if it is no address. */
  placeholderFor({ value, prefix }: Address): string | undefined {
    const real = parse(value);
    const number = real && this.spaces.get(real.family)?.place(real.number, prefix);
    return real && number !== undefined ? spell(number, real.family, value) : undefined;
  }
}
