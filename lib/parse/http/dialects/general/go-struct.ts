import type { Dialect, Piece } from "../../dialect";
import { headersOfValue } from "../../header-text";

// An `http.Request` or `http.Response` printed with `%v` or `%+v`. Its body is only a pointer.
const STRUCT =
  /\{(?:Method:)?([A-Z]{3,7}) (?:URL:)?(https?:\/\/\S+) (?:Proto:)?HTTP\/|\{(?:Status:)?([1-5]\d\d) [\w '-]{0,40}?(?:StatusCode:)?\3 (?:Proto:)?HTTP\//g;
const HEADER_MAP = /^[^[]{0,60}(map\[.*?\]\])/;

export const goStruct: Dialect = {
  id: "go-struct",
  family: "home-made",
  detail: "summary",
  read({ kind, message: { text } }) {
    if (kind !== "log" || !text.includes("HTTP/")) return undefined;
    const wording = `struct ${/^[A-Za-z ]{0,60}?(?= *(?:GET|POST|PUT|PATCH|DELETE|[^A-Za-z ]))/.exec(text)?.[0] ?? ""}`;
    const pieces = [...text.matchAll(STRUCT)].map((match): Piece => {
      const [{ length }, method, url, status] = match;
      const map = HEADER_MAP.exec(text.slice(match.index + length, match.index + 8192))?.[1];
      const shared = { headers: map && headersOfValue(map), wording };
      return method
        ? { side: "request", method, url, ...shared }
        : { side: "response", status: Number(status), ...shared };
    });
    return pieces.length > 0 ? pieces : undefined;
  },
};
