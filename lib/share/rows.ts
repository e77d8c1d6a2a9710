// A report holds only positions. What stands there is read again when it is needed.

import type { ExchangeRow } from "../engine/exchange-rows";
import type { ChangeRow, Report } from "../engine/report";
import type { Session } from "../engine/session";
import type { Crash, Picture } from "../model/run/picture";
import { comparePlaces } from "../model/run/places";
import type { HttpMessage } from "../parse/http/exchange";
import { readMessage } from "../parse/http/reread";
import type { ResourceChange } from "../parse/plan/plan";
import type { RedactedSource } from "../source/source";

export interface Messages {
  request: HttpMessage;
  response: HttpMessage | undefined;
}

export function messagesOf({ request, response, dialect }: ExchangeRow, sources: readonly RedactedSource[]): Messages {
  return {
    request: readMessage(sources[request.place.input], request.place, "request", dialect),
    response: response && readMessage(sources[response.place.input], response.place, "response", dialect),
  };
}

export const BODY_REMARKS = {
  whole: undefined,
  cut: "The log cuts this body short.",
  damaged: "This body is damaged: the log lost or changed some of it, or it was sent malformed.",
  shortened: "The provider shortened long strings and lists in this body.",
  masked: "The provider masked this body.",
  unlogged: "The log does not show this body.",
} as const;

export async function changeAt(
  session: Pick<Session, "analysisAt">,
  { address, place }: ChangeRow,
): Promise<{ picture: Picture; change: ResourceChange } | undefined> {
  const { picture } = await session.analysisAt(place);
  const changes = picture.plans.flatMap((plan) => plan.changes);
  const change = changes.find((it) => it.address === address && comparePlaces(it.place, place) === 0);
  return change && { picture, change };
}

/** A crash that several runs had comes once. */
export async function crashesOf(session: Pick<Session, "analysisAt">, { runs }: Report): Promise<Crash[]> {
  const crashes = new Map<string, Crash>();
  for (const { place, outcome } of runs) {
    if (outcome !== "crashed") continue;
    for (const crash of (await session.analysisAt(place)).picture.crashes) crashes.set(crash.reason, crash);
  }
  return [...crashes.values()];
}
