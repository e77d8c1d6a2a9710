import { Download, FileCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ExportRequest } from "../../lib/share/request";
import { counted, formatBytes, formatCount } from "../../lib/text/format";
import type { ShareFile, SharePreview } from "../../workers/share-api";
import { useLog } from "../store/log";
import { Button } from "../ui/controls/button";
import { CopyButton } from "../ui/controls/copy-button";
import { saveFile } from "../ui/controls/files";
import { Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { useShortcuts } from "../ui/shortcuts";
import { BuildStatus } from "./build-status";
import { NoteAsItLeaves } from "./note";
import { Preview } from "./preview";
import { ReproVerdict } from "./repro";
import { type Build, useBuild } from "./use-build";

/** The whole of a larger log is written only when asked for, since that takes time and storage. */
const UNASKED_BYTES = 50_000_000;
const COPYABLE_BYTES = 1_000_000;

/** Give it a new key whenever the request or the redaction changes. */
export function Result(props: { request: ExportRequest }): ReactNode {
  const [request] = useState(props.request);
  const logBytes = useLog((log) => log.opened?.inputs.reduce((sum, input) => sum + input.bytes, 0) ?? 0);
  const build = useBuild(
    request,
    logBytes <= UNASKED_BYTES || request.selection !== undefined || request.format === "markdown",
  );
  const preview = useQuery("sharePreview", [request]);
  const file = build.state.stage === "ready" ? build.state.file : undefined;
  useShortcuts("Share", [
    { keys: ["d"], description: "Download", run: () => file && saveFile(file.blob, file.fileName) },
  ]);
  return (
    <Loaded query={preview} loading="Preparing…">
      {(data) => (
        <>
          <div className="flex shrink-0 flex-col gap-2 border-b p-4">
            <div className="flex flex-wrap items-center gap-2">
              <div className="min-w-0 flex-1 basis-48">
                <h2 className="wrap-anywhere font-semibold text-base">{data.fileName}</h2>
                <p className="text-muted tabular-nums">{sizeOf(data, file)}</p>
              </div>
              <Actions build={build} isText={request.format === "markdown" || request.format === "log"} />
            </div>
            <BuildStatus build={build} request={request} notices={data.notices} />
            {request.note && <NoteAsItLeaves note={request.note} />}
            {data.repro && <ReproVerdict facts={data.repro} />}
          </div>
          <Preview request={request} files={data.files} />
        </>
      )}
    </Loaded>
  );
}

function sizeOf({ files, slice }: SharePreview, file: ShareFile | undefined): string {
  const lines = slice
    ? `${formatCount(slice.kept)} of the log’s ${counted(slice.total, "line")}`
    : counted(
        files.reduce((sum, one) => sum + one.lines, 0),
        "line",
      );
  return file ? `${formatBytes(file.blob.size)} · ${lines}` : lines;
}

function Actions({ build: { state, start }, isText }: { build: Build; isText: boolean }): ReactNode {
  const file = state.stage === "ready" ? state.file : undefined;
  if (state.stage === "idle") {
    return (
      <Button variant="primary" size="lg" icon={FileCheck} onClick={start}>
        Write and check the file
      </Button>
    );
  }
  return (
    <div className="flex gap-2">
      {file && isText && file.blob.size <= COPYABLE_BYTES && <CopyButton size="lg" text={() => file.blob.text()} />}
      <Button
        variant="primary"
        size="lg"
        icon={Download}
        disabled={!file}
        onClick={() => file && saveFile(file.blob, file.fileName)}
      >
        Download
      </Button>
    </div>
  );
}
