import { readdirSync, readFileSync } from "node:fs";
import type { Secret } from "../cases";

/**
 * Scraps of logs, model-written after the APIs of providers that the corpus lacks. Every value is made up.
 * «Credentials» and ‹identifiers› are marked as the standard profile removes them while names stay, doubtful ones included.
 */
export interface MarkedLog {
  name: string;
  marked: string;
}

const FOLDER = new URL("fixtures/", import.meta.url);

export function loadMarkedLogs(): MarkedLog[] {
  return readdirSync(FOLDER).map((name) => ({ name, marked: readFileSync(new URL(name, FOLDER), "utf8") }));
}

/** Those that are long enough not to turn up elsewhere by chance. */
export function secretsOf({ marked }: MarkedLog): Secret[] {
  const bare = marked.replace(/«[^»]*»|‹[^›]*›/g, "");
  const marks = new Set(marked.match(/«[^»]{6,}»|‹[^›]{6,}›/g));
  return [...marks]
    .map(
      (mark): Secret => ({ value: mark.slice(1, -1), class: mark[0] === "«" ? "credential" : "identifier", what: "" }),
    )
    .filter(({ value }) => !bare.includes(value));
}
