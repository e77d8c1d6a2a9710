import { Scissors } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { ExportRequest } from "../../lib/share/request";
import { useLog } from "../store/log";
import { select, useRoute } from "../store/route";
import { useSettings } from "../store/settings";
import { Split } from "../ui/layout/split";
import { Empty, Loading } from "../ui/loading/states";
import { useDebounced } from "../ui/loading/use-debounced";
import { useQuery } from "../ui/loading/use-query";
import { requestOf, settle, useDraft } from "./draft";
import { Options } from "./options";
import { Result } from "./result";

/** The file is made again once typing has paused for this long. */
const TYPING_PAUSE_MS = 400;

export function ShareScreen(): ReactNode {
  const planJson = useQuery("sharePlanJson", []);
  const draft = settle(useDraft(), planJson.data ?? undefined);
  const sentFinding = useRoute((route) => route.selection.finding);
  const choices = useQuery("shareChoices", draft.isSlice || sentFinding !== undefined ? [] : undefined);
  const note = useDebounced(draft.note, TYPING_PAUSE_MS);
  const isApplying = useSettings((state) => state.applying !== undefined);
  const isWaiting =
    isApplying || planJson.loading || choices.loading || sentFinding !== undefined || note !== draft.note;

  // The Triage view sends a finding here to be shared.
  useEffect(() => {
    if (sentFinding === undefined || choices.loading) return;
    const finding = choices.data?.findings[sentFinding];
    if (finding)
      useDraft.setState({ isSlice: true, chosen: { findings: finding.anchors, resources: [], providers: [] } });
    select({ finding: undefined });
  }, [sentFinding, choices.loading, choices.data]);

  return (
    <Split label="the export’s options" initial={innerWidth > 1400 ? 26 : 36} fit>
      <Options draft={draft} choices={choices} />
      {isWaiting ? <Loading>Preparing…</Loading> : <Outcome request={requestOf(draft, choices.data)} />}
    </Split>
  );
}

/** Nothing that was made for other options or an earlier redaction stays on offer. */
function Outcome({ request }: { request: ExportRequest | undefined }): ReactNode {
  const revision = useLog((log) => log.revision);
  if (request) return <Result key={JSON.stringify([request, revision])} request={request} />;
  return (
    <Empty icon={Scissors} title="Choose what the slice is about">
      It will hold only the versions, requests, errors and plan entries that bear on your choice. What is not shared
      cannot leak.
    </Empty>
  );
}
