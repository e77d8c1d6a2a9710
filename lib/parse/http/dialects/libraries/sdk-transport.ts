import type { Dialect } from "../../dialect";
import { readFramedMessages } from "../../wire";

// `logging.NewTransport` of terraform-plugin-sdk. It prints nothing to pair by, but Vault's copy puts an id first.
const ID = /^\[([\w-]*\d[\w-]*)\] /;
const OPENING = /---\[ (?:REQUEST|RESPONSE) \]-+/g;

export const sdkTransport: Dialect = {
  id: "sdk-transport",
  detail: "dump",
  read({ message }) {
    if (!message.text.includes("---[ RE")) return undefined;
    const pieces = readFramedMessages(message, OPENING).map(([, piece]) => piece);
    if (pieces.length === 1) pieces[0].id = ID.exec(message.text)?.[1];
    return pieces.length > 0 ? pieces : undefined;
  },
};
