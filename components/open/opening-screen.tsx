import { Check, Circle } from "lucide-react";
import type { ReactNode } from "react";
import type { Progress } from "../../lib/engine/host";
import type { Given } from "../../workers/given";
import { cancelOpening } from "../store/log";
import { useProgress } from "../store/progress";
import { Button } from "../ui/controls/button";
import { cx } from "../ui/cx";
import { ProgressBar } from "../ui/loading/progress-bar";
import { Spinner } from "../ui/loading/states";
import { useShortcuts } from "../ui/shortcuts";

const STEPS: { phase: Progress["phase"]; title: string }[] = [
  { phase: "unpacking", title: "Unpacking" },
  { phase: "indexing", title: "Finding the lines" },
  { phase: "learning", title: "Finding what is private" },
];

export function OpeningScreen({ given }: { given: readonly Given[] }): ReactNode {
  const progress = useProgress((state) => state.progress);
  const current = Math.max(
    STEPS.findIndex((step) => step.phase === progress?.phase),
    0,
  );
  useShortcuts("While reading", [{ keys: ["Escape"], description: "Cancel", run: cancelOpening }]);
  return (
    <div className="flex flex-1 bg-sunken p-4">
      <div className="m-auto w-full max-w-md rounded-xl border bg-surface p-6 shadow-xs">
        <h1 className="wrap-anywhere font-semibold text-base">
          Reading {given[0].name}
          {given.length > 1 && ` and ${given.length - 1} more`}
        </h1>
        <p role="status" className="sr-only">
          Step {current + 1} of {STEPS.length}: {STEPS[current].title}
        </p>
        <ol className="my-4 flex flex-col gap-2">
          {STEPS.map(({ phase, title }, index) => (
            <li
              key={phase}
              aria-current={index === current ? "step" : undefined}
              className={cx("flex items-center gap-2", index === current ? "font-medium" : "text-muted")}
            >
              {index < current && <Check aria-hidden className="size-4 text-success" />}
              {index === current && <Spinner />}
              {index > current && <Circle aria-hidden className="size-4 p-0.5" />}
              {title}
            </li>
          ))}
        </ol>
        <ProgressBar label={STEPS[current].title} progress={progress} />
        <div className="mt-4 flex items-center justify-between gap-4">
          <p className="text-muted">Nothing is uploaded.</p>
          <Button onClick={cancelOpening}>Cancel</Button>
        </div>
      </div>
    </div>
  );
}
