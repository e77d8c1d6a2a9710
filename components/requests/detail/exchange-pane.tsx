import { X } from "lucide-react";
import { type ReactNode, useDeferredValue } from "react";
import type { ExchangeDetail } from "../../../lib/views/requests/exchange-detail";
import { ask } from "../../store/engine";
import { select, useRoute } from "../../store/route";
import { IconButton } from "../../ui/controls/button";
import { copyText } from "../../ui/controls/clipboard";
import { CopyButton } from "../../ui/controls/copy-button";
import { Tabs } from "../../ui/controls/tabs";
import { showOnPhone } from "../../ui/layout/phone";
import { Empty, Loaded } from "../../ui/loading/states";
import { useQuery } from "../../ui/loading/use-query";
import { useShortcuts } from "../../ui/shortcuts";
import { openInLog } from "../../ui/text/line-link";
import { Method, Status, Target } from "../call-parts";
import { DETAIL_TABS } from "../request-state";
import { BodyDifferencePane } from "./body-difference-pane";
import { BodyPane } from "./body-pane";
import { HeadersPane } from "./headers-pane";

const TABS = [
  { value: "headers", label: "Headers" },
  { value: "request", label: "Request body" },
  { value: "response", label: "Response body" },
  { value: "compare", label: "Compare" },
] as const;

export function ExchangePane({ exchange, total }: { exchange: number; total: number }): ReactNode {
  const query = useQuery("exchangeDetail", [exchange]);
  // The table's rows are drawn first.
  const data = useDeferredValue(query.data);
  return (
    <section ref={showOnPhone} aria-label="The chosen request" className="flex min-h-0 flex-1 flex-col">
      <Loaded query={{ ...query, data }}>{(detail) => <Detail detail={detail} total={total} />}</Loaded>
    </section>
  );
}

function Detail({ detail, total }: { detail: ExchangeDetail; total: number }): ReactNode {
  const { index } = detail;
  const position = useRoute(({ selection }) => (selection.tab ?? 0) % DETAIL_TABS.length);
  const tab = DETAIL_TABS[position];
  const curl = (): Promise<string> => ask("copyCurl", index);
  const turn = (by: number): void => select({ tab: (position + by + DETAIL_TABS.length) % DETAIL_TABS.length });
  const shown = (tab === "response" && detail.response) || detail.request;
  useShortcuts("The chosen request", [
    { keys: ["]"], description: "Next tab", run: () => turn(1) },
    { keys: ["["], description: "Previous tab", run: () => turn(-1) },
    { keys: ["c"], description: "Copy as cURL", run: () => copyText(curl) },
    { keys: ["l"], description: "Open its lines in the log", run: () => openInLog(shown.place) },
  ]);

  return (
    <>
      <div className="flex shrink-0 items-center gap-2 border-b py-1 pr-1.5 pl-3">
        <h3 data-brief className="flex min-w-0 flex-1 items-center gap-2 text-xs">
          <span className="shrink-0 text-muted tabular-nums">No. {index + 1}</span>
          <Method call={detail} />
          <Target call={detail} />
          <Status call={detail} />
        </h3>
        <CopyButton size="sm" text={curl}>
          Copy as cURL
        </CopyButton>
        <IconButton icon={X} label="Close the request" size="sm" onClick={() => select({ exchange: undefined })} />
      </div>
      <Tabs
        label="Parts of the request"
        value={tab}
        tabs={TABS}
        onChange={(to) => select({ tab: DETAIL_TABS.indexOf(to) })}
      >
        {tab === "headers" && <HeadersPane detail={detail} />}
        {tab === "compare" && <BodyDifferencePane key={index} suggested={detail.comparison} total={total} />}
        {tab === "request" && <BodyPane key={index} of={{ exchange: index, side: tab }} message={detail.request} />}
        {tab === "response" &&
          (detail.response ? (
            <BodyPane key={index} of={{ exchange: index, side: tab }} message={detail.response} />
          ) : (
            <Empty title="No answer">The log holds no response to this request.</Empty>
          ))}
      </Tabs>
    </>
  );
}
