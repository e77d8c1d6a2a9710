import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Problem } from "../lib/base/errors";
import { Session } from "../lib/engine/session";
import { DEFAULT_SETTINGS, parseSettings, type Settings } from "../lib/redact/settings";
import { openedBundles, readManifest } from "../lib/share/manifest";
import { encodingOf, replacedBytesNotice } from "../lib/source/encoding";
import { spareMemoryFor } from "./engine-flags";
import { nodeHost } from "./host";
import { openInputs } from "./inputs";
import type { ReadingOptions } from "./options";
import type { Status } from "./status";
import { attempt } from "./system";

/** More threads cost memory and gain little: one thread still merges what they find. */
const MOST_WORKERS = 8;

/** Opens the inputs, and stops the workers however `use` ends. */
export async function withSession(
  paths: readonly string[],
  options: ReadingOptions & { unredacted?: boolean },
  status: Status,
  use: (session: Session) => Promise<void>,
): Promise<void> {
  const settings = settingsOf(options);
  const host = nodeHost(options.workers ?? Math.min(availableParallelism(), MOST_WORKERS));
  const files = await openInputs(paths, host, status);
  const session = await Session.open(host, files, {
    settings,
    unredacted: options.unredacted,
    onProgress(progress) {
      spareMemoryFor(progress.total);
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
export function filesRead(paths: readonly string[], { config }: ReadingOptions): readonly string[] {
  return config === undefined ? paths : [...paths, config];
}

export function settingsOf({ config, profile }: ReadingOptions): Settings {
  const settings = config === undefined ? DEFAULT_SETTINGS : readSettings(config);
  return { ...settings, profile: profile ?? settings.profile };
}

function readSettings(path: string): Settings {
  const bytes = attempt(`Cannot read ${path}`, () => readFileSync(path));
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  try {
    return parseSettings(text);
  } catch (error) {
    throw error instanceof Problem ? new Problem(error.code, `${path}: ${error.message}`) : error;
  }
}
