import type { Place } from "../../source/source";
import type { Tree } from "../values/tree";

export interface Header {
  /** In lower case, with "-" between words. */
  name: string;
  value: string;
}

export interface Body {
  /** As sent, with chunk sizes and the logger's markers taken out. */
  readonly text: string;
  readonly format: "empty" | "json" | "xml" | "form" | "html" | "text" | "binary";
  /**
   * Only a `whole` body proves that something is absent from it.
   * `cut`: it breaks off. `shortened`: it is well formed, but the logger left out items of lists or ends of strings.
   * `damaged`: it has its start and its end, but is malformed between them, as when lines were lost.
   * `masked`: the logger wrote a mask in its place. `unlogged`: this dialect does not show it.
   */
  readonly state: "whole" | "cut" | "damaged" | "shortened" | "masked" | "unlogged";
  /** For JSON, XML and forms, as far as the text goes. Decoded on first use. */
  readonly tree: Tree | undefined;
}

/** Headers and body may have to be read from the log again: ask for them only when cheaper facts do not decide. */
export interface HttpMessage {
  readonly place: Place;
  readonly time: number | undefined;
  readonly headers: readonly Header[];
  /** The same as `Name: value` lines, which are cheaper to search than to parse. */
  readonly headerText: string;
  readonly body: Body;
}

/** How request and response were put together, surest first. `guess`: several requests were open and fitted. */
export type Pairing = "same-record" | "id" | "echo" | "order" | "guess";

/** How well the log backs one step of reasoning, best first. */
export type Grade = "stated" | "inferred" | "guessed";

/** How sure each pairing is: the log says so, it follows from the log, or it is only the likeliest. */
export const PAIRING_CERTAINTY = {
  "same-record": "stated",
  id: "stated",
  echo: "inferred",
  order: "inferred",
  guess: "guessed",
} as const satisfies Record<Pairing, Grade>;

/** What has to be assumed about a `curl` command that a person pasted with its output. */
export interface Pasted {
  /** The output shows no status line, so the exchange's 200 is an assumption. */
  statusAssumed: boolean;
  /** The output went through a filter such as `jq`, so its keys may not be the API's. */
  reshaped: boolean;
}

/** One attempt at one call. */
export interface Exchange {
  /** Its position in `Picture.exchanges`, which is in order of the requests. */
  index: number;
  dialect: string;
  method: string;
  /** As complete as the log gives it: there may be no host. */
  url: string;
  host: string;
  /** As sent, escapes and all, without the query. */
  path: string;
  /** Without the "?". */
  query: string;
  /** Where the path does not name it: an AWS action, a GraphQL operation, an RPC's method. */
  operation: string | undefined;
  /** What it does, by method or by the operation's name: a POST may be a read. */
  intent: "read" | "create" | "update" | "delete" | "other";
  status: number | null;
  request: HttpMessage;
  response: HttpMessage | undefined;
  pairing: Pairing | undefined;
  unit: string;
  provider: string | undefined;
  /** `tf_rpc`, `tf_req_id`, and `tf_resource_type` or `data.` + `tf_data_source_type`. */
  rpc: string | undefined;
  rpcId: string | undefined;
  resourceType: string | undefined;
  /** Attempts or polls of one call share the index of the first. */
  series: { kind: "retry" | "poll"; first: number } | undefined;
  /** Only on a call that a person made with `curl`: it is no traffic of the provider's. */
  pasted?: Pasted;
  /** Set by `lib/model`: the index of its run, and the resource that it was made for, with the grounds in words. */
  run: number;
  resource: { address: string; grounds: string; grade: Grade } | undefined;
}
