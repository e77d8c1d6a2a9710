import { Problem } from "../lib/base/errors";
import type { Host, Progress } from "../lib/engine/host";
import { Session } from "../lib/engine/session";
import type { Pack } from "../lib/packs/pack";
import type { Profile, Settings } from "../lib/redact/settings";
import { type Manifest, openedBundles, readManifest } from "../lib/share/manifest";
import { redactionOf } from "../lib/share/material";
import { adoptProfile } from "../lib/share/received";
import type { ProjectFile } from "../lib/source/project";
import { analysisApi } from "./analysis-api";
import { type CompareApi, compareApi } from "./compare-api";
import { giveWay } from "./give-way";
import { type Given, inputFiles } from "./given";
import { type ReviewApi, reviewApi } from "./review-api";
import { type ShareApi, shareApi } from "./share-api";
import type { BlobHandle } from "./storage";

const PROGRESS_EVERY_MS = 100;

export interface OpenedLog {
  inputs: Session["inputs"];
  skipped: Session["skipped"];
  bundles: Manifest[];
  /** The one asked for, unless the inputs are bundles or slices, which bring their own. */
  profile: Profile;
  startsOn: "review" | "triage";
}

interface SessionApi {
  /** Called once in a worker's life. `onProgress` goes on to hear of the analysis, updates and exports. */
  open(
    given: readonly Given[],
    settings: Settings,
    onProgress: (progress: Progress) => void,
    packs?: readonly Pack[],
    project?: readonly ProjectFile[],
  ): Promise<OpenedLog>;
  update(settings: Settings): Promise<void>;
  totals(): Promise<{ findings: number; exchanges: number }>;
}

export type WorkerApi = SessionApi & ReviewApi & CompareApi & ShareApi & ReturnType<typeof analysisApi>;

export function workerApi(createHost: () => Host<BlobHandle>): WorkerApi {
  let session: Session | undefined;
  let checkFiles: () => void;

  function getSession(): Session {
    if (!session) throw new Problem("bad-request", "No log is open.");
    return session;
  }

  return {
    ...analysisApi(getSession),
    ...compareApi(getSession),
    ...reviewApi(getSession),
    ...shareApi(getSession, () => checkFiles()),
    async open(given, settings, onProgress, packs, project) {
      const host = createHost();
      const files = given.flatMap((one) => inputFiles(host, one));

      session = await Session.open(host, files, {
        settings,
        packs,
        project,
        onProgress: throttled(onProgress),
        onManifest: readManifest,
      });
      checkFiles = () => {
        for (const { handle } of files) host.open(handle).read(0, 1);
      };
      return describe(session);
    },
    update: (settings) => getSession().update(settings),
    async totals() {
      await giveWay();
      const { findings, exchanges } = await getSession().analyse();
      return { findings: findings.length, exchanges: exchanges.length };
    },
  };
}

async function describe(session: Session): Promise<OpenedLog> {
  const redaction = redactionOf(session);
  const bundles = openedBundles(session);
  const isReceived = await adoptProfile(session);
  await redaction.review.complete();
  return {
    inputs: session.inputs,
    skipped: session.skipped,
    bundles,
    profile: redaction.settings.profile,
    startsOn: isReceived || redaction.summary().removed === 0 ? "triage" : "review",
  };
}

function throttled(report: (progress: Progress) => void): (progress: Progress) => void {
  let last: { time: number; phase: Progress["phase"] } | undefined;
  return (progress) => {
    const time = performance.now();
    if (last?.phase === progress.phase && time - last.time < PROGRESS_EVERY_MS) return;
    last = { time, phase: progress.phase };
    report(progress);
  };
}
