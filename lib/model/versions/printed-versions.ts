import type { MarkedLine } from "../progress/markup";
import type { Tool } from "../run/picture";
import { PLATFORM, TOOL_VERSION, toolNamed, VERSION, type Versions } from "./versions";

const pattern = (source: string, flags = ""): RegExp => new RegExp(source.replaceAll("VERSION", VERSION), flags);

const TOOL = pattern(String.raw`^\s*(Terraform|OpenTofu) v(VERSION)`);
const PROVIDER = [
  pattern(String.raw`^\s*(?:[+•*-] )?provider[. ](?:\S+/)?([a-z\d-]+) v(VERSION)`),
  pattern(String.raw`^\s*- (?:Installing|Installed|Using(?: previously-installed)?) \S+/([a-z\d-]+) v(VERSION)`),
  pattern(String.raw`^\s*- Downloading plugin for provider "([a-z\d-]+)" (?:\(\S+\) |\()(VERSION)`),
  pattern(String.raw`(?:Stack trace from the|Error: The) terraform-provider-([a-z\d-]+)_v(VERSION)`),
];
const OVERRIDDEN = /^[\s│|]*- \S+\/([a-z\d-]+) in (?:[/~.]|[A-Z]:)/;
const UNVERSIONED = /^\s*(?:[+•*-] )?provider[. ](?:\S+\/)?([a-z\d-]+) \(unversioned\)/;

/** What stands between a name and its version in a sentence, a list or a table. */
const GAP = String.raw`(?:[\s:=|*\x60"'()_-]|\b(?:versions?|core|cli|is|was|at|in use|used)\b){1,12}v?`;
const NAME = String.raw`([a-z][a-z\d-]*)`;
const TOOL_IN_PROSE = pattern(String.raw`(?<![\w/-])(terraform|opentofu|tofu|tf)${GAP}(${TOOL_VERSION})(?!\.\d)`, "i");
const PROVIDER_IN_PROSE = [
  pattern(`terraform-provider-${NAME}(?:[/@]v?|${GAP})(VERSION)`, "i"),
  pattern(String.raw`\bprovider[ .:]+[\x60"]?(?:[\w.-]+/){0,2}(?!versions?\b)${NAME}${GAP}(VERSION)`, "i"),
  pattern(String.raw`\b${NAME}[\x60*]* (?:terraform )?provider${GAP}(VERSION)`, "i"),
];
const VERSION_OF_PROVIDER = pattern(
  String.raw`\bv?(VERSION)\x60? of (?:the )?\x60?(?:[\w.-]+/)?${NAME}\x60? provider`,
  "i",
);
const UNNAMED_PROVIDER = pattern(String.raw`\bprovider${GAP}(VERSION)`, "i");
const NOT_NAMES =
  /^(?:the|this|that|a|an|and|or|with|using|of|my|our|your|in|on|to|from|for|is|at|latest|current|new|old|same|terraform|opentofu|v|version)$/;

/** An issue form puts the answer on a line of its own under its question, and a table under its heading. */
const QUESTION = /^[\w .&/()-]{1,40} versions?(?:\(s\))?\??$/i;
const ANSWER = pattern(String.raw`^[\s\x60*"-]*(?:version:? |= ?)?v?(VERSION)(?!\.\d)`, "i");
const NAMED_ANSWER = pattern(String.raw`^[\s\x60*"-]*(?:[\w.-]+/){1,2}${NAME}${GAP}(VERSION)`, "i");
/** In a section on versions. It may as well be the server's, so it counts only for a provider that is in use. */
const LISTED = pattern(String.raw`(?<![\w.-])([\w-]+/)?${NAME}${GAP}(VERSION)(?!\.\d)`, "gi");
const NOT_IN_NAME = /^(?:versions?|s|providers?|plugin|cli|core|used|what|which|are|you|do|use)$/;
const SOURCE = /^\s*(?:source\s*=\s*|provider )"(?:[\w.-]+\/){1,2}([a-z\d-]+)"/i;
const PINNED = pattern(String.raw`^\s*version\s*=\s*"=? ?v?(VERSION)"`);
const IN_JSON = pattern(`"terraform_version": ?"(VERSION)"`);

const WORTH_READING =
  /(?<![\d.])\d+\.\d+\.\d+(?!\d|\.\d)|[Vv]ersion|\bsource\s*=|provider[-. ]|_(?:amd64|arm|386)| in [/~.A-Z]|(?:Terraform|OpenTofu) will/;
const MAX_LINE = 600;
const EMPHASIS = /\b__?([A-Za-z][^_]*)__?\b/g;
const TAG = /<\/?(?:b|i|em|strong|code|br|p|li|td|th)\s?\/?>/g;
const PLUGIN_PATH = /\S*\/providers\/\S*/g;

/** What may stand between a question and its answer: nothing, a rule, or a template's comment. */
const FILLER = /^[\s|:=-]*$|^\s*<!--|-->\s*$/;

interface Question {
  /** One, or one for each column of a table. */
  labels: string[];
  line: number;
}

/** Reads versions from console lines: the output of `version` and `init`, and an issue's sentences and tables. */
export class PrintedVersions {
  private question: Question | undefined;
  private section = "";
  private source: { name: string; line: number } | undefined;

  /** `told` gets the lines from which the versions learnt something. */
  constructor(
    private readonly versions: Versions,
    private readonly told: (line: number) => void,
  ) {}

  /** Tells whether the line is one that Terraform prints to give a version. */
  add(marked: MarkedLine): boolean {
    const { number } = marked;
    // Underscores around words are emphasis, and would hide where those words begin.
    const line = marked.text.slice(0, MAX_LINE).replace(EMPHASIS, "$1").replace(TAG, " ");
    this.section = marked.heading ?? this.section;
    const question = this.turnQuestion(marked, line);
    if (!WORTH_READING.test(line)) return false;
    if (this.addPrinted(line)) {
      this.told(number);
      return true;
    }
    const known = this.versions.count;
    if (question) this.addAnswers(question.labels, line);
    const heading = this.versions.count > known ? question : PINNED.test(line) ? this.source : undefined;
    this.addPinned(line, number);
    if (!/user.agent/i.test(line)) this.addProse(line);
    if (/version/i.test(this.section)) this.addListed(line);
    if (/[a-z]\/v?\d/i.test(line)) this.versions.addUserAgent(line.replace(PLUGIN_PATH, ""));
    this.versions.addAddressesIn(line);
    if (this.versions.count > known) {
      if (heading) this.told(heading.line);
      this.told(number);
    }
    return false;
  }

  /** Gives the question that this line may answer, and notes the one that it asks. */
  private turnQuestion({ heading, isFence, number }: MarkedLine, line: string): Question | undefined {
    const { question } = this;
    if (isFence || FILLER.test(line)) return undefined;
    const label = heading ?? (/ersion/.test(line) ? QUESTION.exec(line.trim())?.[0] : undefined);
    const labels = line.startsWith("|") ? cellsOf(line) : label === undefined ? undefined : [label];
    this.question = labels && { labels, line: number };
    return question;
  }

  private addAnswers(labels: string[], line: string): void {
    const answers = line.startsWith("|") ? cellsOf(line) : [line];
    for (const [index, label] of labels.entries()) {
      const version = ANSWER.exec(answers[index] ?? "")?.[1];
      const named = /provider/i.test(label) ? NAMED_ANSWER.exec(answers[index] ?? "") : null;
      if (named) this.versions.addProvider(named[1].toLowerCase(), named[2], "prose");
      if (version && !/\d\.\d/.test(label)) this.addAnswer(label.toLowerCase().match(/[a-z][a-z\d-]*/g) ?? [], version);
    }
  }

  private addAnswer(words: string[], version: string): void {
    const tool = words.find((word) => /^(?:terraform|opentofu|tofu)$/.test(word));
    const names = words.filter((word) => !NOT_NAMES.test(word) && !NOT_IN_NAME.test(word) && word !== "tofu");
    const ofProvider = words.some((word) => word.includes("provider"));
    // Under "Terraform and provider versions", a lone number may be either.
    if (words.includes("and")) return;
    if (ofProvider && names.length === 1)
      this.versions.addProvider(names[0].replace("terraform-provider-", ""), version, "prose");
    else if (ofProvider) this.versions.addUnnamedProvider(version);
    else if (tool && names.length === 0 && /^[01]\./.test(version))
      this.versions.addTool(toolNamed(tool, version), "prose");
  }

  private addListed(line: string): void {
    for (const [, owner, name, version] of line.matchAll(LISTED)) {
      if (owner || /provider/i.test(this.section)) this.versions.addListed(name.toLowerCase(), version);
    }
  }

  private addPrinted(line: string): boolean {
    const { versions } = this;
    const tool = printedTool(line);
    if (tool) versions.addTool(tool, "printed");
    const provider = PROVIDER.map((it) => it.exec(line)).find(Boolean);
    if (provider) versions.addProvider(provider[1], provider[2], "printed");
    const built = OVERRIDDEN.exec(line) ?? UNVERSIONED.exec(line);
    if (built) versions.markDevelopment(built[1]);
    versions.addPlatform(line);
    return Boolean(tool ?? provider ?? built) || (line.startsWith("on ") && PLATFORM.test(line));
  }

  private addPinned(line: string, number: number): void {
    const name = SOURCE.exec(line)?.[1];
    if (name) this.source = { name: name.toLowerCase(), line: number };
    const version = PINNED.exec(line)?.[1];
    if (version && this.source && number - this.source.line <= 2) {
      this.versions.addProvider(this.source.name, version, "pinned");
    }
  }

  private addProse(line: string): void {
    const { versions } = this;
    const tool = TOOL_IN_PROSE.exec(line);
    if (tool) versions.addTool(toolNamed(tool[1], tool[2]), "prose");
    if (!/provider/i.test(line)) return;
    const mention = /terraform-provider-([a-z\d]+(?:-[a-z\d]+)*)/.exec(line)?.[1];
    if (mention) versions.addMention(mention);
    if (!/\d\.\d/.test(line)) return;
    const reversed = VERSION_OF_PROVIDER.exec(line);
    const candidates = [...PROVIDER_IN_PROSE.map((it) => it.exec(line)?.slice(1)), reversed?.slice(1).reverse()];
    const named = candidates.find((it) => it && !NOT_NAMES.test(it[0].toLowerCase()));
    const unnamed = UNNAMED_PROVIDER.exec(line)?.[1];
    if (named) versions.addProvider(named[0].toLowerCase(), named[1], "prose");
    else if (unnamed) versions.addUnnamedProvider(unnamed);
  }
}

function printedTool(line: string): Tool | undefined {
  const [, name, version] = TOOL.exec(line) ?? /^(Terraform|OpenTofu) will perform /.exec(line) ?? [];
  if (name) return toolNamed(name, version);
  const inJson = IN_JSON.exec(line)?.[1];
  return inJson ? toolNamed("terraform", inJson) : undefined;
}

function cellsOf(row: string): string[] {
  return row.split("|").slice(1);
}
