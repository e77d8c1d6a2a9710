import { Problem } from "../../lib/base/errors";
import { Session } from "../../lib/engine/session";
import type { Tool } from "../../lib/model/run/picture";
import { DEFAULT_SETTINGS } from "../../lib/redact/settings";
import type { RecordedCall } from "../../lib/repro/calls";
import type { PlanOutcome } from "../../lib/repro/changes";
import type { Project } from "../../lib/repro/project";
import { readReproduction } from "../../lib/repro/replay/bundle";
import { openedBundles, readManifest } from "../../lib/share/manifest";
import { recordedCalls } from "../../lib/share/reproduction";
import { listZip } from "../../lib/source/zip";
import { nodeHost } from "../host";
import { openInputs } from "../inputs";
import type { Status } from "../status";

export interface Bundle {
  project: Project;
  expected: PlanOutcome;
  calls: RecordedCall[];
  tool: Tool | undefined;
  /** What the reporter was told that the log lacks. */
  missing: string[];
}

/** Throws unless it has a reproduction that is safe to plan. */
export async function openBundle(path: string, status: Status): Promise<Bundle> {
  const host = nodeHost();
  const [file] = await openInputs([path], host, status);
  // Redacted once more, the traffic might no longer fit the configuration.
  const session = await Session.open(host, [file], {
    settings: DEFAULT_SETTINGS,
    unredacted: true,
    onManifest: readManifest,
  });
  const [manifest] = openedBundles(session);
  if (!manifest)
    throw new Problem("bad-request", `${path} is not a bundle. Make one with: tfsift run -- terraform plan`);
  // Opening the session has checked every file's sum.
  const reproduction = await readReproduction(await listZip(file.name, host.open(file.handle)));
  const report = await session.analyse();
  const calls = recordedCalls(report, session.sources);
  return { ...reproduction, calls, tool: report.overview.tool, missing: manifest.repro?.missing ?? [] };
}
