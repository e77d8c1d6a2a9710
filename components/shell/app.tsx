"use client";

import { FileDown } from "lucide-react";
import { type ComponentType, lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import { OpenScreen } from "../open/open-screen";
import { OpeningScreen } from "../open/opening-screen";
import { showDialog } from "../store/dialogs";
import { warmUp } from "../store/engine";
import { useLog } from "../store/log";
import { followFragment, resetRoute } from "../store/route";
import { hasUnsavedDecisions, useSettings } from "../store/settings";
import { Loading } from "../ui/loading/states";
import { runShortcut, useShortcuts } from "../ui/shortcuts";
import { Boundary } from "./boundary";
import { Dialogs } from "./dialogs";
import { Header } from "./header";
import { chooseLog, useIntake } from "./intake";
import { NoticeBar } from "./notice-bar";

const loadWorkspace = async (): Promise<{ default: ComponentType }> => ({
  default: (await import("./workspace")).Workspace,
});
const LazyWorkspace = lazy(loadWorkspace);

export function App(): ReactNode {
  const { opening, opened, serial } = useLog();
  const dragging = useIntake();
  const [isReady, setIsReady] = useState(false);
  useEffect(() => {
    setIsReady(true);
    return start();
  }, []);
  const Workspace = useWorkspace(opening !== undefined);
  useShortcuts("Anywhere", [
    { keys: ["?"], description: "List the shortcuts", run: () => showDialog({ name: "shortcuts" }) },
    { keys: ["o"], description: "Open or add files", run: chooseLog },
    { keys: ["Escape"], description: "Leave a text field" },
  ]);

  return (
    // Until the scripts have run, the page looks whole but takes no file. Tests and benchmarks wait for this mark.
    <div data-ready={isReady || undefined} className="flex h-dvh flex-col">
      <Header />
      <main className="relative flex min-h-0 flex-1 flex-col overflow-auto">
        <Boundary key={serial}>
          <Suspense fallback={<Loading />}>
            {opening ? <OpeningScreen given={opening} /> : opened ? <Workspace /> : <OpenScreen />}
          </Suspense>
        </Boundary>
      </main>
      <NoticeBar />
      <Dialogs />
      {dragging && <DropHint />}
    </div>
  );
}

/**
 * The screens load while the log is read, and then take the place of their lazy stand-in, which React would hold back
 * for 300 ms. If they fail to load, the stand-in says so.
 */
function useWorkspace(isWanted: boolean): ComponentType {
  const [loaded, setLoaded] = useState<{ default: ComponentType }>({ default: LazyWorkspace });
  useEffect(() => {
    if (isWanted) loadWorkspace().then(setLoaded, () => undefined);
  }, [isWanted]);
  return loaded.default;
}

function start(): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  addEventListener("keydown", runShortcut, options);
  addEventListener("popstate", followFragment, options);
  addEventListener("beforeunload", askBeforeLeaving, options);
  resetRoute();
  warmUp();
  // Refused on a host without TLS, and in some private windows. The app then works, but not offline.
  navigator.serviceWorker?.register(`${process.env.TFSIFT_ROOT}service-worker.js`).catch(() => undefined);
  return () => listening.abort();
}

function askBeforeLeaving(event: BeforeUnloadEvent): void {
  if (hasUnsavedDecisions(useSettings.getState())) event.preventDefault();
}

function DropHint(): ReactNode {
  return (
    <div className="pointer-events-none fixed inset-0 z-50 flex bg-surface/85 p-4">
      <div className="flex flex-1 flex-col items-center justify-center gap-2 rounded-2xl border-2 border-accent border-dashed bg-accent-soft/80 text-accent">
        <FileDown aria-hidden className="size-8" strokeWidth={1.5} />
        <p className="font-semibold text-base">Drop to read it here. Nothing is uploaded.</p>
      </div>
    </div>
  );
}
