import type { ReactNode } from "react";
import { useProgress } from "../../store/progress";
import { ProgressBar } from "./progress-bar";

/** What a screen that needs the analysis shows until that is done. */
export function Analysing({ children }: { children: string }): ReactNode {
  const progress = useProgress((state) => (state.progress?.phase === "analysing" ? state.progress : undefined));
  return (
    <>
      {children}
      <div aria-live="off" className="w-64">
        <ProgressBar label="Analysing" progress={progress} />
      </div>
    </>
  );
}
