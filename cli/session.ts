import { availableParallelism } from "node:os";
import { Session } from "../lib/engine/session";
import { openedBundles, readManifest } from "../lib/share/manifest";
import { replacedBytesNotice } from "../lib/source/encoding";
import type { ProjectFile } from "../lib/source/project";
import { configOf } from "./config";
import { nodeHost } from "./host";
import { openInputs } from "./inputs";
import type { ReadingOptions } from "./options";
import { projectOf, projectPaths } from "./project";
import { reproductionInputs } from "./reproduction-inputs";
import type { Status } from "./status";

/** More threads cost memory and gain little: one thread still merges what they find. */
const MOST_WORKERS = 8;

interface Extras {
  teaching?: readonly ProjectFile[];
  /** The files of a bundle's reproduction follow the inputs. */
  withReproductions?: boolean;
}

/** Opens the inputs, and stops the workers however `use` ends. */
export async function withSession(
  paths: readonly string[],
  options: ReadingOptions & { unredacted?: boolean },
  status: Status,
  use: (session: Session) => Promise<void>,
  { teaching = [], withReproductions = false }: Extras = {},
): Promise<void> {
  const { settings, packs } = await configOf(options);
  const project = [...(await projectOf(options)), ...teaching];
  const host = nodeHost(options.workers ?? Math.min(availableParallelism(), MOST_WORKERS));
  const files = await openInputs(paths, host, status);
  if (withReproductions) files.push(...(await reproductionInputs(files, host)));
  const session = await Session.open(host, files, {
    settings,
    packs,
    project,
    unredacted: options.unredacted,
    onProgress(progress) {
      status.progress(progress);
    },
    onManifest: readManifest,
  });
  try {
    openedBundles(session);
    for (const { name, reason } of session.skipped) {
      const [cause] = reason.split(/(?<=\.) /);
      status.note(`skipped ${session.redaction?.redactName(name) ?? name} in the archive. ${cause}`);
    }
    for (const { name, firstInvalidLine } of session.inputs) {
      if (firstInvalidLine)
        status.note(replacedBytesNotice(session.redaction?.redactName(name) ?? name, firstInvalidLine));
    }
    await use(session);
  } finally {
    session.close();
  }
}

/** Every file that the command reads, and so must not write. */
export function filesRead(
  paths: readonly string[],
  { config = [], learnFrom = [] }: ReadingOptions,
): readonly string[] {
  return [...paths, ...config, ...learnFrom.flatMap(projectPaths)];
}
