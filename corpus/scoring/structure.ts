import type { JsonExchange, JsonReport } from "../../lib/share/json";
import type { Place } from "../../lib/source/source";
import type { TrueExchange, Versioned } from "../cases";
import type { Trial } from "./trial";

export function scoreStructure(trial: Trial, report: JsonReport | undefined): void {
  const { tool, providers = [], exchanges } = trial.truth;
  if (tool) trial.count("versions", isSame(tool, report?.tool), JSON.stringify(tool));
  for (const provider of providers) {
    const found = report?.providers.some((reported) => isSame(provider, reported)) ?? false;
    trial.count("versions", found, JSON.stringify(provider));
  }
  if (exchanges) {
    scoreExchanges(trial, exchanges, report?.exchanges ?? []);
    scoreAttribution(trial, exchanges, report?.exchanges ?? []);
  }
  scoreChanges(trial, report);
}

function isSame(wanted: Versioned, reported: Versioned | null | undefined): boolean {
  return reported?.name === wanted.name && (!wanted.version || reported.version === wanted.version);
}

function scoreExchanges({ texts, count }: Trial, wanted: TrueExchange[], reported: JsonExchange[]): void {
  const inputs = texts.map((text) => text.split("\n"));
  const holds = (place: Place | null, mark: string | undefined): boolean =>
    !mark || (place !== null && linesAt(inputs, place).some((line) => line.includes(mark)));
  const unmatched = labelled(reported);

  // Those with the most marks choose first, so that a vaguer one cannot take their match.
  for (const truth of wanted.toSorted((a, b) => marksOf(b).length - marksOf(a).length)) {
    const label = labelOf(truth.method, truth.path, truth.status);
    const found = take(
      unmatched,
      (it) => it.label === label && holds(it.request, truth.requestHas) && holds(it.response, truth.responseHas),
    );
    count("exchanges", found, [label, ...marksOf(truth)].join(" | "));
    if (found) count("exchanges-real", true, label);
  }
  for (const { label } of unmatched) count("exchanges-real", false, label);
}

function scoreAttribution({ count }: Trial, wanted: TrueExchange[], reported: JsonExchange[]): void {
  const unmatched = labelled(reported);
  for (const { method, path, status, resource } of wanted) {
    if (!resource) continue;
    const label = labelOf(method, path, status);
    const found = take(unmatched, (it) => it.label === label && it.resource === resource);
    count("resources", found, `${label} belongs to ${resource}`);
  }
}

function scoreChanges({ truth, count }: Trial, report: JsonReport | undefined): void {
  if (!truth.changes) return;
  const lastPlan = report?.plans.findLast((plan) => plan.changes.length > 0);
  const [wanted, reported] = [truth.changes, lastPlan?.changes ?? []].map((changes) =>
    changes.map(({ action, address }) => `${action} ${address}`),
  );
  for (const change of wanted) count("changes", reported.includes(change), change);
  for (const change of reported) count("changes-real", wanted.includes(change), change);
}

function linesAt(inputs: string[][], { input, lines }: Place): string[] {
  return inputs[input]?.slice(lines[0] - 1, lines[1]) ?? [];
}

function marksOf({ requestHas, responseHas }: TrueExchange): string[] {
  return [requestHas, responseHas].flatMap((mark) => mark || []);
}

function labelled(exchanges: JsonExchange[]): (JsonExchange & { label: string })[] {
  return exchanges.map((exchange) => ({ ...exchange, label: labelOf(exchange.method, exchange.url, exchange.status) }));
}

function labelOf(method: string, url: string, status: number | null): string {
  return `${method} ${pathOf(url)} ${status ?? "unanswered"}`;
}

function pathOf(url: string): string {
  const path = url.replace(/^[a-z]+:\/\/[^/?]*/i, "").split("?")[0] || "/";
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Removes the first item that passes the test, and tells whether there was one. */
function take<Item>(items: Item[], test: (item: Item) => boolean): boolean {
  const index = items.findIndex(test);
  if (index >= 0) items.splice(index, 1);
  return index >= 0;
}
