import { remembered } from "../../../base/once";
import { readPieces } from "../../../parse/http/dialects/all";
import { splitUrl } from "../../../parse/http/url";
import { fieldText, type LogRecord } from "../../../parse/log/record";
import { detach } from "../../../source/source";
import { keyOf } from "./keys";
import type { SensitiveNames } from "./marks";
import type { Store, Subject } from "./topic";

// A call to a store of secrets makes innocent keys secret, and its answer does not say what it answers.

/** A request or an answer. `subject` is absent if nothing in it is secret for being there. */
export interface Turn {
  input: number;
  line: number;
  speaker: string;
  side: "request" | "response" | "more";
  id: string | undefined;
  /** A request's, or that of an answer which names its request. */
  subject: Subject | undefined;
  isNamed: boolean;
}

const SECRET_PATH =
  /\/(?:secrets?(?:\/[^/]+){0,3}|tokens?|password|credentials?|(?:list|regenerate)\w*(?:Keys?|Secrets|Credentials?)|(?:api[_-]?keys|tokens)(?:\/[^/]+)?(?:\/value)?)\/?$|(?:password|passwd|secret|token|api[_-]?key)$/i;
const VAULT_SETTINGS =
  /^\/v1\/(?:sys|auth|identity)\/|\/(?:config|roles?|static-roles|metadata|issuers?|issue|keys|root|intermediate)(?:\/|$)/;
/** Terraform works on ten resources at once, so an older request is not waiting for an answer any more. */
const IN_FLIGHT = 10;

function storeAt(path: string, isVault: boolean): Store {
  if (isVault) {
    if (!path.startsWith("/v1/") || VAULT_SETTINGS.test(path)) return "none";
    return path.includes("/data/") ? "vault" : "vault-write";
  }
  const isSecretEntry = path.includes("/kv/") && keyOf(path.slice(path.lastIndexOf("/") + 1)).role === "password";
  return isSecretEntry || SECRET_PATH.test(path) ? "secrets" : "none";
}

/** APIs shorten words, so `x_environment_variable` may be under `/env` or `/vars`. */
const likelyPaths = remembered((resourceType): string[] => {
  const last = resourceType.replace(/_v\d$/, "").split("_").at(-1) ?? "";
  return [`/${last.slice(0, 3)}`, ...(resourceType.includes("_env") ? ["/env"] : [])];
});

/** Where a record does not name its resource type, its path must suggest it. */
function sensitiveIn(path: string, type: string | undefined, { byType }: SensitiveNames): string[] {
  if (type) return byType.get(type) ?? [];
  if (path === "") return [];
  return [...byType].flatMap(([it, names]) => (likelyPaths(it).some((start) => path.includes(start)) ? names : []));
}

function subjectOf(
  record: LogRecord,
  url: string | undefined,
  isVault: boolean,
  names: SensitiveNames,
): Subject | undefined {
  const path = url === undefined ? "" : splitUrl(url.slice(0, 600)).path;
  const store = record.provider === "external" ? "program" : storeAt(path, isVault);
  const type =
    names.byType.size > 0 ? (fieldText(record, "tf_resource_type") ?? fieldText(record, "tf_data_source_type")) : "";
  const sensitive = sensitiveIn(path.toLowerCase(), type, names);
  return store === "none" && sensitive.length === 0 ? undefined : { store, sensitive };
}

/** What the analysis's own readers make of a record. */
export function turnsOf(record: LogRecord, input: number, names: SensitiveNames): Turn[] {
  const pieces = record.provider === "external" ? undefined : readPieces(record)?.pieces;
  const speaker = record.provider ?? record.logger;
  const turn = (side: Turn["side"], id: string | undefined, subject: Subject | undefined, isNamed: boolean): Turn => ({
    input,
    line: record.first,
    speaker,
    side,
    id,
    subject,
    isNamed,
  });
  if (!pieces) {
    const subject = record.provider === undefined ? undefined : subjectOf(record, undefined, false, names);
    if (subject) return [turn("more", undefined, subject, true)];
    // A body may be logged by itself, after its head.
    const isBody = record.kind === "log" && /(?:^|: )[{[]\s*["{]/.test(record.message.text.slice(0, 100));
    return isBody ? [turn("more", undefined, undefined, false)] : [];
  }
  return pieces.map(({ side, url, id, headers }): Turn => {
    const isVault = record.provider === "vault" || (headers?.includes("X-Vault-") ?? false);
    const subject = subjectOf(record, url, isVault, names);
    return turn(side ?? "more", id && detach(id), subject, url !== undefined);
  });
}

/** The records to be read again. A large log has very many, and few subjects. */
export interface Revisits {
  subjects: Subject[];
  /** By the key of a segment: the first line of a record and the index of a subject, in turns. */
  bySegment: Map<string, number[]>;
}

interface Conversation {
  /** The latest requests, of which `waiting` are unanswered. Which ones, a log without ids does not tell. */
  asked: (Subject | undefined)[];
  waiting: number;
  byId: Map<string, Subject | undefined>;
  latest: Subject[];
}

/** Follows the turns of each provider across all segments. An answer gets the subject of every request that it may be for. */
export class Conversations {
  readonly revisits: Revisits = { subjects: [], bySegment: new Map() };
  private readonly indices = new Map<string, number>();
  private readonly all = new Map<string, Conversation>();

  add(turn: Turn, segment: string): void {
    const key = `${turn.input} ${turn.speaker}`;
    const talk = this.all.get(key) ?? { asked: [], waiting: 0, byId: new Map(), latest: [] };
    this.all.set(key, talk);
    const subjects = [turn.subject, ...this.follow(talk, turn)].filter((subject) => subject !== undefined);
    if (turn.side !== "more") talk.latest = subjects;
    if (subjects.length === 0) return;
    const visits = this.revisits.bySegment.get(segment) ?? [];
    for (const index of new Set(subjects.map((subject) => this.indexOf(subject)))) visits.push(turn.line, index);
    this.revisits.bySegment.set(segment, visits);
  }

  private indexOf(subject: Subject): number {
    const key = [subject.store, ...subject.sensitive].join(" ");
    const index = this.indices.get(key) ?? this.revisits.subjects.push(subject) - 1;
    this.indices.set(key, index);
    return index;
  }

  private follow(talk: Conversation, { side, id, subject, isNamed, speaker }: Turn): (Subject | undefined)[] {
    if (side === "more") return talk.latest;
    if (side === "request") {
      talk.asked = [...(talk.waiting > 0 ? talk.asked.slice(1 - IN_FLIGHT) : []), subject];
      talk.waiting = Math.min(talk.waiting + 1, IN_FLIGHT);
      if (id !== undefined) talk.byId.set(id, subject);
      return [];
    }
    const isExpected = talk.waiting > 0;
    talk.waiting = Math.max(talk.waiting - 1, 0);
    if (id !== undefined && talk.byId.has(id)) {
      const asked = talk.byId.get(id);
      talk.byId.delete(id);
      return [asked];
    }
    if (isNamed) return [];
    // An answer whose request is not in sight gets the safer reading.
    return isExpected
      ? talk.asked
      : [...talk.asked, { store: speaker === "vault" ? "vault" : "secrets", sensitive: [] }];
  }
}
