import { once } from "node:events";
import { createServer, request } from "node:http";
import { text } from "node:stream/consumers";
import { connect } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { Recording } from "../../lib/repro/replay/recording";
import { recordedCalls } from "../../lib/share/reproduction";
import { openTexts } from "../../lib/testing/open";
import { sampleExchange } from "../../lib/testing/sample-log";
import { createAuthority } from "./certificates";
import { ReplayProxy } from "./proxy";

const HOST = "api.widget.example";

async function startProxy() {
  const log = sampleExchange(1, "/v1/pools", '{"next":"http://localhost:81/v1/pools?page=2"}');
  const session = await openTexts([log], { unredacted: true });
  const recording = new Recording(recordedCalls(await session.analyse(), session.sources));
  const authority = await createAuthority();
  const proxy = new ReplayProxy(recording, authority);
  await proxy.listen();
  onTestFinished(() => proxy.close());
  const send = (options) => request({ host: "127.0.0.1", port: proxy.port, agent: false, ...options }).end();
  return { proxy, recording, authority, send };
}

test("it answers through a tunnel, under its own authority, and points links to loopback at itself", async () => {
  const { proxy, authority, send } = await startProxy();
  const [, socket] = await once(send({ method: "CONNECT", path: `${HOST}:443` }), "connect");
  const secured = connect({ socket, servername: HOST, ca: authority.certificate });
  secured.write(`GET /v1/pools HTTP/1.1\r\nHost: ${HOST}\r\nConnection: close\r\n\r\n`);
  expect(await text(secured)).toMatch(new RegExp(`^HTTP/1.1 200 .*"http://${proxy.address}/v1/pools\\?page=2"`, "s"));
});

test("it forwards nothing", async () => {
  const { recording, send } = await startProxy();
  let connections = 0;
  const other = createServer().on("connection", () => connections++);
  await once(other.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void other.close());
  const host = `127.0.0.1:${other.address().port}`;

  const [plain] = await once(send({ path: `http://${host}/x`, headers: { host } }), "response");
  const [, tunnel] = await once(send({ method: "CONNECT", path: host }), "connect");
  tunnel.write(`GET /x HTTP/1.1\r\nHost: ${host}\r\nConnection: close\r\n\r\n`);
  expect([plain.statusCode, await text(tunnel)]).toEqual([400, expect.stringContaining("no recorded answer")]);
  expect([connections, recording.misses]).toMatchObject([0, [{ count: 2 }]]);
});
