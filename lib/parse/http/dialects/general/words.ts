import type { Dialect } from "../../dialect";
import { readLooseLines, readWordedLines } from "../../loose/lines";

// Home-made logging in words: `Calling PUT /a`, then `Response code: 204`, with headers and bodies after a label or
// on the lines that follow. client-go's `GET URL 200 OK in 12 milliseconds` is one of these.
export const words: Dialect = {
  id: "words",
  family: "home-made",
  detail: "summary",
  read: readWordedLines,
  follow: readLooseLines,
};
