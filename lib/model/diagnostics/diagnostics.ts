import { groupBy } from "../../base/group";
import { append } from "../../base/lists";
import { ADDRESS, configAddress, isResourceAddress, typeOfAddress } from "../../parse/plan/address";
import { detach, type Place } from "../../source/source";
import { isWrite } from "../progress/steps";
import type { Diagnostic, Step } from "../run/picture";
import { comparePlaces } from "../run/places";

/** One telling of a diagnostic: by the provider as it returns it, by core in passing or as an error, or on the console. */
export interface Mention {
  teller: "provider" | "aside" | "graph" | "console";
  severity: Diagnostic["severity"];
  summary: string;
  detail: string;
  address?: string;
  /** `type.name`, where only the quoted source line tells. */
  block?: string;
  /** Told at the node of a whole block, which repeats what its instances said. */
  ofBlock?: boolean;
  resourceType?: string;
  rpcId?: string;
  rpc?: string;
  place: Place;
}

interface Merged extends Mention {
  places: Place[];
  tellers: Set<Mention["teller"]>;
}

/** How many diagnostics with one summary are tried as the twin of a mention that has no exact match. */
const TWINS_TRIED = 32;
const MAX_TEXT = 8000;

const NAMED_IN_TEXT = new RegExp(
  String.raw`(?:applying changes to|expanding the plan for|(?:invalid|new) (?:value|plan) for|unknown value for|planned an? \w+ (?:\w+ )?for|after apply for)\s(${ADDRESS})`,
  "u",
);
const LEADING_ADDRESS = new RegExp(`^(${ADDRESS})(?: \\(destroy\\))?: `, "u");

/** A summary is one line. Providers put whole responses there, and the rest is detail. */
export function splitSummary(summary: string, detail = ""): Pick<Mention, "summary" | "detail"> {
  const [first, ...rest] = summary.slice(0, MAX_TEXT).trim().split("\n");
  const more = [rest.join("\n").trim(), detail.slice(0, MAX_TEXT).trim()].filter(Boolean).join("\n\n");
  return { summary: detach(first.trim()), detail: detach(more) };
}

/** Terraform 0.11 lists its errors as `* ADDRESS: text` under one heading. */
export function unbundle(mention: Mention): Mention[] {
  const text = `${mention.summary}\n${mention.detail}`;
  if (!/\d+ error(?:\(s\)|s)? occurred:/.test(text)) return [mention];
  const items = text.split(/(?:^|\s)\* (?=\S+(?: \(destroy\))?: )/).flatMap((item): Mention[] => {
    const address = LEADING_ADDRESS.exec(item)?.[1];
    if (!address?.includes("_") || !isResourceAddress(address)) return [];
    const said = item.replace(LEADING_ADDRESS, "").replace(LEADING_ADDRESS, "").split("\n\nTerraform does not")[0];
    return /^\d+ error\S* occurred:\s*$/.test(said) ? [] : [{ ...mention, ...splitSummary(said), address }];
  });
  return items.length > 0 ? items : [mention];
}

/** Makes one diagnostic of all the mentions of it in a run. */
export function mergeMentions(mentions: readonly Mention[], steps: readonly Step[]): Diagnostic[] {
  const groups = groupBy(mentions, ({ severity, summary }) => `${severity} ${summary.replace(/\s/g, "")}`);
  const unfinished = groupBy(steps, (step) => (step.outcome === "completed" ? undefined : configAddress(step.address)));
  const suspects = stepsUnderWay(steps);
  // An aside words an error in its own way, so beside other tellings it would be listed as a second one.
  const isTold = ({ teller, severity }: Mention): boolean => teller !== "aside" && severity === "error";
  const hasTold = mentions.some(isTold);
  return [...groups.values()]
    .filter((group) => !hasTold || group.some(({ teller }) => teller !== "aside"))
    .flatMap(mergeTwins)
    .sort((a, b) => comparePlaces(a.place, b.place))
    .map((merged) => ({
      severity: merged.severity,
      summary: merged.summary,
      detail: merged.detail,
      address:
        merged.address ??
        addressInText(merged) ??
        soleInstance(merged.block, unfinished) ??
        ownerOfQuotedId(merged, suspects),
      rpcId: merged.rpcId,
      rpc: merged.rpc,
      places: merged.places,
      run: 0,
    }));
}

/** The mentions all have one summary. */
function mergeTwins(mentions: Mention[]): Merged[] {
  const all: Merged[] = [];
  const byAddress = new Map<string, Merged[]>();
  const instancesTold = mentions.some(({ teller, ofBlock }) => (teller === "graph" || teller === "aside") && !ofBlock);
  for (const teller of ["provider", "aside", "graph", "console"] as const) {
    const untold = new Set(all);
    for (const mention of mentions) {
      if (mention.teller !== teller || (mention.ofBlock && instancesTold)) continue;
      const namesakes = byAddress.get(mention.address ?? "") ?? [];
      const twin =
        namesakes.find((it) => untold.has(it)) ?? firstFit(untold, mention) ?? repeated(namesakes.at(-1), mention);
      const merged = twin ?? { ...mention, places: [], tellers: new Set() };
      if (!twin) all.push(merged);
      const isNews = !twin || (mention.address !== undefined && twin.address === undefined);
      absorb(merged, mention);
      if (isNews) append(byAddress, merged.address ?? "", merged);
      untold.delete(merged);
    }
  }
  return all;
}

function firstFit(candidates: Iterable<Merged>, mention: Mention): Merged | undefined {
  let tried = 0;
  for (const candidate of candidates) {
    if (fits(candidate, mention)) return candidate;
    if (++tried === TWINS_TRIED) break;
  }
  return undefined;
}

function fits(known: Merged, { address, block, teller }: Mention): boolean {
  const named = address ?? block;
  if (named === undefined) return true;
  if (known.address === undefined) return !known.resourceType || known.resourceType === typeOfAddress(named);
  // The graph may name the block where the console names its instance.
  if (teller === "console" && address?.startsWith(`${known.address}[`)) return true;
  return address === undefined && configAddress(known.address) === block;
}

/** The graph tells an error again at each node above the one that failed, and wrappers print it again. */
function repeated(last: Merged | undefined, mention: Mention): Merged | undefined {
  if (!last || mention.teller === "provider" || last.block !== mention.block) return undefined;
  return mention.teller !== "console" || last.detail === mention.detail ? last : undefined;
}

function absorb(merged: Merged, mention: Mention): void {
  if (!merged.tellers.has(mention.teller)) merged.places.push(mention.place);
  merged.tellers.add(mention.teller);
  merged.address = mention.address ?? merged.address;
  merged.block ??= mention.block;
  // A provider's own telling was never wrapped.
  if (!merged.detail || (!merged.tellers.has("provider") && mention.teller === "console"))
    merged.detail = mention.detail;
}

function addressInText({ detail }: Mention): string | undefined {
  const address = NAMED_IN_TEXT.exec(detail.replace(/\s+/g, " "))?.[1];
  return address && isResourceAddress(address) ? address : undefined;
}

/** Before 0.15 only the source line is quoted. It means the instance that never finished, if there is just one. */
function soleInstance(block: string | undefined, unfinished: Map<string, Step[]>): string | undefined {
  const steps = (block && unfinished.get(block)) || [];
  const last = steps.at(-1);
  if (!last) return block;
  const rival = steps.at(-2);
  return rival?.kind === last.kind && rival.address !== last.address ? block : last.address;
}

/** The steps that an error may be about. Once anything is written, every refresh has gone well. */
function stepsUnderWay(steps: readonly Step[]): Step[] {
  const writes = steps.filter(isWrite);
  // A short number may be a status, or a count.
  return (writes.length > 0 ? writes : steps).filter(
    ({ id, outcome }) => outcome !== "completed" && id !== undefined && !/^\d{0,3}$/.test(id),
  );
}

/** Up to 0.14 an error of a refresh names no resource, but often its id. A parent's id may be part of the child's. */
function ownerOfQuotedId({ severity, summary, detail, resourceType }: Mention, steps: Step[]): string | undefined {
  if (severity !== "error") return undefined;
  const text = `${summary} ${detail}`;
  const named = steps.filter(
    ({ id = "", address }) => holdsWhole(text, id) && (!resourceType || resourceType === typeOfAddress(address)),
  );
  const [longest, ...others] = named.sort((a, b) => (b.id ?? "").length - (a.id ?? "").length);
  const isPart = ({ id = "", address }: Step): boolean =>
    address === longest.address || (id !== longest.id && holdsWhole(longest.id ?? "", id));
  return others.every(isPart) ? longest?.address : undefined;
}

function holdsWhole(text: string, id: string): boolean {
  for (let at = text.indexOf(id); at >= 0; at = text.indexOf(id, at + 1)) {
    if (!/[\w-]/.test((text[at - 1] ?? "") + (text[at + id.length] ?? ""))) return true;
  }
  return false;
}
