import { STOP_LABELS, type Stop, type Trail } from "../../../model/trails/trails";
import type { Catalog, MessageRef } from "../../report/catalog";
import { clip } from "../../text/text";

const VALUE_CHARS = 600;

export interface StopView extends Pick<Stop, "kind" | "value" | "place" | "agrees"> {
  label: string;
  message: MessageRef | undefined;
  /** The API's name for the attribute here, if that is not the trail's. */
  apiName: string | undefined;
}

export interface TrailView {
  attribute: string;
  /** What the API first calls it, if that is another name. */
  apiName: string | undefined;
  stops: StopView[];
}

export function trailView(catalog: Catalog, { attribute, stops, node }: Trail): TrailView {
  // Whatever the API then answers is no surprise.
  const isOpen = node?.after?.kind === "unknown";
  const usual = stops.find(({ fieldName }) => fieldName)?.fieldName ?? attribute;
  return {
    attribute: clip(attribute, VALUE_CHARS),
    apiName: usual === attribute ? undefined : clip(usual, VALUE_CHARS),
    stops: stops.map(({ kind, value, place, agrees, exchange, fieldName }) => {
      const side = kind === "sent" ? "request" : "response";
      // A trail counts exchanges within its own part of the log, so the place is what finds the report's.
      const message = exchange === undefined ? undefined : catalog.messagesAt(place).find((it) => it.side === side);
      const apiName = fieldName && fieldName !== usual ? clip(fieldName, VALUE_CHARS) : undefined;
      return {
        kind,
        label: STOP_LABELS[kind],
        value: value && clip(value, VALUE_CHARS),
        place,
        agrees: isOpen && agrees === "neither" ? undefined : agrees,
        message,
        apiName,
      };
    }),
  };
}
