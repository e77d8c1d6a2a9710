import { readdirSync, readFileSync } from "node:fs";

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
