import { agree, type Draft } from "./draft";
import { isSignIn } from "./operation";
import { samePath } from "./url";

// Home-made clients may print a request when they build it, sign in, and print it again when they send it.

/** How many messages may lie between the two prints. */
const REACH = 8;

function isPrintedAgain(drafts: readonly Draft[], index: number): boolean {
  const first = drafts[index];
  let open = 0;
  let signIns = 0;
  let others = 0;
  for (const next of drafts.slice(index + 1, index + 1 + REACH)) {
    if (!agree(first.origin.rpcId, next.origin.rpcId)) continue;
    if (next.side === "response") {
      if (--open < 0) return false;
    } else if (next.method === first.method && agree(first.id, next.id) && samePath(first.url ?? "", next.url ?? "")) {
      return next.wording !== undefined && (next.wording !== first.wording || (signIns > 0 && others === 0));
    } else {
      open++;
      if (isSignIn(next.url ?? "")) signIns++;
      else others++;
    }
  }
  return false;
}

/** Without the earlier print of each request that was sent only once. A request is dropped only if an answer is short. */
export function withoutReprints(drafts: Draft[]): Draft[] {
  let surplus = 0;
  for (const { side, failed, complaint } of drafts) surplus += failed || complaint ? 0 : side === "request" ? 1 : -1;
  if (surplus <= 0) return drafts;
  return drafts.filter((draft, index) => {
    const mayBeReprinted = surplus > 0 && draft.side === "request" && draft.wording !== undefined && !draft.failed;
    if (!mayBeReprinted || !isPrintedAgain(drafts, index)) return true;
    surplus--;
    return false;
  });
}
