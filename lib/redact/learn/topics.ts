import type { LogRecord } from "../../parse/log/record";
import { keyRole } from "./key-roles";
import { isGenericName, type SensitiveName } from "./sensitive-names";

/** What a record is about, as far as that makes its innocent names secret. */
export interface Topic {
  /** Tells it from the worker's other topics. */
  number: number;
  /**
   * `secrets`: a `value` is a secret. `vault`: all of `data` is.
   * `vault-write`: so is the whole body, as in version 1 of Vault's key/value engine.
   * `program`: it is what the user's own program printed, which is how secrets are often fetched.
   */
  store: "none" | "secrets" | "vault" | "vault-write" | "program";
  /** Attributes that a plan marks sensitive, in snake case. */
  sensitive: readonly string[];
}

export const NO_TOPIC: Topic = { number: 0, store: "none", sensitive: [] };

const REQUEST = /(?:^|[\s>:'])(?:GET|POST|PUT|PATCH|DELETE)(?: +|', path=')((?:https?:\/)?\/[^\s?'"]*)/;
const RESPONSE = /HTTP\/[\d.]+ \d{3}|Response Code: \d/i;
const URL_FIELDS = new Set(["tf_http_req_uri", "http.url", "url", "path", "uri"]);
const STATUS_FIELDS = new Set(["tf_http_res_status_code", "http.status_code", "status", "status_code"]);
const SECRET_PATH =
  /\/(?:secrets?(?:\/[^/]+){0,3}|tokens?|password|credentials?|(?:list|regenerate)\w*(?:Keys?|Secrets|Credentials?)|(?:api[_-]?keys|tokens)(?:\/[^/]+)?(?:\/value)?)\/?$/i;
const SECRET_NAME = /(?:password|passwd|secret|token|api[_-]?key)$/i;
const VAULT_SETTINGS =
  /^\/v1\/(?:sys|auth|identity)\/|\/(?:config|roles?|static-roles|metadata|issuers?|issue|keys|root|intermediate)(?:\/|$)/;
/** Terraform works on ten resources at once, so an older request is not waiting for an answer any more. */
const IN_FLIGHT = 10;
const HEAD_LENGTH = 400;

/** What a message or a field says of the exchange that it is part of. */
export interface Clue {
  path?: string;
  answer?: true;
  resourceType?: string;
  vault?: true;
}

export function messageClue(text: string): Clue | undefined {
  const head = text.slice(0, HEAD_LENGTH);
  const path = REQUEST.exec(head)?.[1];
  if (path !== undefined) return head.includes("X-Vault-") ? { path, vault: true } : { path };
  return RESPONSE.test(head) ? { answer: true } : undefined;
}

export function fieldClue(key: string, text: string): Clue | undefined {
  if (URL_FIELDS.has(key)) return { path: text.split("?", 1)[0] };
  if (STATUS_FIELDS.has(key)) return { answer: true };
  return key === "tf_resource_type" || key === "tf_data_source_type" ? { resourceType: text } : undefined;
}

/** An entry of a key/value store that is named as a secret. */
function isSecretEntry(path: string): boolean {
  return path.includes("/kv/") && keyRole(path.slice(path.lastIndexOf("/") + 1)).is === "secret";
}

/** APIs shorten words, so `x_environment_variable` may be under `/env` or `/vars`. */
function likelyPaths(resourceType: string): string[] {
  const last = resourceType.replace(/_v\d$/, "").split("_").at(-1) ?? "";
  return [`/${last.slice(0, 3)}`, ...(resourceType.includes("_env") ? ["/env"] : [])];
}

/** Follows the requests of each provider, since a response does not say what it answers. */
export class Topics {
  private readonly everywhere: string[];
  private readonly generic: (SensitiveName & { paths: string[] })[];
  private readonly known = new Map<string, Topic>();
  readonly none: Topic;
  private readonly conversations = new Map<string, { asked: Topic[]; waiting: number; current: Topic }>();

  constructor(sensitive: readonly SensitiveName[]) {
    this.everywhere = [...new Set(sensitive.map(({ name }) => name).filter((name) => !isGenericName(name)))];
    this.generic = sensitive
      .filter(({ name, resourceType }) => isGenericName(name) && resourceType !== "")
      .map((it) => ({ ...it, paths: likelyPaths(it.resourceType) }));
    this.none = this.topic("none", []);
  }

  reset(): void {
    this.conversations.clear();
  }

  of(record: LogRecord, clue: Clue | undefined): Topic {
    if (record.provider === "external") return this.topic("program", []);
    const speaker = record.kind === "log" ? record.logger : "console";
    if (clue?.path !== undefined) {
      const topic = this.topicOfRequest(clue.path, clue.resourceType ?? "", clue.vault ?? record.provider === "vault");
      this.ask(speaker, topic, clue.answer === true);
      return topic;
    }
    const conversation =
      this.conversations.size > 0 && record.kind === "log" ? this.conversations.get(speaker) : undefined;
    if (conversation && clue?.answer) {
      conversation.waiting = Math.max(conversation.waiting - 1, 0);
      conversation.current = conversation.asked.findLast((topic) => topic !== this.none) ?? this.none;
    }
    const current = conversation?.current ?? this.none;
    return clue?.resourceType ? this.topic(current.store, this.sensitiveIn("", clue.resourceType)) : current;
  }

  private ask(speaker: string, topic: Topic, answered: boolean): void {
    const { asked = [], waiting = 0 } = this.conversations.get(speaker) ?? {};
    this.conversations.set(speaker, {
      asked: [...(waiting > 0 ? asked.slice(1 - IN_FLIGHT) : []), topic],
      waiting: Math.min(waiting + (answered ? 0 : 1), IN_FLIGHT),
      current: topic,
    });
  }

  private topicOfRequest(url: string, resourceType: string, vault: boolean): Topic {
    const path = url.slice(0, HEAD_LENGTH).replace(/^\w+:\/\/[^/]*/, "");
    let store: Topic["store"] = "none";
    if (vault && path.startsWith("/v1/") && !VAULT_SETTINGS.test(path))
      store = path.includes("/data/") ? "vault" : "vault-write";
    else if (!vault && (SECRET_PATH.test(path) || SECRET_NAME.test(path) || isSecretEntry(path))) store = "secrets";
    return this.topic(store, this.sensitiveIn(path.toLowerCase(), resourceType));
  }

  /** Where a record does not name its resource type, its path must suggest it. */
  private sensitiveIn(path: string, resourceType: string): string[] {
    const names: string[] = [];
    for (const { name, resourceType: type, paths } of this.generic) {
      if (resourceType ? type === resourceType : paths.some((start) => path.includes(start))) names.push(name);
    }
    return names;
  }

  private topic(store: Topic["store"], names: string[]): Topic {
    const id = names.length === 0 ? store : [store, ...names].join(" ");
    let topic = this.known.get(id);
    if (!topic) {
      topic = { number: this.known.size + 1, store, sensitive: [...this.everywhere, ...names] };
      this.known.set(id, topic);
    }
    return topic;
  }
}
