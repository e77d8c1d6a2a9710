import { keptCredentialKinds, layered, lostMapNotice, type Settings, withKind } from "../../lib/redact/settings";
import { counted, joined } from "../../lib/text/format";
import { saveFile } from "../ui/controls/files";
import { apply, inTurn, undo } from "./decide";
import { ask } from "./engine";
import { useLog } from "./log";
import { type Notice, notify } from "./notices";
import { offerToKeep, useSettings } from "./settings";

/** Gives whether all was saved. If not, the user has been told what is missing. */
export async function saveSettings(withPlaceholders: boolean): Promise<boolean> {
  let missing: string[] = [];
  const isSaved = await inTurn(async () => {
    const { text, leftOut } = await ask("saveSettings", withPlaceholders);
    saveFile(new Blob([text], { type: "application/json" }), "tfsift-settings.private.json");
    useSettings.setState(({ settings }) => ({ saved: settings }));
    missing = [
      ...(leftOut.decisions > 0 ? [counted(leftOut.decisions, "decision")] : []),
      ...(leftOut.placeholders > 0 ? [`${counted(leftOut.placeholders, "value")} of the map`] : []),
    ];
    if (missing.length === 0) notify("Saved. Keep that file private: it can hold the values that were removed.");
    else
      notify(`Saved without ${joined(missing)}: what holds or keeps a credential is never saved.`, { tone: "danger" });
  });
  return isSaved && missing.length === 0;
}

/** Lays these files over the present settings. Gives what to tell the user, or nothing if that failed. */
export async function loadSettings(texts: readonly string[]): Promise<Notice | undefined> {
  let notice: Notice | undefined;
  await inTurn(async () => {
    const { settings, past, saved } = useSettings.getState();
    const wanted = texts.reduce(layered, settings);
    const confirmed = keptCredentialKinds(settings);
    const unconfirmed = keptCredentialKinds(wanted).filter((kind) => !confirmed.includes(kind));
    const safe = (it: Settings): Settings => unconfirmed.reduce((sum, kind) => withKind(sum, kind, true), it);
    const { opened, opening } = useLog.getState();
    if (opened) await apply(safe(wanted), [...past, settings]);
    else useSettings.setState({ settings: safe(wanted) });
    useSettings.setState({ saved: safe(texts.reduce(layered, saved)) });
    offerToKeep(unconfirmed);
    const lost = lostMapNotice(settings, wanted);
    notice = {
      text: `The settings were loaded. ${lost ?? ""}`.trim(),
      tone: lost ? "danger" : undefined,
      action: opened && !opening ? { label: "Undo", run: undo } : undefined,
    };
  });
  return notice;
}
