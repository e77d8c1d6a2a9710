import type { Dialect } from "../../dialect";

// The Fastly provider from 8.6 on: one record for the call, one for each header and one for the body.
const LINE = /^Fastly (?:--> ([A-Z]+) (\S+)|<-- (\d{3})|(Response )?(Header|Body): ?)/;

export const fastly: Dialect = {
  id: "fastly",
  detail: "dump",
  read({ message: { text } }) {
    const line = LINE.exec(text);
    if (!line) return undefined;
    const [{ length }, method, url, status, ofResponse, part] = line;
    if (method) return [{ side: "request", method, url }];
    if (status) return [{ side: "response", status: Number(status) }];
    const side = ofResponse ? "response" : "request";
    return [part === "Header" ? { side, headers: text.slice(length) } : { side, body: text.slice(length) }];
  },
};
