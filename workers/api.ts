import { Problem } from "../lib/base/errors";
import type { Host, Progress } from "../lib/engine/host";
import { Session } from "../lib/engine/session";
import type { Pack } from "../lib/packs/pack";
import type { Profile, Settings } from "../lib/redact/settings";
import { type Manifest, openedBundles, readManifest } from "../lib/share/manifest";
import { redactionOf } from "../lib/share/material";
import { adoptProfile } from "../lib/share/received";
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
  ): Promise<OpenedLog>;
  /** Gives how many more values are removed than before. */
  update(settings: Settings): Promise<number>;
  totals(): Promise<{ findings: number; exchanges: number }>;
  /** The rules that report under the standard profile, but not under the present one. */
  lostFindings(): Promise<string[]>;
}

export type WorkerApi = SessionApi & ReviewApi & CompareApi & ShareApi & ReturnType<typeof analysisApi>;

export function workerApi(createHost: () => Host<BlobHandle>): WorkerApi {
  let session: Session | undefined;
  let checkFiles: () => void;
  let readStandard: () => Promise<Set<string>>;
  let standardRules: Promise<Set<string>> | undefined;

  function getSession(): Session {
    if (!session) throw new Problem("bad-request", "No log is open.");
    return session;
  }

  return {
    ...analysisApi(getSession),
    ...compareApi(getSession),
    ...reviewApi(getSession),
    ...shareApi(getSession, () => checkFiles()),
    async open(given, settings, onProgress, packs) {
      const host = createHost();
      const files = given.flatMap((one) => inputFiles(host, one));

      session = await Session.open(host, files, {
        settings,
        packs,
        onProgress: throttled(onProgress),
        onManifest: readManifest,
      });
      checkFiles = () => {
        for (const { handle } of files) host.open(handle).read(0, 1);
      };
      readStandard = async () => {
        const other = await Session.open(host, files, { settings: { ...settings, profile: "standard" }, packs });
        return firedRules(other).finally(() => other.close());
      };
      return describe(session);
    },
    async update(settings) {
      const removed = (): number => redactionOf(getSession()).summary().removed;
      const before = removed();
      await getSession().update(settings);
      return removed() - before;
    },
    async totals() {
      await giveWay();
      const { findings, exchanges } = await getSession().analyse();
      return { findings: findings.length, exchanges: exchanges.length };
    },
    async lostFindings() {
      const now = await firedRules(getSession());
      standardRules ??= readStandard();
      return [...(await standardRules)].filter((rule) => !now.has(rule));
    },
  };
}

async function describe(session: Session): Promise<OpenedLog> {
  const redaction = redactionOf(session);
  const bundles = openedBundles(session);
  const isReceived = await adoptProfile(session);
  return {
    inputs: session.inputs,
    skipped: session.skipped,
    bundles,
    profile: redaction.settings.profile,
    startsOn: isReceived || redaction.summary().removed === 0 ? "triage" : "review",
  };
}

async function firedRules(session: Session): Promise<Set<string>> {
  return new Set((await session.analyse()).findings.map((finding) => finding.rule));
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
