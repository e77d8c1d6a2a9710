// Tells what was dropped, chosen or pasted: as an input, a private file would be exported.
import { Problem } from "../../lib/base/errors";
import { isPackText, MOST_PACK_BYTES } from "../../lib/packs/pack";
import { parseSettings } from "../../lib/redact/settings";
import { encodingOf } from "../../lib/source/encoding";
import { isSettingsText } from "../../lib/source/private-files";
import { type FoundFile, onlyTeaches, type ProjectFile, readProject, teachingFilesOf } from "../../lib/source/project";
import type { Given } from "../../workers/given";

export interface Folder {
  name: string;
  files: FoundFile[];
}

export interface Arrival {
  inputs: Given[];
  /** The texts of settings files and of packs. */
  settings: string[];
  packs: string[];
  project: ProjectFile[];
}

const MOST_SETTINGS_BYTES = 200_000_000;
const START_BYTES = 2000;

/** Throws a `Problem` if settings or a file that teaches cannot be used: without them, the log would show more. */
export async function sortArrival(given: readonly Given[], folders: readonly Folder[] = []): Promise<Arrival> {
  const arrival: Arrival = { inputs: [], settings: [], packs: [], project: [] };
  const teaching: FoundFile[][] = [];
  for (const { name, files } of folders) teaching.push(await teachingFilesOf(name, files));
  for (const one of given) {
    const pack = await packTextOf(one);
    const file = "sample" in one ? undefined : foundFile(one.name, one);
    // An input that cannot be read is reported by whatever opens it next.
    const start = (await file?.read(START_BYTES).then(decoded, () => "")) ?? "";
    if (pack !== undefined) arrival.packs.push(pack);
    else if (file && isSettingsText(start)) arrival.settings.push(await settingsText(file));
    else if (file && onlyTeaches(file.name, start)) teaching.push([file]);
    else arrival.inputs.push(one);
  }
  return { ...arrival, project: await readProject(teaching.flat()) };
}

/** The text of what was given, if it is a pack. A file that cannot be read is reported by whatever opens it next. */
export async function packTextOf(one: Given): Promise<string | undefined> {
  if ("sample" in one) return undefined;
  const text = one instanceof Blob ? await startOf(one).catch(() => "") : one.text.slice(0, MOST_PACK_BYTES + 1);
  return isPackText(text) ? text : undefined;
}

async function startOf(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, MOST_PACK_BYTES + 1).arrayBuffer());
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

export function foundFile(name: string, content: Blob | { text: string }): FoundFile {
  if (!(content instanceof Blob)) {
    const { text } = content;
    return { name, size: text.length, read: async (length) => new TextEncoder().encode(text.slice(0, length)) };
  }
  const unreadable = (): Promise<never> =>
    Promise.reject(new Problem("unreadable", `${name} cannot be read. It may have changed or moved.`));
  const read = async (length: number): Promise<Uint8Array> =>
    new Uint8Array(await content.slice(0, length).arrayBuffer().catch(unreadable));
  return { name, size: content.size, read };
}

/** Throws a `Problem` that says what is wrong with it. */
export async function settingsText({ name, size, read }: FoundFile): Promise<string> {
  if (size > MOST_SETTINGS_BYTES) throw new Problem("bad-settings", `${name} is too large to be a settings file.`);
  const text = decoded(await read(size));
  parseSettings(text);
  return text;
}

function decoded(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}
