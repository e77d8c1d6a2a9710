// Answers from a recording. It opens no connection, so it can forward nothing.
import { once } from "node:events";
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { buffer } from "node:stream/consumers";
import { type SecureContext, TLSSocket } from "node:tls";
import { gunzipSync } from "node:zlib";
import { redirectUrls } from "../../lib/repro/replay/loopback";
import type { Answer } from "../../lib/repro/replay/messages";
import type { Miss, Recording } from "../../lib/repro/replay/recording";
import { asProblem } from "../system";
import { type Authority, certify } from "./certificates";

const LOOPBACK = "127.0.0.1";
const TLS_HANDSHAKE = 0x16;
/** Clients neither try this again, nor take it to mean that an object is gone. */
const NO_ANSWER: Answer = {
  status: 400,
  headers: [["content-type", "application/json"]],
  body: '{"message":"tfsift replay has no recorded answer to this request"}',
};
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

export class ReplayProxy {
  /** Whether a client would not accept the certificate. */
  isDistrusted = false;
  onMiss: ((miss: Miss) => void) | undefined;
  private readonly contexts = new Map<string, Promise<SecureContext>>();
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer((socket) => this.accept(socket));
  private readonly http = createHttpServer((request, response) => {
    this.respond(request, response).catch(() => response.destroy());
  }).on("connect", ({ url = "" }, socket: Socket) => {
    socket.write("HTTP/1.1 200 Connection established\r\n\r\n");
    this.route(socket, url.replace(/:\d+$/, "").replace(/^\[|\]$/g, ""));
  });

  constructor(
    private readonly recording: Recording,
    private readonly authority: Authority,
  ) {}

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  get address(): string {
    return `${LOOPBACK}:${this.port}`;
  }

  async listen(port = 0): Promise<void> {
    await once(this.server.listen(port, LOOPBACK), "listening").catch((error) => {
      throw asProblem(`Cannot listen on ${LOOPBACK}:${port}, the port of this folder's proxy`, error);
    });
  }

  close(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private accept(socket: Socket): void {
    this.sockets.add(socket);
    socket.on("error", () => {}).on("close", () => this.sockets.delete(socket));
    this.route(socket, LOOPBACK);
  }

  /** Both a new connection and a tunnel may go on with TLS or with plain HTTP. */
  private route(socket: Socket, host: string): void {
    socket.once("data", (start) => {
      socket.pause().unshift(start);
      if (start[0] === TLS_HANDSHAKE) return void this.secure(socket, host).catch(() => socket.destroy());
      this.http.emit("connection", socket);
      socket.resume();
    });
    socket.resume();
  }

  private async secure(socket: Socket, host: string): Promise<void> {
    const context = this.contexts.get(host) ?? certify(host, this.authority);
    this.contexts.set(host, context);
    const secured = new TLSSocket(socket, {
      isServer: true,
      secureContext: await context,
      ALPNProtocols: ["http/1.1"],
    });
    secured.on("error", ({ code = "" }) => {
      this.isDistrusted ||= /BAD_CERTIFICATE|UNKNOWN_CA|CERTIFICATE_UNKNOWN/.test(code);
    });
    this.http.emit("connection", secured);
  }

  private async respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "", url = "", headers } = request;
    // Not by `URL`, which would tidy a malformed path away.
    const [, path = "", query = ""] = /^(?:https?:\/\/[^/?]*)?([^?]*)\??(.*)/i.exec(url) ?? [];
    const sent = await buffer(request);
    const found = this.recording.answer({
      method,
      host: headers.host ?? "",
      path,
      query,
      headers: Object.entries(headers)
        .map(([name, value]) => `${name}: ${value}`)
        .join("\n"),
      body: (headers["content-encoding"] === "gzip" ? gunzipSync(sent) : sent).toString(),
    });
    if ("reason" in found) this.onMiss?.(found);
    const answer = "reason" in found ? NO_ANSWER : found;
    response.statusCode = answer.status;
    for (const [name, value] of answer.headers) {
      if (HEADER_NAME.test(name))
        response.appendHeader(name, redirectUrls(value, this.address).replace(/[^\t -~]/g, "?"));
    }
    response.end(redirectUrls(answer.body, this.address));
  }
}
