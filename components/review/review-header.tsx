import { ArrowRight, ShieldAlert, ShieldCheck, TextSearch, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { RedactionSummary } from "../../lib/redact/review/types";
import { PROFILES, type Profile } from "../../lib/redact/settings";
import { counted, formatCount } from "../../lib/text/format";
import { decide, undo } from "../store/decide";
import { showDialog } from "../store/dialogs";
import { navigate } from "../store/route";
import { useSettings, useWantedSettings } from "../store/settings";
import { Button, IconButton } from "../ui/controls/button";
import { Segmented } from "../ui/controls/fields";
import { Costs } from "./costs";
import { Unconfirmed } from "./unconfirmed";

const PROFILE_USES: Record<Profile, string> = {
  credentials: "For a private ticket: only what grants access goes.",
  standard: "For a public issue: credentials, account details and your own names go.",
  strict: "For no doubt: fewer of the provider's own words stay, too.",
};

const PROFILE_OPTIONS = PROFILES.map((value) => ({ value, label: value[0].toUpperCase() + value.slice(1) }));

export function ReviewHeader({ summary }: { summary: RedactionSummary }): ReactNode {
  const { profile } = useWantedSettings();
  const staying = summary.kinds.reduce((sum, it) => sum + (it.credential ? it.found - it.removed : 0), 0);
  const canUndo = useSettings((state) => state.past.length > 0);
  return (
    <div className="shrink-0 border-b px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <div className="flex min-w-0 flex-1 basis-80 items-center gap-3">
          {staying > 0 && (
            <ShieldAlert aria-hidden className="size-9 shrink-0 rounded-lg bg-danger-soft p-2 text-danger" />
          )}
          {staying === 0 && summary.removed > 0 && (
            <ShieldCheck aria-hidden className="size-9 shrink-0 rounded-lg bg-success-soft p-2 text-success" />
          )}
          <div>
            <h2 className="font-semibold text-base">{headline(summary)}</h2>
            {staying > 0 ? (
              <p className="font-medium text-danger">You chose to leave {counted(staying, "credential")} in the log.</p>
            ) : (
              <p className="text-muted">{PROFILE_USES[profile]}</p>
            )}
          </div>
        </div>
        <div className="flex flex-wrap items-center gap-2">
          <Segmented
            label="Profile"
            value={profile}
            options={PROFILE_OPTIONS}
            onChange={(next) =>
              next !== profile && decide((settings) => ({ ...settings, profile: next }), `The profile is now ${next}.`)
            }
          />
          <IconButton icon={Undo2} label="Undo the last decision" disabled={!canUndo} onClick={undo} />
          <IconButton icon={TextSearch} label="Look up a placeholder" onClick={() => showDialog({ name: "look-up" })} />
          <Button variant="primary" onClick={() => navigate("share")}>
            Continue to Share <ArrowRight aria-hidden className="size-3.5" />
          </Button>
        </div>
      </div>
      <Unconfirmed summary={summary} />
      <Costs />
    </div>
  );
}

function headline({ kinds, removed }: RedactionSummary): string {
  const credentials = kinds.reduce((sum, kind) => sum + (kind.credential ? kind.removed : 0), 0);
  if (removed === 0) return "Nothing was removed";
  if (credentials === 0) return `${counted(removed, "private value")} removed`;
  const others = removed - credentials;
  return `${counted(credentials, "credential")}${others > 0 ? ` and ${formatCount(others)} other ${others === 1 ? "value" : "values"}` : ""} removed`;
}
