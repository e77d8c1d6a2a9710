import { Problem } from "../../base/errors";
import { entryText, type ZipEntry } from "../../source/zip";
import type { PlanOutcome } from "../changes";
import { type Project, REPRO_FILES } from "../project";
import { readExpected, readProject, refused } from "./guard";

const FILE_BYTES = 64 * 2 ** 20;
const ESCAPING_PATH = /^[/\\]|^[a-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)/i;
const NO_REPRODUCTION =
  "This file holds no reproduction. Ask the reporter for the bundle that this writes: tfsift run -- terraform plan";

/** No entry is ever unpacked under its own name. One that only makes sense if it were shows that the bundle is forged. */
export async function readReproduction(
  entries: readonly ZipEntry[],
): Promise<{ project: Project; expected: PlanOutcome }> {
  if (entries.some(({ name }) => ESCAPING_PATH.test(name))) throw refused("a path in it leads out of the archive");
  const files = new Map<string, ZipEntry>();
  for (const entry of entries) {
    // Whoever unzips and zips it again puts a folder around it.
    const name = /^(?!__MACOSX\/)(?:[^/]+\/)?(repro\/(?!\.DS_Store$).*)/s.exec(entry.name)?.[1];
    if (name === undefined) continue;
    if (files.has(name) || !Object.values<string>(REPRO_FILES).includes(name)) throw refused("it has a file too many");
    files.set(name, entry);
  }
  if (files.size === 0) throw new Problem("empty", NO_REPRODUCTION);

  const read = (name: string): Promise<string> => {
    const entry = files.get(name);
    if (!entry) throw refused(`${name} is missing`);
    return reproductionText(entry);
  };
  const project = readProject(await read(REPRO_FILES.config), await read(REPRO_FILES.state));
  if (project.resources.length === 0) throw refused("it has no resources");
  return { project, expected: readExpected(await read(REPRO_FILES.expected)) };
}

export function reproductionText(entry: ZipEntry): Promise<string> {
  if (entry.size > FILE_BYTES)
    throw new Problem("too-large", `${entry.name} has over 64 MiB. Ask for fewer resources.`);
  return entryText(entry).catch(() => {
    throw new Problem("damaged", `${entry.name} is damaged. Ask for the bundle again.`);
  });
}
