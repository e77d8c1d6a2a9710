import { Session } from "../engine/session";
import type { Pack } from "../packs/pack";
import { DEFAULT_SETTINGS, type Profile, type Settings } from "../redact/settings";
import type { ProjectFile } from "../source/project";
import { memoryHost } from "./memory-host";

export interface OpenOptions {
  profile?: Profile;
  settings?: Settings;
  packs?: readonly Pack[];
  project?: readonly ProjectFile[];
  unredacted?: boolean;
  names?: readonly string[];
  blockBytes?: number;
  segmentBytes?: number;
  partBytes?: number;
}

export function openTexts(inputs: readonly (string | Uint8Array)[], options: OpenOptions = {}): Promise<Session> {
  const {
    settings = DEFAULT_SETTINGS,
    profile = settings.profile,
    packs,
    project,
    unredacted,
    names,
    ...sizes
  } = options;
  const files = inputs.map((input, index) => ({
    name: names?.[index] ?? `input-${index + 1}.log`,
    handle: typeof input === "string" ? new TextEncoder().encode(input) : input,
  }));
  return Session.open(memoryHost, files, { settings: { ...settings, profile }, packs, project, unredacted, sizes });
}
