import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Answer {
  status: number;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
}

interface Comment {
  id: number;
  body: string;
  user: { login: string; type: string };
}

export const REPORTER = { login: "reporter", type: "User" };
const BOT = { login: "github-actions[bot]", type: "Bot" };
const ISSUE = "/api.github.com/repos/acme/provider/issues/7";
const PAGE_SIZE = 2;

/** One issue of GitHub's API, and its files, on a local port. A request's host is the first part of its path. */
export class MockGitHub {
  issue = { title: "A bug", body: "" as string | null, user: REPORTER, labels: [] as { name: string }[] };
  readonly comments: Comment[] = [];
  /** By address, without the scheme. */
  readonly files = new Map<string, Answer>();
  readonly requests: { call: string; token: string | undefined }[] = [];
  /** Whose token it is. Only a person's may ask. */
  self = BOT;
  /** Sees each request first. It may answer in the API's place, and `proceed` lets the API act all the same. */
  intercept: (call: string, proceed: () => Answer) => Answer | "hang up" | undefined = () => undefined;
  origin = "";

  private readonly server = createServer(async (request, response) => {
    const answer = this.receive(request, await text(request));
    if (answer === "hang up") response.destroy();
    else response.writeHead(answer.status, answer.headers).end(answer.body);
  });

  /** Sends every request here, whatever its host. */
  readonly fetch: typeof fetch = (url, init) => fetch(String(url).replace(/^https?:\//, this.origin), init);

  async start(): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  addComment(body: string, user = REPORTER): Comment {
    const comment = { id: this.comments.length + 100, body, user };
    this.comments.push(comment);
    return comment;
  }

  private receive({ method, url = "", headers }: IncomingMessage, body: string): Answer | "hang up" {
    const { pathname, searchParams } = new URL(url, this.origin);
    const call = `${method} ${pathname}`;
    this.requests.push({ call, token: headers.authorization });
    const proceed = (): Answer =>
      this.files.get(pathname.slice(1)) ?? this.api(call, Number(searchParams.get("page") ?? 1), body);
    return this.intercept(call, proceed) ?? proceed();
  }

  private api(call: string, page: number, sent: string): Answer {
    const { issue, comments, self } = this;
    const json = (body: unknown, headers = {}): Answer => ({ status: 200, headers, body: JSON.stringify(body) });
    const { body = "", labels = [] }: { body?: string; labels?: string[] } = JSON.parse(sent || "{}");
    if (body.length > 65_536) return { status: 422 };
    if (call === "GET /api.github.com/user") return self === BOT ? { status: 403 } : json(self);
    if (call === `GET ${ISSUE}`) return json(issue);
    if (call === `GET ${ISSUE}/comments`) {
      const link = `<https:/${ISSUE}/comments?page=${page + 1}>; rel="next"`;
      const end = page * PAGE_SIZE;
      return json(comments.slice(end - PAGE_SIZE, end), end < comments.length ? { link } : {});
    }
    if (call === `POST ${ISSUE}/comments`) return json(this.addComment(body, self));
    if (call === `POST ${ISSUE}/labels`) return json(issue.labels.push(...labels.map((name) => ({ name }))));
    const label = issue.labels.findIndex(({ name }) => call === `DELETE ${ISSUE}/labels/${encodeURIComponent(name)}`);
    if (label >= 0) return json(issue.labels.splice(label, 1));
    const comment = comments.find(({ id }) => call === `PATCH ${ISSUE.slice(0, -1)}comments/${id}`);
    return comment ? json(Object.assign(comment, { body })) : { status: 404 };
  }
}
