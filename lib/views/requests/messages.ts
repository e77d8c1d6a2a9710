import { Problem } from "../../base/errors";
import { Recent } from "../../base/recent";
import type { ExchangeRow } from "../../engine/exchange-rows";
import type { HttpMessage } from "../../parse/http/exchange";
import { readMessage } from "../../parse/http/reread";
import type { RedactedSource } from "../../source/source";
import type { MessageRef } from "../report/catalog";
import { BodyView } from "./bodies/body-view";

/** Reads requests and responses from the log again, keeping the few that are on screen. */
export class Messages {
  private readonly messages = new Recent<HttpMessage | undefined>(8);
  private readonly views = new Recent<BodyView>(4);

  constructor(
    private readonly sources: readonly RedactedSource[],
    private readonly exchanges: readonly ExchangeRow[],
  ) {}

  /** Past the cache, for a pass over many. */
  read({ exchange, side }: MessageRef): HttpMessage | undefined {
    const row = this.exchanges[exchange];
    const place = row?.[side]?.place;
    return place && readMessage(this.sources[place.input], place, side, row.dialect);
  }

  find(ref: MessageRef): HttpMessage | undefined {
    return this.messages.get([ref.exchange, ref.side], () => this.read(ref));
  }

  get(ref: MessageRef): HttpMessage {
    const message = this.find(ref);
    if (!message) throw new Problem("bad-request", `The log has no ${ref.side} number ${ref.exchange + 1}.`);
    return message;
  }

  body(ref: MessageRef): BodyView {
    return this.views.get([ref.exchange, ref.side], () => new BodyView(this.get(ref).body));
  }
}
