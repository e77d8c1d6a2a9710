import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const BUILT_APP = process.env.TFSIFT_BUILT_APP ?? fileURLToPath(new URL("../../out", import.meta.url));

export interface Site {
  url: string;
  /** The path of every request so far. */
  requests: string[];
  /** Paths that match are answered with 404. */
  withheld?: RegExp;
  stop(): Promise<void>;
}

/** A plain static host for the built app, on a port of its own, so that each test has a fresh origin. */
export async function serveSite({ folder = BUILT_APP, path = "/" } = {}): Promise<Site> {
  const serve = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    const url = request.url ?? "/";
    site.requests.push(url);
    request.url = url.slice(path.length - 1);
    if (url.startsWith(path) && !site.withheld?.test(url)) serve(request, response);
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const site: Site = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`,
    requests: [],
    stop: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
  return site;
}
