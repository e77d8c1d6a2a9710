import type { Dialect } from "../../dialect";
import { firstWireMessage } from "../../wire";

// The AzureRM provider and go-azure-helpers. A response names its URL; the short forms stand in when a dump fails.
const HEAD = /^Azure\w* (?:Request:|Response(?: for (\S+):|:))/;
const SHORT_REQUEST = /^Azure\w* Request: ([A-Z]+) to (\S+)/;
const SHORT_RESPONSE = /^Azure\w* Response: (\d{3})\b.* for (\S+)/;

export const azurerm: Dialect = {
  id: "azurerm",
  detail: "dump",
  read({ message }) {
    const head = HEAD.exec(message.text);
    if (!head) return undefined;
    const request = SHORT_REQUEST.exec(message.text);
    if (request) return [{ side: "request", method: request[1], url: request[2] }];
    const response = SHORT_RESPONSE.exec(message.text);
    if (response) return [{ side: "response", status: Number(response[1]), url: response[2] }];
    const dump = firstWireMessage(message);
    return dump && [{ ...dump, url: dump.url ?? head[1] }];
  },
};
