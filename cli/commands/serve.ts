import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { Problem } from "../../lib/base/errors";
import { DEFAULT_PORT, type ServeOptions } from "../options";
import { asProblem, errorCode } from "../system";

const LOOPBACK = "127.0.0.1";
/** Beside `dist`, from where this code runs. */
const APP_FOLDER = fileURLToPath(new URL("../out/", import.meta.url));

export async function serve({ port }: ServeOptions): Promise<void> {
  if (!existsSync(`${APP_FOLDER}index.html`)) {
    throw new Problem("unreadable", "The app has not been built. Run `npm run build` in tfsift's folder.");
  }
  // `dev` looks files up on each request and has the browser revalidate them, so a new build shows at once.
  const files = sirv(APP_FOLDER, {
    dev: true,
    etag: true,
    setHeaders: (response) => response.setHeader("X-Content-Type-Options", "nosniff"),
  });
  const server = createServer(files);
  try {
    await listen(server, port ?? DEFAULT_PORT);
  } catch (error) {
    if (port !== undefined || errorCode(error) !== "EADDRINUSE") {
      throw asProblem(`Cannot listen on port ${port ?? DEFAULT_PORT}`, error);
    }
    await listen(server, 0);
  }
  process.stdout.write(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/\n`);
  process.stderr.write("tfsift: open that address in a browser. Logs stay in the page. Ctrl+C stops the server.\n");
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, LOOPBACK), "listening");
}
