import { detach } from "../../source/source";
import { PLACEHOLDER } from "../../text/placeholders";
import { looksRandom } from "../learn/randomness";
import { walkValues } from "../learn/walk";
import type { Segment } from "../segment";
import { collectSchema } from "./schema";
import { goesInPhrase, type Lexicon, lowerCaseWords, runsOf, UUID, unknownParts } from "./tokens";
import { isStructureWord } from "./vocabulary";

// Which of a log's words belong to a provider's schema, and which are the user's names for things.

export interface FreeText {
  text: string;
  input: number;
  line: number;
}

export interface Naming {
  /** Resource types, provider names and the provider's own functions. */
  types: Set<string>;
  keys: Set<string>;
  /** The keys of tags and labels, which are no schema. */
  userKeys: Set<string>;
  texts: FreeText[];
}

const NAME_KEY = /(?:name|description|comment|title|label|note|summary|alias|subject|purpose|slug)s?$|tags$/i;
/** Names that the API chose. */
const FIXED_NAME_KEY =
  /(?:type|kind|class|event|operation|action|method|service|status|state|error|code|attribute|field|header|metric|region|location|zone|sku|engine|family|provider|permission|reason|peer|system|dns|host|domain|ratelimit)[-_.]?(?:name|description|title|summary)s?$|^(?:diagnostic|tf_|@|filter\.)/i;
const FIXED_PARENT = /^(?:errors?|faults?|sku|diagnostics?|(?:instance)?state|status|filters?)$|^filter\./i;
/** Its values come from a list of the vendor's. A key with a dash is a header. */
const CHOICE_KEY =
  /(?:type|kind|class|mode|region|location|zone|size|tier|plan|sku|engine|family|version|runtime|algorithm|method|protocol|status|state|code|format|encoding|image|flavor|event|scope|permission|system|agent|args)s?$|^(?:tf_|@|filter\.|xmlns)|-|header/i;
const USER_MAP =
  /^(?:(?:default|resource|user|effective|terraform|freeform|match)?[-_]?(?:tag|label)(?:s|set|list|s_all)?|annotations)$/i;
const TAG_PARAMETER = /\btags?\.(?:member\.)?\d+\.(?:key|value)$/i;
/** Terraform's own remarks, which follow an attribute's name as a value does. */
const REMARK = /^[($]|cty\.|^(?:was|planned value|element) |^terraform-p/;
const ERROR_WORDS =
  /\b(?:not|cannot|error|invalid|already|exceeded|failed|denied|unauthorized|forbidden|must|too many)\b/i;
const UUIDS = new RegExp(UUID);
const DASHED = /^[a-z\d]+(?:-[a-z\d]+){1,12}$/i;
const REGION = /^[a-z]+(?:-gov)?-(?:north|south|east|west|central){1,2}-?\d+(?:-?[a-z])?$/;
/** The member of a collection in a path or a URL. */
const MEMBER = /[a-z]s\/([a-z\d]+(?:-[a-z\d]+){1,12})(?![\w.-])/gi;
const LONGEST_TEXT = 500;
const SHORTEST_PHRASE = 5;

function isInUserMap(parents: readonly string[]): boolean {
  return parents.slice(0, 2).some((parent) => USER_MAP.test(parent));
}

function isNameKey(key: string, parents: readonly string[]): boolean {
  if (USER_MAP.test(key) || TAG_PARAMETER.test(key) || isInUserMap(parents)) return true;
  return NAME_KEY.test(key) && !FIXED_NAME_KEY.test(key);
}

/** Under any other key, a name shows by its shape: `night-batch`, `/Common/Block all`. */
function looksLikeName(text: string): boolean {
  const isCompound = DASHED.test(text) ? !REGION.test(text) : /^[\w-]+(?: [\w-]+)+$/.test(text);
  return isCompound && !lowerCaseWords(text).every((word) => isStructureWord(word) || /^\d/.test(word));
}

/** Of a path or an ARN, only the end is a name. */
function lastPart(text: string): string {
  return /^\S*[/:]\S*[/:]/.test(text) ? text.replace(/^.*[/:]/, "").replace(/\\?"$/, "") : text;
}

function namesIn(key: string, value: string, parents: readonly string[]): string[] {
  const members = value.includes("s/") ? [...value.matchAll(MEMBER)].map(([, it]) => it).filter(looksLikeName) : [];
  if (key === "" || FIXED_PARENT.test(parents[0] ?? "")) return members;
  if (isNameKey(key, parents)) {
    const lines = value.split("\n").map((line) => lastPart(line.trim().slice(0, LONGEST_TEXT)));
    return [...members, ...lines.filter((line) => !REMARK.test(line))];
  }
  if (value.length > LONGEST_TEXT || CHOICE_KEY.test(key)) return members;
  const last = lastPart(value);
  const isName = looksLikeName(last) && !REMARK.test(last) && (DASHED.test(last) || /^\\?"?\//.test(value));
  return isName ? [...members, last] : members;
}

export function naming(_: undefined): (segment: Segment) => Naming {
  const seen = new Set<string>();
  return (segment) => {
    const { input, source, blocks } = segment;
    const found: Naming = { types: new Set(), keys: new Set(), userKeys: new Set(), texts: [] };
    for (let block = blocks[0]; block < blocks[1]; block++) collectSchema(source.text(block), found.types, found.keys);
    for (const record of segment.records()) {
      walkValues(record, (key, value, parents) => {
        if (isInUserMap(parents)) found.userKeys.add(key);
        for (const text of namesIn(key, value.text, parents)) {
          if (seen.has(text)) continue;
          seen.add(detach(text));
          found.texts.push({ text, input, line: value.lineAt(0) });
        }
      });
    }
    return structuredClone(found);
  };
}

/** The lexicon of a log, and those of its names that are several words. */
export function settleNaming({ types, keys, userKeys, texts }: Naming): Lexicon & { phrases: FreeText[] } {
  const typeWords = new Set([...types].flatMap((type) => [...lowerCaseWords(type), ...runsOf(type.toLowerCase())]));
  const plainKeys = [...keys].filter((key) => !userKeys.has(key) && !runsOf(key).some(looksRandom));
  const schema = new Set([...typeWords, ...plainKeys.flatMap(lowerCaseWords).filter((word) => !/\d/.test(word))]);
  const wholeKeys = new Set([...plainKeys, ...types].map((key) => key.toLowerCase()));
  const certain: Lexicon = { schema: typeWords, names: new Set() };
  // `MyThing` is split, unless `mything` is there too and must stay the same word.
  const flat = new Set(
    texts
      .flatMap(({ text }) => runsOf(text))
      .filter((run) => !/[a-z][A-Z]/.test(run))
      .map((run) => run.toLowerCase()),
  );

  const names = new Set<string>();
  const phrases: FreeText[] = [];
  for (const { text, input, line } of texts) {
    // A UUID goes in its own shape, unless it is a trace id.
    const runs = UUIDS.test(text) ? [] : runsOf(text);
    const strange = runs.filter((run) => unknownParts(certain, run).length > 0);
    // A header or an attribute, named in a list of them.
    if (wholeKeys.has(text.toLowerCase()) && lowerCaseWords(text).length > 1) continue;
    for (const run of strange) {
      const parts = flat.has(run.toLowerCase()) ? [] : unknownParts(certain, run);
      for (const { word } of parts.length > 0 ? parts : [{ word: run.toLowerCase() }]) names.add(word);
    }
    if (strange.length === runs.length || text.search(PLACEHOLDER) >= 0) continue;
    if (runs.length > 1) {
      if (isPhrase(text, runs, strange.length > 0)) phrases.push({ text, input, line });
    } else if (isLoneName(runs[0]) && !schema.has(runs[0].toLowerCase())) names.add(runs[0].toLowerCase());
  }
  return { schema, names, phrases };
}

function isLoneName(run: string): boolean {
  return (
    /^[A-Za-z]{3}/.test(run) && !isStructureWord(run.toLowerCase()) && !ERROR_WORDS.test(lowerCaseWords(run).join(" "))
  );
}

function isPhrase(text: string, runs: readonly string[], hasStrangeWord: boolean): boolean {
  if (text.length < SHORTEST_PHRASE || !runs.some((run) => /^[A-Za-z]{3}/.test(run) && goesInPhrase(run))) return false;
  // A constant, a dotted API name, a region or an error's text, all of known words, is the vendor's.
  const isVendors = /^[A-Z\d_]+$|^\w+(?:[.:#][\w-]+)+$/.test(text) || REGION.test(text);
  return hasStrangeWord || !(isVendors || ERROR_WORDS.test(text));
}
