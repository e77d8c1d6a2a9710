import { isOffline } from "../../packs/providers";
import { detach } from "../../source/source";
import type { ProviderVersion, Tool } from "../run/picture";

/** Where a version was read, least sure first. Only the surest kind that was seen counts. */
const GROUNDS = ["guessed", "pinned", "user-agent", "prose", "printed", "logged"] as const;
export type Grounds = (typeof GROUNDS)[number];

export const VERSION = String.raw`\d+\.\d+\.\d+(?:-[A-Za-z][\dA-Za-z]*(?:[.-][\dA-Za-z]+)*)?`;
/** Neither tool has reached version 2, so a higher number is that of something else. */
export const TOOL_VERSION = String.raw`(?=[01]\.)${VERSION}`;
const SYSTEMS = "linux|darwin|windows|freebsd|openbsd|solaris";
export const PLATFORM = new RegExp(String.raw`\b(?:${SYSTEMS})_(?:amd64|arm64|arm|386|s390x|ppc64le)\b`);

const BINARY = new RegExp(String.raw`terraform-provider-([a-z\d-]+)(?:_v?(${VERSION}))?[^/\\]*$`);
const FOLDER = new RegExp(String.raw`[/\\](${VERSION})[/\\](?:${SYSTEMS})_`);
/** In a User-Agent, surest first. A bare `terraform 2.10.1` is the plugin SDK's version, and `x-terraform/…` a provider's. */
const AGENT_TOOL = [
  new RegExp(String.raw`\b(terraform)[-_](?:cli|core)[/ ]v?(${TOOL_VERSION})`, "i"),
  new RegExp(String.raw`(?<![\w/-])(?:HashiCorp-)?(terraform|opentofu|tofu)[/ ]v?(${TOOL_VERSION})`, "i"),
];
const AGENT_PROVIDER = new RegExp(String.raw`terraform[-_]provider[-_]([a-z\d-]+)[/ ]v?(${VERSION}|dev\b)`, "i");
const AGENT_VENDOR = new RegExp(
  String.raw`(?<![\w/-])(?!hashicorp|terraform-(?:cli|core|plugin|sdk|exec))(?:([a-z\d]+)[-_](?:terraform(?:[-_]provider)?|tf[-_]provider)|terraform[-_]([a-z\d]+))/v?(${VERSION})`,
  "i",
);
const PROVIDER_ADDRESS = /[Pp]rovider[ [\\"]{2,4}(?:[\w.-]+\/){2}([a-z\d-]+)\\?"/;
const DEVELOPMENT = /^(?:0\.0\.0|99\.|999)|dev|snapshot|dirty/i;

/** The short name of the provider whose binary this is. */
export function providerOfBinary(path: string): string | undefined {
  return BINARY.exec(path.slice(-500))?.[1];
}

export function toolNamed(name: string, version: string | undefined): Tool {
  return { name: /tofu/i.test(name) ? "opentofu" : "terraform", version: version ? detach(version) : null };
}

/** Collects what the inputs say of versions, and settles disagreements. */
export class Versions {
  platform: string | undefined;
  private bestTool: { tool: Tool; rank: number } | undefined;
  private readonly known = new Map<string, { versions: Set<string>; rank: number }>();
  private readonly development = new Set<string>();
  private readonly binaries = new Set<string>();
  private readonly addressed = new Set<string>();
  /** From a User-Agent that may name the vendor otherwise than its provider is called. */
  private readonly vendors = new Map<string, string>();
  /** From a list that may name other things than providers. */
  private readonly listed = new Map<string, string>();
  /** From "provider version: 1.2.3", which does not say which. */
  private unnamed: string | undefined;
  /** The provider whose repository an issue first names. */
  private mentioned: string | undefined;

  /** Grows when a version becomes known. */
  get count(): number {
    const versions = [...this.known.values()].reduce((sum, { versions }) => sum + versions.size, 0);
    return versions + this.listed.size + Number(Boolean(this.tool?.version)) + Number(this.unnamed !== undefined);
  }

  get tool(): Tool | undefined {
    return this.bestTool?.tool;
  }

  addTool(tool: Tool, grounds: Grounds): void {
    const rank = tool.version === null ? -1 : GROUNDS.indexOf(grounds);
    if (!this.bestTool || rank > this.bestTool.rank) this.bestTool = { tool, rank };
  }

  addProvider(name: string, version: string | undefined, grounds: Grounds): void {
    const rank = version === undefined ? -1 : GROUNDS.indexOf(grounds);
    let entry = this.known.get(name);
    if (!entry || rank > entry.rank) {
      entry = { versions: new Set(), rank };
      this.known.set(detach(name), entry);
    }
    // Prose also tells of versions that worked, or that someone should try. The first is the reporter's own.
    const isRival = entry.versions.size > 0 && rank <= GROUNDS.indexOf("prose");
    if (version !== undefined && rank === entry.rank && !isRival) entry.versions.add(detach(version));
  }

  addUnnamedProvider(version: string): void {
    this.unnamed ??= detach(version);
  }

  addListed(name: string, version: string): void {
    if (!this.listed.has(name)) this.listed.set(detach(name), detach(version));
  }

  addMention(name: string): void {
    this.mentioned ??= detach(name);
  }

  markDevelopment(name: string): void {
    this.addProvider(name, undefined, "guessed");
    this.development.add(detach(name));
  }

  /** A plugin's path, or its file's name as a logger has it. */
  addBinary(path: string): void {
    if (this.binaries.has(path)) return;
    this.binaries.add(detach(path));
    const binary = BINARY.exec(path.slice(-500));
    if (!binary) return;
    this.addProvider(binary[1], FOLDER.exec(path)?.[1] ?? binary[2], "logged");
    this.addPlatform(path);
  }

  addPlatform(text: string): void {
    this.platform ??= PLATFORM.exec(text)?.[0];
  }

  addUserAgent(agent: string): void {
    const tool = AGENT_TOOL.map((it) => it.exec(agent)).find(Boolean);
    if (tool) this.addTool(toolNamed(tool[1], tool[2]), "user-agent");
    const provider = AGENT_PROVIDER.exec(agent);
    const vendor = provider ? null : AGENT_VENDOR.exec(agent);
    const name = (provider?.[1] ?? vendor?.[1] ?? vendor?.[2])?.toLowerCase();
    // Many released builds say `dev` here.
    if (name && provider) this.addProvider(name, provider[2] === "dev" ? undefined : provider[2], "user-agent");
    else if (name === "provider" && vendor) this.addUnnamedProvider(vendor[3]);
    else if (name && vendor && !this.vendors.has(name)) this.vendors.set(detach(name), detach(vendor[3]));
  }

  /** A warning or an error may name a provider by its source address, as in `provider["host/owner/name"]`. */
  addAddressesIn(text: string): void {
    const name = PROVIDER_ADDRESS.exec(text.slice(0, 1000))?.[1];
    if (name && name !== "terraform" && !this.addressed.has(name)) this.addressed.add(detach(name));
  }

  knows(provider: string): boolean {
    return (this.known.get(provider)?.versions.size ?? 0) > 0;
  }

  /** `resourceTypes` name the providers of an input that says nothing else of them. */
  providers(resourceTypes: Iterable<string>): ProviderVersion[] {
    if (this.known.size === 0) {
      for (const type of resourceTypes) {
        const name = /^(?:[a-z]+\.)?([a-z\d]+)_/.exec(type)?.[1];
        if (name && name !== "terraform") this.addProvider(name, undefined, "guessed");
      }
    }
    for (const name of this.addressed) this.addProvider(name, undefined, "guessed");
    for (const [name, version] of this.vendors) {
      if (this.known.size === 0 || this.known.has(name)) this.addProvider(name, version, "user-agent");
    }
    for (const [name, version] of this.listed) if (this.known.has(name)) this.addProvider(name, version, "pinned");
    const names = [...this.known.keys()];
    const remote = names.length > 1 ? names.filter((name) => !isOffline(name)) : names;
    const subject = remote.length === 1 ? remote[0] : this.mentioned;
    if (subject && this.unnamed) this.addProvider(subject, this.unnamed, "prose");
    return [...this.known].flatMap(([name, { versions }]) =>
      (versions.size > 0 ? [...versions] : [null]).map((version) => ({
        name,
        version,
        development: this.development.has(name) || DEVELOPMENT.test(version ?? ""),
      })),
    );
  }
}
