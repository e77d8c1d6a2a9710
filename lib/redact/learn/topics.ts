import type { LogRecord } from "../../log/record";
import { isGenericName, type SensitiveName } from "./sensitive-names";

/** What a record is about, as far as that makes its innocent names secret. */
export interface Topic {
  /** Equal for equal topics. */
  id: string;
  /**
   * `secrets`: a `value` is a secret. `vault`: all of `data` is.
   * `vault-write`: so is the whole body, as in version 1 of Vault's key/value engine.
   */
  store: "none" | "secrets" | "vault" | "vault-write";
  /** Attributes that a plan marks sensitive, in snake case. */
  sensitive: readonly string[];
}

export const NO_TOPIC: Topic = { id: "", store: "none", sensitive: [] };

const REQUEST = /(?:^|[\s>:'])(?:GET|POST|PUT|PATCH|DELETE)(?: +|', path=')((?:https?:\/)?\/[^\s?'"]*)/;
const RESPONSE = /HTTP\/[\d.]+ \d{3}|Response Code: \d/i;
const URL_FIELDS = new Set(["tf_http_req_uri", "http.url", "url", "path", "uri"]);
const STATUS_FIELDS = new Set(["tf_http_res_status_code", "http.status_code", "status", "status_code"]);
const SECRET_PATH =
  /\/(?:secrets?(?:\/[^/]+){0,3}|tokens?|password|credentials?|(?:list|regenerate)\w*(?:Keys?|Secrets|Credentials?)|(?:api[_-]?keys|tokens)(?:\/[^/]+)?(?:\/value)?)\/?$/i;
const VAULT_SETTINGS =
  /^\/v1\/(?:sys|auth|identity)\/|\/(?:config|roles?|static-roles|metadata|issuers?|issue|keys|root|intermediate)(?:\/|$)/;
/** Terraform works on ten resources at once, so an older request is not waiting for an answer any more. */
const IN_FLIGHT = 10;
const HEAD_LENGTH = 400;

/** Follows the requests of each provider, since a response does not say what it answers. */
export class Topics {
  private readonly everywhere: string[];
  private readonly generic: SensitiveName[];
  private readonly known = new Map<string, Topic>();
  private readonly none: Topic;
  private readonly conversations = new Map<string, { paths: Topic[]; waiting: number; current: Topic }>();

  constructor(sensitive: readonly SensitiveName[]) {
    this.everywhere = [...new Set(sensitive.map(({ name }) => name).filter((name) => !isGenericName(name)))];
    this.generic = sensitive.filter(({ name }) => isGenericName(name));
    this.none = this.topic("none", []);
  }

  /** What one segment said must not colour the next, which another worker might have got. */
  reset(): void {
    this.conversations.clear();
  }

  of(record: LogRecord): Topic {
    const head = record.message.text.slice(0, HEAD_LENGTH);
    let path = head.includes("/") ? REQUEST.exec(head)?.[1] : undefined;
    let answer = false;
    let resourceType = "";
    for (const { key, value } of record.fields) {
      if (URL_FIELDS.has(key)) path = value.text.split("?", 1)[0];
      else if (STATUS_FIELDS.has(key)) answer = true;
      else if (key === "tf_resource_type" || key === "tf_data_source_type") resourceType = value.text;
    }
    const speaker = record.kind === "log" ? record.logger : "console";
    let conversation = this.conversations.get(speaker);
    if (path !== undefined) {
      if (!conversation) {
        conversation = { paths: [], waiting: 0, current: this.none };
        this.conversations.set(speaker, conversation);
      }
      const own = this.topicOfRequest(path, resourceType, record.provider === "vault" || head.includes("X-Vault-"));
      conversation.paths = [...(conversation.waiting > 0 ? conversation.paths.slice(1 - IN_FLIGHT) : []), own];
      conversation.waiting = Math.min(conversation.waiting + (answer ? 0 : 1), IN_FLIGHT);
      conversation.current = own;
      return own;
    }
    if (!conversation || record.kind !== "log")
      return resourceType ? this.topicOfRequest("", resourceType, false) : this.none;
    if (answer || RESPONSE.test(head)) {
      conversation.waiting = Math.max(conversation.waiting - 1, 0);
      conversation.current = conversation.paths.findLast((topic) => topic !== this.none) ?? this.none;
    }
    if (resourceType === "") return conversation.current;
    return this.topic(conversation.current.store, this.sensitiveIn("", resourceType));
  }

  private topicOfRequest(url: string, resourceType: string, vault: boolean): Topic {
    const path = url.slice(0, HEAD_LENGTH).replace(/^\w+:\/\/[^/]*/, "");
    let store: Topic["store"] = "none";
    if (vault && path.startsWith("/v1/") && !VAULT_SETTINGS.test(path))
      store = path.includes("/data/") ? "vault" : "vault-write";
    else if (!vault && SECRET_PATH.test(path)) store = "secrets";
    return this.topic(store, this.sensitiveIn(path.toLowerCase(), resourceType));
  }

  /** Where a record does not name its resource type, the type's last word in the path stands for it. */
  private sensitiveIn(path: string, resourceType: string): string[] {
    return this.generic
      .filter(({ resourceType: type }) =>
        resourceType
          ? type === resourceType
          : type !== "" && path.includes(`/${type.slice(type.lastIndexOf("_") + 1)}`),
      )
      .map(({ name }) => name);
  }

  private topic(store: Topic["store"], names: string[]): Topic {
    const id = names.length === 0 ? store : [store, ...names].join(" ");
    let topic = this.known.get(id);
    if (!topic) {
      topic = { id, store, sensitive: [...this.everywhere, ...names] };
      this.known.set(id, topic);
    }
    return topic;
  }
}
