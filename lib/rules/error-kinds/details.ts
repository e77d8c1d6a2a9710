import { distinct } from "../../base/lists";
import type { Run } from "../../model/run/picture";
import { singularWordsOf } from "../../model/trails/names";
import { apiWords, wasRefused } from "../../parse/http/api-error";
import type { Exchange } from "../../parse/http/exchange";
import { type Attribute, editsOf } from "../../parse/plan/attributes";
import { leavesOf } from "../../parse/values/tree-search";
import { formatDuration } from "../../text/format";
import type { Observation } from "../rule";
import type { Failure } from "../shared/errors/failures";
import { IMMUTABLE, IN_USE } from "../shared/errors/phrases";
import { quotedStatus } from "../shared/errors/quoted-status";
import { answered, at } from "../shared/evidence";
import { callName, durationPhrase, listed, nameOf, quote, showChange } from "../shared/messages";
import { plannedValuesOf } from "../shared/plan/planned-values";
import { attemptsOf, cureOf, retriesOf, timeSpanned } from "../shared/traffic/calls";

// What the rest of the log adds to an error that `table.ts` has sorted.

type Details = Partial<Observation> | undefined;

const REMARKS_TRIED = 200;
const HOLDERS_SHOWN = 3;
const NAMED_FIELD =
  /(?:field|attribute|property|parameter)s?:? \\?['"`]([\w.]+)|\\?['"`]([\w.]+)\\?['"`]:? (?:field |attribute |property )?(?:is|cannot|can't)|\b([\w.]*[a-z][_.A-Z][\w.]+):? (?:is (?:immutable|read)|cannot be)/;
const LOCK_CREATED = /Created: (\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)\S* ([+-]\d\d)(\d\d)/;

/** An earlier attempt at the same create, which may have gone through. */
export function firstAttempt({ run, call, text }: Failure): Details {
  const isInDoubt = ({ status }: Exchange): boolean => status === null || status === 408 || status >= 500;
  const attempt = call && attemptsOf(run, call).find(isInDoubt);
  const remark = run.remarks.slice(-REMARKS_TRIED).find((it) => {
    const path = /\b(?:POST|Post) "?https?:\/\/[^/\s]+([^\s"]+)/.exec(it.text)?.[1];
    return path !== undefined && (call?.path === path || text.includes(path)) && (quotedStatus(it.text) ?? 500) >= 500;
  });
  if (!attempt && !remark) return undefined;
  return {
    key: "own attempt",
    message: `The same request ${attempt ? `got ${attempt.status ?? "no answer"}` : "failed"} before and was sent again, so the provider probably collided with its own first attempt, which is now in no state.`,
    evidence: [attempt ? answered(attempt, "the first attempt") : remark && at(remark.place, "the first attempt")],
    fault: "provider",
    cause: "A POST is retried blindly, with no idempotency key and no look whether the first went through.",
    workaround: "Import the object that the first attempt made.",
  };
}

export function holdersOfId({ run, address, step }: Failure): Details {
  const values = (step?.id && plannedValuesOf(run).get(step.id)) || [];
  const holders = values.filter((it) => it.address !== address && it.side === "before").slice(0, HOLDERS_SHOWN);
  if (holders.length === 0) return undefined;
  return {
    message: `In the plan, its id is held by ${listed(holders.map((it) => `${it.address} (${it.attribute})`))}.`,
    evidence: holders.map(({ place }) => at(place, "refers to its id")),
    fault: "configuration",
    cause: "Terraform deletes the object before it changes what refers to it.",
  };
}

export function* delayedDeletes(run: Run): Generator<Observation> {
  for (const [first] of retriesOf(run).values()) {
    const cure = first.intent === "delete" && wasRefused(first) && IN_USE.test(apiWords(first)) && cureOf(run, first);
    if (!cure) continue;
    yield {
      key: `delayed ${first.provider}`,
      message: `${callName(first)} was refused at first, ${quote(apiWords(first))}, and went through${durationPhrase("after", timeSpanned([first, cure]))}.`,
      evidence: [answered(first, "the refusal"), answered(cure, "the delete that went through")],
      resource: first.resource?.address,
      severity: "info",
    };
  }
}

export function unchangeableField({ said, change, call }: Failure): Details {
  const edits = change?.action === "update" ? editsOf(change) : [];
  if (!change || edits.length === 0) return undefined;
  const named = edits.filter((it) => isNamedIn(said, it));
  const other = named.length === 0 && fieldNamedIn(said, call);
  if (other) {
    return {
      message: `The plan does not change ${other}: the provider sent a field that it should have left out.`,
      cause: "Update sends the whole object, with a field that may only be set at creation.",
      workaround: "Make the change by hand, or replace the object with -replace.",
    };
  }
  const culprits = named.length > 0 ? named : edits;
  return {
    message: `The plan changes ${listed(culprits.map((it) => `${nameOf(it)} (${showChange(it)})`))}, and should have been a replacement.`,
    attributes: culprits.map(({ name }) => name),
    evidence: culprits.map(({ lines }) => at({ ...change.place, lines }, "planned in place, but cannot change")),
  };
}

function isNamedIn(said: string, { path }: Attribute): boolean {
  const spelled = (name: string): RegExp =>
    new RegExp(`(?<![a-z])${singularWordsOf(name).join("s?[ _.-]?")}s?(?![a-z])`, "i");
  return path.some((name) => singularWordsOf(name).length > 0 && spelled(name).test(said));
}

/** By the error's wording, or as a key of the request. */
function fieldNamedIn(said: string, call: Exchange | undefined): string | undefined {
  const around = said.slice(Math.max(said.search(IMMUTABLE) - 60, 0), said.search(IMMUTABLE) + 80).split(/\W+/);
  const sent = call?.request.body.tree ? distinct(leavesOf(call.request.body.tree).map(({ name }) => name)) : [];
  return NAMED_FIELD.exec(said)?.slice(1).find(Boolean) ?? sent.find((key) => key.length > 3 && around.includes(key));
}

export function schemaPath({ text }: Failure): Details {
  const path = /\bPath: (?!Target)(\S+)/.exec(text)?.[1];
  const target = /\bTarget Type: (\S+)/.exec(text)?.[1];
  const message = path && `It is at ${path}${target ? `, whose target type is ${target}` : ""}.`;
  // The framework's words are fixed, and state whose fault it is.
  return { message, attributes: [path], links: [] };
}

export function lockHolder({ run, text }: Failure): Details {
  const who = /\bWho: (?!Version:)(\S+)/.exec(text)?.[1];
  if (!who) return undefined;
  const operation = /\bOperation: (?!Who:)(?:OperationType)?(\S+)/.exec(text)?.[1].toLowerCase();
  const [, day, time, hours, minutes] = LOCK_CREATED.exec(text) ?? [];
  const age = (run.endTime ?? Number.NaN) - Date.parse(`${day}T${time}${hours}:${minutes}`);
  const since = day ? ` since ${day} ${time} ${hours}${minutes}` : "";
  return {
    message: `${who} has held it${operation ? ` for the operation “${operation}”` : ""}${since}${age >= 0 ? `, that is for ${formatDuration(age)}` : ""}.`,
    cause: "Not the provider: another run holds the lock, or one that was killed left it behind.",
    workaround: "Wait, with `-lock-timeout`, or use `force-unlock` once nothing else is running.",
  };
}
