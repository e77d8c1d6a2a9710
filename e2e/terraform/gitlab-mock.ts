import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export const GITLAB_TOKEN = ["glpat", "x7Kq2Vd9Lm4Rt8Zp3Hn6"].join("-");

export interface GitlabMock {
  url: string;
  /** The method and path of each request so far. */
  requests: string[];
  /** Answers in place of the topic. */
  readAnswer?: [status: number, body: object];
  stop(): Promise<void>;
}

/** A little of GitLab's API, with two faults: it trims a topic's description, and gives a project no namespace. */
export async function startGitlab(): Promise<GitlabMock> {
  let topic: object | undefined;
  const answer = (route: string, body: string): [number, object] => {
    if (route === "GET /user") return [200, { id: 4471, username: "mfarquhar" }];
    if (route.startsWith("GET /projects/")) return [200, { id: 58213, name: "claims" }];
    if (route === "POST /topics") {
      const sent = JSON.parse(body);
      const created = { id: 73019, ...sent, description: sent.description.trim() };
      topic = created;
      return [201, created];
    }
    if (route === "GET /topics/73019" && topic) return mock.readAnswer ?? [200, topic];
    return route === "GET /version" ? [200, { version: "16.4.1" }] : [404, { message: "404 Not Found" }];
  };
  const server = createServer(async (request, response) => {
    const route = `${request.method} ${request.url?.replace(/^\/api\/v4|\?.*/g, "")}`;
    mock.requests.push(route);
    const isSignedIn = JSON.stringify(request.headers).includes(GITLAB_TOKEN);
    const [status, body] = isSignedIn ? answer(route, await text(request)) : [401, { message: "401 Unauthorized" }];
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const mock: GitlabMock = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/v4/`,
    requests: [],
    stop: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
  return mock;
}
