import type { Redaction } from "../redact/redaction";

/**
 * A file is often named after a project or a customer that the log never mentions, so the policy never sees the word.
 * Only these are kept.
 */
const HARMLESS_WORDS = new Set(
  `terraform tofu opentofu terragrunt tf provider providers init validate plan apply destroy import refresh show test
  debug trace log logs crash error stdin stdout stderr console output outputs run job step report issue input
  main variables versions locals data backend config first second before after old new good bad`.split(/\s+/),
);
const ENDING = /\.(?:log|txt|out|json|jsonl|md|tf|tfvars|hcl)$/;
const WORDS_KEPT = 6;

/** A name for each input that may leave the machine: of harmless words only, finally checked, and distinct. */
export function safeNames(inputs: readonly { name: string }[], redaction: Redaction): string[] {
  const taken = new Set<string>();
  return inputs.map(({ name: path }) => {
    const [stem, ending] = splitName(redaction.redactName(path.replace(/^.*[/\\]/s, "")).toLowerCase());
    const words = stem.split(/[^\p{L}\d]+/u).filter((word) => HARMLESS_WORDS.has(word));
    const start = words.slice(0, WORDS_KEPT).join("-") || "input";
    let name = start + ending;
    for (let copy = 2; taken.has(name); copy++) name = `${start}-${copy}${ending}`;
    taken.add(name);
    redaction.check(name);
    return name;
  });
}

/** A name without a known ending is taken for a log's. */
export function splitName(name: string): [stem: string, ending: string] {
  const ending = ENDING.exec(name)?.[0];
  return ending ? [name.slice(0, -ending.length), ending] : [name, ".log"];
}
