import { ChevronsDownUp, ChevronsUpDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted } from "../../../lib/text/format";
import type { MessageRef } from "../../../lib/views/report/catalog";
import type { Folding } from "../../../lib/views/requests/bodies/body-view";
import type { MessageDetail } from "../../../lib/views/requests/exchange-detail";
import { ask } from "../../store/engine";
import { screenState } from "../../store/screen-state";
import { IconButton } from "../../ui/controls/button";
import { CopyButton } from "../../ui/controls/copy-button";
import { Segmented } from "../../ui/controls/fields";
import { Dialog } from "../../ui/layout/dialog";
import { Empty, Loaded } from "../../ui/loading/states";
import { useQuery } from "../../ui/loading/use-query";
import { LineLink } from "../../ui/text/line-link";
import { PagedText } from "../../ui/text/paged-text";
import { bodyCaveat } from "../call-parts";
import { BodyTree } from "./body-tree";

const UNFOLDED: Folding = { from: Number.MAX_SAFE_INTEGER, toggled: [] };
const FOLDED: Folding = { from: 0, toggled: [] };
const FORMAT_NAMES = {
  empty: "",
  json: "JSON",
  xml: "XML",
  form: "Form",
  html: "HTML",
  text: "Text",
  binary: "Binary",
};
const LAYOUTS = [
  { value: "tree", label: "Tree" },
  { value: "raw", label: "Raw" },
] as const;

const preference = screenState<{ layout: "tree" | "raw" }>({ layout: "tree" });

export function BodyPane({ of, message }: { of: MessageRef; message: MessageDetail }): ReactNode {
  const { body, marks, place } = message;
  const { layout } = preference.use();
  const [folding, setFolding] = useState(UNFOLDED);
  const [openNode, setOpenNode] = useState<number>();
  const shape = useQuery("bodyShape", [of, folding, marks]);
  const caveat = bodyCaveat(body);
  if (body.length === 0) {
    return (
      <Empty title={caveat ?? ""}>
        <LineLink place={place} />
      </Empty>
    );
  }

  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-x-2 gap-y-1 border-b px-3 py-1">
        {shape.data && (
          <Segmented
            label="Layout"
            value={layout}
            options={LAYOUTS}
            onChange={(to) => preference.set({ layout: to })}
          />
        )}
        {shape.data && layout === "tree" && (
          <span className="flex">
            <IconButton icon={ChevronsDownUp} label="Fold all" onClick={() => setFolding(FOLDED)} />
            <IconButton icon={ChevronsUpDown} label="Unfold all" onClick={() => setFolding(UNFOLDED)} />
          </span>
        )}
        <span className="mr-auto text-muted text-xs">
          {FORMAT_NAMES[body.format]}, {counted(body.length, "character")}
        </span>
        <LineLink place={place} />
        <CopyButton size="sm" variant="quiet" text={() => ask("copyBody", of)} />
      </div>
      {caveat && <p className="shrink-0 border-b bg-warning-soft px-3 py-1 text-xs">{caveat}</p>}
      <Loaded query={shape}>
        {(tree) =>
          tree && layout === "tree" ? (
            <BodyTree of={of} marks={marks} {...tree} folding={folding} onFold={setFolding} onOpen={setOpenNode} />
          ) : (
            <BodyText of={of} node={null} />
          )
        }
      </Loaded>
      {openNode !== undefined && (
        <Dialog title="The whole value" wide onClose={() => setOpenNode(undefined)}>
          <div className="flex max-h-[60dvh] flex-col rounded-md border">
            <BodyText of={of} node={openNode} />
          </div>
        </Dialog>
      )}
    </>
  );
}

function BodyText({ of, node }: { of: MessageRef; node: number | null }): ReactNode {
  const [page, setPage] = useState(0);
  return (
    <Loaded query={useQuery("bodyPage", [of, node, page])}>
      {(shown) => <PagedText label={node === null ? "The raw body" : "The value"} shown={shown} onPage={setPage} />}
    </Loaded>
  );
}
