import { useEffect, useState } from "react";
import type { ExportRequest } from "../../lib/share/request";
import { type Failure, toFailure } from "../../workers/failure";
import type { ShareFile } from "../../workers/share-api";
import { ask } from "../store/engine";
import { useProgress } from "../store/progress";

export interface Build {
  state: { stage: "idle" | "building" } | { stage: "ready"; file: ShareFile } | { stage: "failed"; failure: Failure };
  start(): void;
  cancel(): void;
}

/** Makes the whole file before offering it, so that a download is never cut short. The request must not change. */
export function useBuild(request: ExportRequest, startsAtOnce: boolean): Build {
  const [state, setState] = useState<Build["state"]>({ stage: startsAtOnce ? "building" : "idle" });
  const isBuilding = state.stage === "building";

  useEffect(() => {
    if (!isBuilding) return;
    let wanted = true;
    useProgress.setState({ progress: undefined });
    ask("shareBuild", request).then(
      (file) => wanted && setState({ stage: "ready", file }),
      (error: unknown) => wanted && setState({ stage: "failed", failure: toFailure(error) }),
    );
    return () => {
      wanted = false;
      // This fails only if the worker is gone, and then so is the work.
      ask("shareCancel").catch(() => undefined);
    };
  }, [isBuilding, request]);

  return { state, start: () => setState({ stage: "building" }), cancel: () => setState({ stage: "idle" }) };
}
