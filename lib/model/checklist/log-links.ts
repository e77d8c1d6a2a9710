import { detach } from "../../source/source";
import type { MarkedLine } from "../progress/markup";

/** A link in an issue that seems to lead to a log. tfsift never follows it. */
export interface LogLink {
  url: string;
  line: number;
}

const LINK = /(?:\[([^\]]{0,200})\]\()?(https?:\/\/[^\s<>"'`)\]/]+\/[^\s<>"'`)\]]*[^\s<>"'`)\].,;:])/g;
const LOG_FILE = /\.(?:log|txt|out)(?:\.(?:gz|zip))?$|(?:log|debug|trace|crash)[^/]*\.(?:gz|zip|json)$/i;
const SPEAKS_OF_LOG = /\b(?:logs?|debug|trace|(?:panic|crash) output)\b/i;
const PASTE_SITE = /^https?:\/\/(?:gist\.|(?:www\.)?\w*(?:paste|hastebin))/;
/** What a template or a maintainer links to beside a log. */
const NO_LOG =
  /\/(?:docs?|internals|issues|pull|blob|commit|releases)\/|\.(?:png|jpe?g|gif|tf|md|html)(?:$|#)|\/assets\/|keybase/i;
const MOST_LINKS = 5;

/** Finds the links to logs among the lines that a reporter wrote. */
export class LogLinks {
  readonly links: LogLink[] = [];
  private heading = "";

  add({ text, number, heading, fence }: MarkedLine): void {
    this.heading = heading ?? this.heading;
    if (this.links.length >= MOST_LINKS || !text.includes("://")) return;
    // In a fence, only a link that stands alone is no part of some output.
    if (fence !== undefined && !/^\s*https?:\S+\s*$/.test(text)) return;
    const words = `${this.heading} ${text.replace(/https?:\S+/g, "")}`;
    for (const [, label = "", url] of text.matchAll(LINK)) {
      const isFile = LOG_FILE.test(label) || (LOG_FILE.test(url) && !/=\s*"/.test(text));
      const isPaste = PASTE_SITE.test(url) && !/config|reproduc|\bcode\b/i.test(words);
      const isLog = !NO_LOG.test(url) && (isFile || isPaste || (SPEAKS_OF_LOG.test(words) && !url.endsWith("/")));
      if (isLog && !this.links.some((it) => it.url === url)) this.links.push({ url: detach(url), line: number });
    }
  }
}
