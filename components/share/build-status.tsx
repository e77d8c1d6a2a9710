import type { ReactNode } from "react";
import { KIND_INFO, KINDS } from "../../lib/redact/kinds";
import type { Settings } from "../../lib/redact/settings";
import { decided, removesKind } from "../../lib/redact/settings";
import { COMPRESSED, type ExportRequest } from "../../lib/share/request";
import { hasChoices } from "../../lib/share/slice/choices";
import { counted } from "../../lib/text/format";
import { mayPass } from "../../workers/failure";
import { useProgress } from "../store/progress";
import { navigate } from "../store/route";
import { useSettings } from "../store/settings";
import { Button, LinkButton } from "../ui/controls/button";
import { Callout } from "../ui/layout/panel";
import { ProgressBar } from "../ui/loading/progress-bar";
import { useQuery } from "../ui/loading/use-query";
import { useDraft } from "./draft";
import type { Build } from "./use-build";

interface StageProps {
  build: Build;
  request: ExportRequest;
}

export function BuildStatus({ build, request, notices }: StageProps & { notices: string[] }): ReactNode {
  const staying = whatStays(useSettings((state) => state.settings));
  return (
    <div aria-live="polite" className="flex flex-col gap-2">
      <Stage build={build} request={request} />
      {staying.length > 0 && (
        <Callout tone="warning">By your settings, this still holds: {staying.join(", ")}.</Callout>
      )}
      {notices.map((notice) => (
        <Callout key={notice}>{notice}</Callout>
      ))}
    </div>
  );
}

function Stage({ build: { state, start, cancel }, request }: StageProps): ReactNode {
  switch (state.stage) {
    case "idle":
      return (
        <Callout>The file is written and checked in full before it is offered, and then its size is known.</Callout>
      );
    case "building":
      return <Building onCancel={cancel} />;
    case "failed": {
      const { code } = state.failure;
      const isLeak = code === "leak";
      return (
        <Callout
          role="alert"
          tone="danger"
          title={isLeak ? "The final check stopped this export" : "The file could not be made"}
          actions={
            <>
              {isLeak && <Button onClick={() => navigate("review")}>Go to Review</Button>}
              {mayPass(state.failure) && <Button onClick={start}>Try again</Button>}
              {(code === "no-space" || code === "too-large") && <SmallerFiles request={request} />}
            </>
          }
        >
          {state.failure.message}
        </Callout>
      );
    }
    case "ready":
      return (
        <>
          <Callout tone="success" title="The final check passed">
            {state.file.verdict}{" "}
            <LinkButton onClick={() => navigate("review", { tab: 1 })}>Read what is left</LinkButton>
          </Callout>
          {state.file.oversize && (
            <Callout tone="warning" actions={<SmallerFiles request={request} />}>
              {state.file.oversize}
            </Callout>
          )}
        </>
      );
  }
}

/** Only the ways that would make this file smaller. */
function SmallerFiles({ request: { format, selection } }: { request: ExportRequest }): ReactNode {
  const isSlice = selection !== undefined;
  const compressed = COMPRESSED[format];
  const { data: choices } = useQuery("shareChoices", isSlice ? undefined : []);
  const canSlice = !isSlice && format !== "markdown" && choices && hasChoices(choices);
  return (
    <>
      {compressed && <Button onClick={() => useDraft.setState({ format: compressed })}>Compress it</Button>}
      {canSlice && <Button onClick={() => useDraft.setState({ isSlice: true })}>Share a slice instead</Button>}
    </>
  );
}

function Building({ onCancel }: { onCancel(): void }): ReactNode {
  const progress = useProgress((state) => (state.progress?.phase === "exporting" ? state.progress : undefined));
  return (
    <div data-loading className="flex items-center gap-4 rounded-lg border bg-sunken px-3 py-2">
      <div className="flex-1">
        <p className="mb-1 font-semibold">Writing the file and running the final check…</p>
        <div aria-live="off">
          <ProgressBar label="Writing the file" progress={progress} />
        </div>
      </div>
      <Button onClick={onCancel}>Cancel</Button>
    </div>
  );
}

/** What the standard profile would have removed. */
function whatStays(settings: Settings): string[] {
  const off = KINDS.filter((kind) => kind !== "name" && !removesKind(settings, kind));
  const kept = decided(settings, "keep-credential").length;
  return [
    ...(kept > 0 ? [`${counted(kept, "credential")} that you kept`] : []),
    ...off.map((kind) => KIND_INFO[kind].label.replace(/^./, (first) => first.toLowerCase())),
  ];
}
