import type { Dialect } from "../../dialect";

// gophercloud's round tripper (OpenStack) and its forks, in up to six records. Huawei's puts an id before each.
const LINE =
  /^(?:\[([\w-]+)\] API|Openstack|[A-Z]\w*(?:Cloud|Engine|Stack)) (Request|Response) (URL|Code|Headers|Body):\s*/;
const CALL = /^([A-Z]+) (\S+)/;

export const gophercloud: Dialect = {
  id: "gophercloud",
  detail: "dump",
  read({ message: { text } }) {
    const line = LINE.exec(text);
    if (!line) return undefined;
    const [{ length }, id, half, part] = line;
    const side = half === "Request" ? "request" : "response";
    const rest = text.slice(length);
    if (part === "Headers") return [{ side, id, headers: rest }];
    if (part === "Body") return [{ side, id, body: rest }];
    if (part === "Code") return /^\d{3}\b/.test(rest) ? [{ side, id, status: Number.parseInt(rest, 10) }] : undefined;
    const call = CALL.exec(rest);
    return call ? [{ side, id, method: call[1], url: call[2] }] : undefined;
  },
};
