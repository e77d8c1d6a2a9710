import { type Pack, packTitle, withPack } from "../../lib/packs/pack";
import { toFailure } from "../../workers/failure";
import { openLog, refuse, useLog } from "./log";
import { notify } from "./notices";
import { usePacks } from "./packs";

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
