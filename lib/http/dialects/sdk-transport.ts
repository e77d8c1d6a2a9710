import type { Dialect } from "../dialect";
import { readFramedMessages } from "../wire";

// `logging.NewTransport` of terraform-plugin-sdk. It prints nothing to pair by.
const OPENING = /---\[ (?:REQUEST|RESPONSE) \]-+/g;

export const sdkTransport: Dialect = {
  id: "sdk-transport",
  detail: "dump",
  read({ message }) {
    if (!message.text.includes("---[ RE")) return undefined;
    const pieces = readFramedMessages(message, OPENING).map(([, piece]) => piece);
    return pieces.length > 0 ? pieces : undefined;
  },
};
