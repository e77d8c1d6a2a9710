import { appendFileSync, closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { nodeHost, type OpenFile, openFileOf } from "../cli/host";
import { Problem, type ProblemCode } from "../lib/base/errors";
import { pauser } from "../lib/base/steps";
import type { Bytes } from "../lib/base/streams";
import { readInputs } from "../lib/engine/inputs";
import { readManifest } from "../lib/share/manifest";
import type { Storage } from "../lib/source/store";
import { formatBytes } from "../lib/text/format";
import { download, downloadsIn, withLinksNamed } from "./download";

/** What an issue holds, as files that tfsift can read. */
export interface IssueInputs {
  /** A name is ours, never the reporter's: `issue`, `comment-1`, `attachment-1`. */
  files: { name: string; path: string }[];
  /** What could not be read, as sentences. */
  remarks: string[];
  /** The names of the files that hold a whole state, and so its secrets. */
  states: string[];
}

const MOST_DOWNLOADS = 10;
/** Logs pack to about a tenth. */
const UNPACKED_RATIO = 20;
const HOLDS_STATE: readonly ProblemCode[] = ["state-file", "saved-plan"];

/** Writes the texts and what they link to into `folder`. One file that cannot be read does not spoil the others. */
export async function gatherInputs(
  texts: readonly string[],
  folder: string,
  { maxBytes, fetch: get }: { maxBytes: number; fetch: typeof fetch },
): Promise<IssueInputs> {
  const inputs: IssueInputs = { files: [], remarks: [], states: [] };
  const [downloaded, unpacked] = [new Budget(maxBytes), new Budget(maxBytes * UNPACKED_RATIO)];

  async function add(name: string, write: (path: string) => void | Promise<void>): Promise<void> {
    const path = join(folder, name);
    try {
      await write(path);
      const skipped = await tryReading(name, path, unpacked);
      inputs.files.push({ name, path });
      if (skipped.some(({ code }) => code && HOLDS_STATE.includes(code))) inputs.states.push(name);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (HOLDS_STATE.includes(error.code)) inputs.states.push(name);
      // A message about a file inside an archive has that file's name, which may be private.
      inputs.remarks.push(error.message.startsWith(name) ? error.message : `${name} holds a file that cannot be read.`);
    }
  }

  const links = downloadsIn(texts.join("\n"));
  const read = new Map<string, string>();
  for (const [index, link] of links.slice(0, MOST_DOWNLOADS).entries()) {
    const name = `attachment-${index + 1}`;
    await add(name, (path) => save(name, download(name, link, get), path, downloaded));
    if (inputs.files.at(-1)?.name === name) read.set(link, name);
  }
  if (links.length > MOST_DOWNLOADS) inputs.remarks.push(`Only the first ${MOST_DOWNLOADS} attachments were read.`);

  const attachments = inputs.files.splice(0);
  for (const [index, text] of texts.entries()) {
    if (text.trim() === "") continue;
    // The analysis does not ask for a log that a link may hold, so a link that was followed must go.
    await add(index === 0 ? "issue" : `comment-${index}`, (path) => writeFileSync(path, withLinksNamed(text, read)));
  }
  inputs.files.push(...attachments);
  return inputs;
}

/** Bytes that all of an issue's files share. */
class Budget {
  private used = 0;

  constructor(private readonly limit: number) {}

  /** Gives a function that counts the bytes of one file. A file that does not fit leaves its room to the next. */
  forFile(name: string, what: string): (bytes: number) => void {
    const before = this.used;
    return (bytes) => {
      this.used += bytes;
      if (this.used <= this.limit) return;
      this.used = before;
      const limit = `the ${formatBytes(this.limit)} that may be ${what}`;
      throw new Problem("too-large", `${name} does not fit into ${limit}. Please attach a slice of the log.`);
    };
  }
}

async function save(name: string, chunks: Bytes, path: string, budget: Budget): Promise<void> {
  const count = budget.forFile(name, "downloaded");
  writeFileSync(path, "");
  for await (const chunk of chunks) {
    count(chunk.length);
    appendFileSync(path, chunk);
  }
}

/** Unpacks the file as a session will, but within the budget. Gives what it skipped of an archive. */
async function tryReading(name: string, path: string, budget: Budget): Promise<{ code?: ProblemCode }[]> {
  const host = nodeHost();
  const count = budget.forFile(name, "unpacked");
  const storage: Storage<OpenFile> = {
    ...host,
    createSpool() {
      const spool = host.createSpool();
      return {
        finish: spool.finish,
        write(bytes: Uint8Array): void {
          count(bytes.length);
          spool.write(bytes);
        },
      };
    },
  };
  const descriptor = openSync(path, "r");
  try {
    const options = { pause: pauser(), report(): void {}, onManifest: readManifest, blockBytes: undefined };
    return (await readInputs(storage, [{ name, handle: openFileOf(descriptor, name) }], options)).skipped;
  } finally {
    closeSync(descriptor);
  }
}
