import { LIMITS } from "../../base/limits";
import type { RedactedSource } from "../../source/source";
import type { LogRecord } from "../log/record";
import { Affinities } from "./affinity";
import { Assembler } from "./assembler";
import type { Call, Draft } from "./draft";
import type { Exchange, HttpMessage } from "./exchange";
import { type Content, LoggedMessage, MessageCache, NOT_LOGGED } from "./message";
import { intentOf } from "./operation";
import { pairMessages } from "./pairing";
import { readContent } from "./reread";
import { groupSeries } from "./series";
import { splitUrl } from "./url";

const CI_JOB = /^(?:Running with gitlab-runner|Executing "step_script"|##\[|\[Pipeline\] )|section_start:\d/m;

/** Finds the exchanges of one input. Give it every record in order, then call `finish` once. */
export class ExchangeReader {
  private readonly assembler: Assembler;
  private readonly cache = new MessageCache();
  private readonly messages = new Map<Draft, HttpMessage>();
  private hasFence = false;
  private isCiJob = false;

  constructor(
    private readonly source: RedactedSource,
    private readonly input: number,
    keptChars: number = LIMITS.keptTrafficChars,
  ) {
    this.assembler = new Assembler(keptChars);
  }

  add(record: LogRecord): void {
    this.assembler.add(record);
    if (record.kind !== "console" || this.isCiJob) return;
    const { text } = record.message;
    this.hasFence ||= text.includes("```");
    this.isCiJob = record.unit !== "" || (record.first < 200 && CI_JOB.test(text));
  }

  finish(): Exchange[] {
    const affinities = new Affinities((draft) => this.messageOf(draft));
    // A `curl` in a job's output is a script's, and so is one beside a whole log that no issue quotes.
    // Likewise, a dump under a printed error is then the error's own text.
    const isScript = this.isCiJob || (this.assembler.hasRunStart && !this.hasFence);
    const isEcho = ({ pasted, complaint, dialect }: Draft): boolean =>
      isScript && (pasted !== undefined || (complaint && dialect.detail === "dump"));
    const byWriter = this.assembler.writers.map(({ drafts }) =>
      pairMessages(drafts, affinities)
        .filter(({ request }) => !isEcho(request))
        .sort((a, b) => a.request.order - b.request.order)
        .map((call) => this.exchangeOf(call)),
    );
    const exchanges = byWriter.flat().sort((a, b) => a.request.place.lines[0] - b.request.place.lines[0]);
    for (const [index, exchange] of exchanges.entries()) exchange.index = index;
    byWriter.forEach(groupSeries);
    this.messages.clear();
    return exchanges;
  }

  private messageOf(draft: Draft): HttpMessage {
    let message = this.messages.get(draft);
    if (!message) {
      const place = { input: this.input, lines: draft.lines };
      const text = draft.content ?? rereader(this.source, place, draft.side, draft.dialect.id);
      message = new LoggedMessage(place, draft.time, text, this.cache);
      this.messages.set(draft, message);
    }
    return message;
  }

  private exchangeOf({ request, response, pairing }: Call): Exchange {
    const { method = "", url = "", operation, origin, pasted } = request;
    const status = response?.status ?? null;
    const { host, path, query } = splitUrl(url);
    const place = { input: this.input, lines: request.lines };
    const exchange: Exchange = {
      index: 0,
      dialect: request.dialect.id,
      method,
      url,
      host,
      path,
      query,
      operation: operation?.name,
      intent: intentOf(method, url, operation, status),
      status,
      request:
        request === response ? new LoggedMessage(place, request.time, NOT_LOGGED, this.cache) : this.messageOf(request),
      response: response && this.messageOf(response),
      pairing,
      unit: origin.unit,
      provider: origin.provider,
      rpc: origin.rpc,
      rpcId: origin.rpcId,
      resourceType: origin.resourceType,
      series: undefined,
      run: 0,
      resource: undefined,
    };
    if (pasted) exchange.pasted = pasted;
    return exchange;
  }
}

/** Outside the class, so that a message does not keep the reader and all its drafts alive. */
function rereader(...where: Parameters<typeof readContent>): () => Content {
  return () => readContent(...where);
}
