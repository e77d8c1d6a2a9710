import { groupBy } from "../../base/group";
import type { Body, Exchange } from "../../parse/http/exchange";

/** How many of one provider's bodies the log does not show whole, in one way. */
export interface BodyGap {
  provider: string | undefined;
  state: Exclude<Body["state"], "whole">;
  count: number;
}

export function bodyGapsOf(exchanges: readonly Exchange[]): BodyGap[] {
  const gaps: BodyGap[] = [];
  for (const exchange of exchanges) {
    for (const { state } of expectedBodies(exchange)) {
      if (state !== "whole") gaps.push({ provider: exchange.provider, state, count: 1 });
    }
  }
  return addUpGaps(gaps);
}

export function addUpGaps(gaps: readonly BodyGap[]): BodyGap[] {
  const groups = groupBy(gaps, ({ provider, state }) => `${provider} ${state}`);
  return Array.from(groups.values(), (alike) => ({ ...alike[0], count: alike.reduce((sum, it) => sum + it.count, 0) }));
}

/** A logger that is silent on the body of a GET, or of the answer 204, leaves nothing out. */
function expectedBodies({ method, status, request, response, pasted }: Exchange): Body[] {
  if (pasted) return [];
  const bodies = method.startsWith("P") ? [request.body] : [];
  if (response && method !== "HEAD" && status !== 204 && status !== 304) bodies.push(response.body);
  return bodies;
}
