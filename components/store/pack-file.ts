import { isPackText, MOST_PACK_BYTES, type Pack, packTitle, withPack } from "../../lib/packs/pack";
import { encodingOf } from "../../lib/source/encoding";
import { toFailure } from "../../workers/failure";
import type { Given } from "../../workers/given";
import { openLog, refuse, useLog } from "./log";
import { notify } from "./notices";
import { usePacks } from "./packs";

/** The text of what was given, if it is a pack. A file that cannot be read is reported by whatever opens it next. */
export async function packTextOf(one: Given): Promise<string | undefined> {
  if ("sample" in one) return undefined;
  const text = one instanceof Blob ? await startOf(one).catch(() => "") : one.text.slice(0, MOST_PACK_BYTES + 1);
  return isPackText(text) ? text : undefined;
}

async function startOf(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, MOST_PACK_BYTES + 1).arrayBuffer());
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** Gives whether it worked. If not, the user has been told why. */
export async function loadPack(text: string): Promise<boolean> {
  try {
    const pack = (await import("../../lib/packs/parse")).parsePack(text);
    await changePacks(withPack(usePacks.getState().packs, pack), `The pack ${packTitle(pack)} was loaded.`);
    return true;
  } catch (error) {
    refuse(toFailure(error));
    return false;
  }
}

export function removePack(pack: Pack): Promise<void> {
  const others = usePacks.getState().packs.filter(({ name }) => name !== pack.name);
  return changePacks(others, `The pack ${packTitle(pack)} was removed.`);
}

/** A pack changes what the policy finds, so an open log is read again. If that is cancelled, so is the change. */
async function changePacks(packs: readonly Pack[], done: string): Promise<void> {
  const before = usePacks.getState();
  const { opened, opening, given, serial } = useLog.getState();
  usePacks.setState({ packs });
  if (opened || opening) await openLog([...(opening ?? given)]);
  else useLog.setState({ failure: undefined });
  const now = useLog.getState();
  if (now.opened && now.serial === serial && !now.opening) usePacks.setState(before);
  else notify(done);
}
