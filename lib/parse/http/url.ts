export interface UrlParts {
  host: string;
  path: string;
  query: string;
}

const ORIGIN = /^[a-z]+:\/\/(?:[^/?#]*@)?([^/?#]*)/i;
const FIXED_SEGMENT = /^(?:v\d[a-z\d.]{0,10}|\d\.\d|\d{4}-\d\d-\d\d|[a-z]+\d[a-z]*|\D*)$/i;

/** Unlike `URL`, takes a bare path and leaves a malformed one as it was sent. */
export function splitUrl(url: string): UrlParts {
  const origin = ORIGIN.exec(url);
  const from = origin ? origin[0].length : 0;
  const mark = url.indexOf("?", from);
  return {
    host: origin ? origin[1] : "",
    path: url.slice(from, mark < 0 ? url.length : mark) || "/",
    query: mark < 0 ? "" : url.slice(mark + 1),
  };
}

/** A dump shows no scheme. Nearly every API speaks TLS, so it is assumed unless the port says otherwise. */
export function withHost(target: string, host: string | undefined): string {
  if (!host || !target.startsWith("/")) return target;
  if (host.includes("://")) return host.replace(/\/$/, "") + target;
  return `${/:(?:80|8080)$/.test(host) ? "http" : "https"}://${host}${target}`;
}

/** Whether two URLs can name one call, given that a logger may leave out the host, the base path or the query. */
export function samePath(one: string, other: string): boolean {
  if (one === other) return true;
  const a = splitUrl(one);
  const b = splitUrl(other);
  if (a.host && b.host) return a.host === b.host && a.path === b.path;
  return a.path === b.path || endsWithPath(a.path, b.path) || endsWithPath(b.path, a.path);
}

function endsWithPath(path: string, tail: string): boolean {
  return tail !== "/" && path.endsWith(tail.startsWith("/") ? tail : `/${tail}`);
}

export function lastSegment(url: string): string {
  const { path } = splitUrl(url);
  return path.slice(path.lastIndexOf("/", path.length - 2) + 1);
}

/** A segment with a digit is taken for an id, unless it is a version (`v1beta2`, `2013-04-01`) or a word like `oauth2`. */
export function isIdSegment(segment: string): boolean {
  return !FIXED_SEGMENT.test(segment);
}

export function withoutQuery(url: string): string {
  const mark = url.indexOf("?");
  return mark < 0 ? url : url.slice(0, mark);
}

/** A URL, query or form without the parameters that are made anew for each attempt. */
export function withoutSigning(text: string): string {
  return /signature=/i.test(text)
    ? text.replace(/(?<=^|[?&])(?:signature\w*|expires|timestamp|nonce)=[^&]*/gi, "")
    : text;
}
