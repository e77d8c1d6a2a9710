import { detach } from "../../source/source";
import { looksRandom } from "../learn/randomness";
import { walkValues } from "../learn/walk";
import { PLACEHOLDER } from "../placeholders";
import type { Segment } from "../segment";
import { goesInPhrase, type Lexicon, runsOf, unknownParts, wordsOf } from "./tokens";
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
  /** Keys, which a user may have chosen too. */
  keys: Set<string>;
  texts: FreeText[];
}

const TYPE = new RegExp(
  [
    String.raw`\b(?:resource|data) \\*"([a-z][a-z\d]*_\w+)\\*"`,
    String.raw`tf_(?:resource|data_source)_type\W{1,4}(\w+)`,
    String.raw`terraform-provider-([a-z][a-z\d-]*)`,
    String.raw`\bprovider(?:\.|\[\\*"[\w.-]+/[\w-]+/)([a-z][a-z\d]*)`,
    String.raw`(?:^|[\s.])([a-z][a-z\d]*_[a-z\d_]+)\.[\w-]+(?:\[[^\]\n]{0,200}\])?(?:: [A-Z]| will | must | has |,$)`,
    String.raw`/(\w+)\.go:\d`,
    String.raw`\.(\w+)\((?:\{?0x|\.\.\.\))`,
  ].join("|"),
  "gm",
);
const NAME_KEY = /(?:name|description|desc|comment|title|label|note|summary|alias|subject|purpose|slug)s?$/i;
/** Names that the API chose. */
const FIXED_NAME_KEY =
  /(?:type|kind|class|event|operation|action|method|service|status|state|error|code|attribute|field|header|metric|region|location|zone|sku|engine|family|provider|permission|reason)[-_.]?(?:name|description|desc|title|summary)s?$|^(?:diagnostic|tf_|@)/i;
const FIXED_PARENT = /^(?:errors?|faults?|sku|diagnostics?|(?:instance)?state|status|filters?)$|^filter\./i;
const USER_MAP =
  /^(?:(?:default|resource|user|effective|terraform|freeform|match)?[-_]?(?:tag|label)(?:s|set|list|s_all)?|annotations)$/i;
const TAG_PARAMETER = /\btags?\.(?:member\.)?\d+\.(?:key|value)$/i;
const ERROR_WORDS =
  /\b(?:not|cannot|error|invalid|already|exceeded|failed|denied|unauthorized|forbidden|must|too many)\b/i;
const LONGEST_TEXT = 500;
const SHORTEST_PHRASE = 5;
const EMPTY: Lexicon = { schema: new Set(), names: new Set() };

function isFreeText(key: string, parents: readonly string[]): boolean {
  if (key === "" || FIXED_PARENT.test(parents[0] ?? "")) return false;
  if (USER_MAP.test(key) || TAG_PARAMETER.test(key) || isInUserMap(parents)) return true;
  return NAME_KEY.test(key) && !FIXED_NAME_KEY.test(key);
}

function isInUserMap(parents: readonly string[]): boolean {
  return parents.slice(0, 2).some((parent) => USER_MAP.test(parent));
}

export function naming(_: undefined): (segment: Segment) => Naming {
  const seen = new Set<string>();
  return (segment) => {
    const { input, source, blocks } = segment;
    const found: Naming = { types: new Set(), keys: new Set(), texts: [] };
    for (let block = blocks[0]; block < blocks[1]; block++) {
      for (const match of source.text(block).matchAll(TYPE)) found.types.add(match.findLast(Boolean) ?? "");
    }
    for (const record of segment.records()) {
      walkValues(record, (key, value, parents) => {
        if (!isInUserMap(parents)) found.keys.add(key).add(value.text === "" ? "" : (parents[0] ?? ""));
        if (!isFreeText(key, parents) || seen.has(value.text)) return;
        seen.add(detach(value.text));
        const line = value.lineAt(0);
        for (const text of value.text.split("\n"))
          found.texts.push({ text: text.trim().slice(0, LONGEST_TEXT), input, line });
      });
    }
    return structuredClone(found);
  };
}

/** The lexicon of a log, and those of its names that are several words. */
export function settleNaming({ types, keys, texts }: Naming): Lexicon & { phrases: FreeText[] } {
  const typeWords = new Set([...types].flatMap((type) => [...wordsOf(type), ...runsOf(type.toLowerCase())]));
  const plainKeys = [...keys].filter((key) => /^[\w@.$-]{1,80}$/.test(key) && !runsOf(key).some(looksRandom));
  const keyWords = new Set(plainKeys.flatMap(wordsOf).filter((word) => !/\d/.test(word)));
  const wholeKeys = new Set([...plainKeys, ...types].map(squashed));
  const known: Lexicon = { ...EMPTY, schema: typeWords };

  const names = new Set<string>();
  const phrases: FreeText[] = [];
  for (const { text: whole, input, line } of texts) {
    // Of a path or an ARN, only the end is a name.
    const text = /^\S*[/:]\S*[/:]\S*$/.test(whole) ? whole.replace(/^.*[/:]/, "") : whole;
    const runs = runsOf(text);
    const strange = runs.filter((run) => unknownParts(known, run).length > 0);
    const isKey = wholeKeys.has(squashed(text));
    for (const run of strange) if (!isKey || /^[a-z]+$/.test(text)) names.add(run.toLowerCase());
    if (isKey || text.search(PLACEHOLDER) >= 0 || strange.length === runs.length) continue;
    if (runs.length > 1) {
      if (isPhrase(text, runs, strange.length > 0)) phrases.push({ text, input, line });
    } else if (isLoneName(runs[0]) && !keyWords.has(runs[0].toLowerCase()) && !typeWords.has(runs[0].toLowerCase())) {
      names.add(runs[0].toLowerCase());
    }
  }
  return { schema: new Set([...typeWords, ...keyWords]), names, phrases };
}

function squashed(text: string): string {
  return text.toLowerCase().replace(/[-_. ]/g, "");
}

function isLoneName(run: string): boolean {
  return /^[A-Za-z]{3}/.test(run) && !isStructureWord(run.toLowerCase()) && !ERROR_WORDS.test(wordsOf(run).join(" "));
}

function isPhrase(text: string, runs: readonly string[], hasStrangeWord: boolean): boolean {
  if (text.length < SHORTEST_PHRASE || !runs.some((run) => /^[A-Za-z]{3}/.test(run) && goesInPhrase(run))) return false;
  // A constant, a dotted API name or an error's text, all of known words, is the vendor's.
  return hasStrangeWord || !(/^[A-Z\d_]+$|^\w+(?:[.:#]\w+)+$/.test(text) || ERROR_WORDS.test(text));
}
