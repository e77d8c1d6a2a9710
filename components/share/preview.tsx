import { type ReactNode, useCallback, useState } from "react";
import type { ExportRequest } from "../../lib/share/request";
import { counted } from "../../lib/text/format";
import { toFailure } from "../../workers/failure";
import type { SharePreview } from "../../workers/share-api";
import { ask } from "../store/engine";
import { Select } from "../ui/controls/fields";
import { Heading, Toolbar } from "../ui/layout/panel";
import { useRowWindow } from "../ui/lists/use-row-window";
import { VirtualList } from "../ui/lists/virtual-list";
import { Empty, ErrorState } from "../ui/loading/states";
import { LogText } from "../ui/text/log-text";

const LINE_HEIGHT = 20;

export function Preview({ request, files }: { request: ExportRequest; files: SharePreview["files"] }): ReactNode {
  const [file, setFile] = useState(0);
  const options = files.map(({ name }, index) => ({ value: `${index}`, label: name }));
  return (
    <>
      <Toolbar className="px-4">
        <Heading level={3}>Exactly what will leave this machine</Heading>
        {files.length > 1 && (
          <span className="ml-auto text-muted text-xs">
            File {file + 1} of {files.length}
          </span>
        )}
        {files.length > 1 && (
          <Select
            label="File to preview"
            value={`${file}`}
            options={options}
            onChange={(value) => setFile(Number(value))}
            className="max-w-64"
          />
        )}
      </Toolbar>
      {files[file]?.lines ? (
        <Lines key={file} request={request} file={file} count={files[file].lines} />
      ) : (
        <Empty title="This file has no lines" />
      )}
    </>
  );
}

function Lines({ request, file, count }: { request: ExportRequest; file: number; count: number }): ReactNode {
  const fetchRows = useCallback(
    (from: number, to: number) => ask("shareLines", request, file, from, to),
    [request, file],
  );
  const { rowAt, onRangeChange, error } = useRowWindow(fetchRows);
  if (error) return <ErrorState error={toFailure(error)} />;
  return (
    <VirtualList
      wide
      role="list"
      label="Preview"
      className="min-h-64 flex-1 basis-0 font-mono text-xs"
      count={count}
      rowHeight={LINE_HEIGHT}
      onRangeChange={onRangeChange}
      rowProps={() => ({ className: "flex gap-3 whitespace-pre px-4" })}
      renderRow={(index) => {
        const { text = "", cut = 0 } = rowAt(index) ?? {};
        return (
          <>
            <span style={{ width: `${String(count).length}ch` }} className="shrink-0 select-none text-right text-muted">
              {index + 1}
            </span>
            <LogText text={text} />
            {cut > 0 && (
              <span className="select-none font-sans text-muted">
                and {counted(cut, "more character")}, which the file holds too
              </span>
            )}
          </>
        );
      }}
    />
  );
}
