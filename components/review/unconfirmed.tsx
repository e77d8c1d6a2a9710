import type { ReactNode } from "react";
import type { RedactionSummary } from "../../lib/redact/review/types";
import { withKind } from "../../lib/redact/settings";
import { joined } from "../../lib/text/format";
import { decide } from "../store/decide";
import { showDialog } from "../store/dialogs";
import { useSettings } from "../store/settings";
import { Button } from "../ui/controls/button";
import { Callout } from "../ui/layout/panel";

/** Asks about the kinds of credential that the settings would keep, and that this log holds. */
export function Unconfirmed({ summary }: { summary: RedactionSummary }): ReactNode {
  const unconfirmed = useSettings((state) => state.unconfirmed);
  const kinds = summary.kinds.filter(({ kind, enabled, found }) => unconfirmed.includes(kind) && enabled && found > 0);
  if (kinds.length === 0) return null;
  const labels = joined(kinds.map(({ label }) => label.toLowerCase()));
  const dismiss = (): void => useSettings.setState({ unconfirmed: [] });

  function keep(): void {
    dismiss();
    decide(
      (settings) => kinds.reduce((sum, { kind }) => withKind(sum, kind, false), settings),
      `The ${labels} now stay in the log.`,
    );
  }

  const actions = (
    <>
      <Button size="sm" onClick={dismiss}>
        Keep them removed
      </Button>
      <Button size="sm" onClick={() => showDialog({ name: "keep-credential", keep })}>
        Leave them in this log
      </Button>
    </>
  );
  return (
    <Callout role="status" tone="warning" className="mt-3" actions={actions}>
      Your settings leave {labels} in. That needs confirming for each log, so here they are removed.
    </Callout>
  );
}
