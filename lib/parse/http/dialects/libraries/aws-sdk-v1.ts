import type { Dialect, Piece } from "../../dialect";
import { operationOf } from "../../operation";
import { readFramedMessages } from "../../wire";

// aws-sdk-go's own logger. A response's body follows its headers as a record of its own.
// Terraform 0.12 tears lines under load, so the heading or the frame may be missing.
const OPENING =
  /DEBUG: (?:Request|Response) [^/\n]{1,60}\/(\S+) Details:(?:\s+---\[ RE[A-Z -]+\]-+)?|---\[ REQUEST POST-SIGN \]-+/g;
const TAG = "[aws-sdk-go]";
const ROOT_ELEMENT = /^(?:<\?xml[^>]*>\s*)?<(\w+)Response\b/;

function readBody(text: string): Piece[] {
  const body = text.slice(TAG.length).trim();
  // Remarks on retries and signing.
  if (/^(?:DEBUG|ERROR|WARNING)\b/.test(body)) return [];
  return [{ side: "response", body, operation: ROOT_ELEMENT.exec(body)?.[1] }];
}

export const awsSdkV1: Dialect = {
  id: "aws-sdk-v1",
  family: "sdk-transport",
  detail: "dump",
  read({ message }) {
    const { text } = message;
    const dumps = text.includes("DEBUG: Re") || text.includes("POST-SIGN") ? readFramedMessages(message, OPENING) : [];
    if (dumps.length === 0) return text.startsWith(TAG) ? readBody(text) : undefined;
    return dumps.map(([[, operation], piece]) => ({
      ...piece,
      operation: operation ?? operationOf("", piece.headers, piece.body ?? "")?.name,
      body: piece.side === "response" ? piece.body || undefined : piece.body,
    }));
  },
};
