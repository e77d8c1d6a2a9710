import type { Redaction } from "../redact/redaction";

const NAME_CHARS = 80;
const ENDING = /\.[a-z]{1,6}$/i;

/**
 * A name for each input that may leave the machine: without its folders, redacted, finally checked, harmless to a
 * shell or a file system, and different from the others in any letter case.
 */
export function safeNames(inputs: readonly { name: string }[], redaction: Redaction): string[] {
  const taken = new Set<string>();
  return inputs.map(({ name: path }) => {
    const redacted = redaction.redactName(path.replace(/^.*[/\\]/s, ""));
    const [stem, ending] = splitName(redacted.replace(/[^\w.-]+/g, "_").replace(/^[.-]+/, ""));
    const start = stem.slice(0, NAME_CHARS) || "input";
    let name = start + ending;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${start}-${copy}${ending}`;
    taken.add(name.toLowerCase());
    redaction.check(name);
    return name;
  });
}

/** A name without an ending is taken for a log's. */
export function splitName(name: string): [stem: string, ending: string] {
  const ending = ENDING.exec(name)?.[0];
  return ending ? [name.slice(0, -ending.length), ending] : [name, ".log"];
}
