import type { Dialect } from "../../dialect";
import { findStartLine, readWireMessage } from "../../wire";

// The AzureAD provider. Early versions have no id, and name the request in the response's banner.
const OPENING = /Begin AzureAD (?:Request|Response)/;
const CALL = /\b([A-Z]{3,7}) (https?:\/\/\S+?):?(?:\s|$)/;
const ID = /^Request ID: (\S+)/m;

export const azuread: Dialect = {
  id: "azuread",
  detail: "dump",
  read({ message }) {
    const { text } = message;
    const start = OPENING.test(text.slice(0, 200)) ? findStartLine(text, 0) : undefined;
    if (!start) return undefined;
    const banner = text.slice(0, start.from);
    const call = CALL.exec(banner);
    const dump = readWireMessage(message, start);
    return [{ ...dump, method: dump.method ?? call?.[1], url: dump.url ?? call?.[2], id: ID.exec(banner)?.[1] }];
  },
};
