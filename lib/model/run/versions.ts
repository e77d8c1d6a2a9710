import { detach } from "../../source/source";
import type { ProviderVersion, Tool } from "./picture";

/** Where a version was read, least sure first. Only the surest kind that was seen counts. */
const GROUNDS = ["guessed", "pinned", "user-agent", "prose", "printed", "logged"] as const;
export type Grounds = (typeof GROUNDS)[number];

export const VERSION = String.raw`\d+\.\d+\.\d+(?:-[A-Za-z][\dA-Za-z]*(?:[.-][\dA-Za-z]+)*)?`;
const SYSTEMS = "linux|darwin|windows|freebsd|openbsd|solaris";
export const PLATFORM = new RegExp(String.raw`\b(?:${SYSTEMS})_(?:amd64|arm64|arm|386|s390x|ppc64le)\b`);

const BINARY = new RegExp(String.raw`terraform-provider-([a-z\d-]+)(?:_v?(${VERSION}))?[^/\\]*$`);
const FOLDER = new RegExp(String.raw`[/\\](${VERSION})[/\\](?:${SYSTEMS})_`);
const AGENT_TOOL = new RegExp(String.raw`\b(terraform|opentofu)[/ ]v?(${VERSION})`, "i");
const AGENT_PROVIDER = new RegExp(String.raw`terraform-provider-([a-z\d-]+)[/ ]v?(${VERSION}|dev\b)`);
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
  /** From "provider version: 1.2.3", which does not say which. */
  private unnamed: string | undefined;
  /** The provider whose repository an issue first names. */
  private mentioned: string | undefined;

  /** Grows when a version becomes known. */
  get count(): number {
    const versions = [...this.known.values()].reduce((sum, { versions }) => sum + versions.size, 0);
    return versions + Number(Boolean(this.tool?.version)) + Number(this.unnamed !== undefined);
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
    const tool = AGENT_TOOL.exec(agent);
    if (tool) this.addTool(toolNamed(tool[1], tool[2]), "user-agent");
    const provider = AGENT_PROVIDER.exec(agent);
    if (!provider) return;
    // Many released builds say `dev` here.
    this.addProvider(provider[1], provider[2] === "dev" ? undefined : provider[2], "user-agent");
  }

  knows(provider: string): boolean {
    return (this.known.get(provider)?.versions.size ?? 0) > 0;
  }

  /** `resourceTypes` name the providers of an input that says nothing else of them. */
  providers(resourceTypes: Iterable<string>): ProviderVersion[] {
    if (this.known.size === 0) {
      for (const type of resourceTypes) {
        const name = /^(?:data\.)?([a-z\d]+)_/.exec(type)?.[1];
        if (name && name !== "terraform") this.addProvider(name, undefined, "guessed");
      }
    }
    const subject = this.known.size === 1 ? [...this.known.keys()][0] : this.mentioned;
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
