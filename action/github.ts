import { setTimeout } from "node:timers/promises";
import { Problem } from "../lib/base/errors";

// Octokit would do this, but one of its dependencies needs Node 22, and tfsift is built with Node 20 too.

export interface Connection {
  apiUrl: string;
  token: string;
  fetch: typeof fetch;
  wait(milliseconds: number): Promise<unknown>;
}

export const NETWORK: Pick<Connection, "fetch" | "wait"> = { fetch, wait: setTimeout };

/** An answer that is no success. The status is 0 if none came. */
export class GitHubError extends Problem {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super("unreadable", message);
  }
}

const ATTEMPTS = 4;
const TIMEOUT_MS = 30_000;
/** GitHub asks for at least this where it names no time. */
const DEFAULT_WAIT_MS = 60_000;
const LONGEST_WAIT_MS = 5 * 60_000;
const NEXT_PAGE = /<([^>]+)>; *rel="next"/;

/** GitHub's REST API, with its pages and rate limits. */
export class GitHub {
  constructor(private readonly connection: Connection) {}

  /** Tries again after a failure of the network or the server, so `call` must be safe to repeat. */
  async retrying<Result>(call: () => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await call();
      } catch (error) {
        const isPassing = error instanceof GitHubError && (error.status === 0 || error.status >= 500);
        if (!isPassing || attempt === ATTEMPTS) throw error;
        await this.connection.wait(1000 * attempt ** 2);
      }
    }
  }

  async request<Body>(method: string, path: string, body?: object): Promise<Body> {
    return (await this.send(method, this.connection.apiUrl + path, body)).body as Body;
  }

  async list<Item>(path: string): Promise<Item[]> {
    const { apiUrl } = this.connection;
    const items: Item[] = [];
    // The token goes to no other address.
    for (let url: string | undefined = `${apiUrl}${path}?per_page=100`; url?.startsWith(`${apiUrl}/`); ) {
      const page = await this.send("GET", url);
      items.push(...(page.body as Item[]));
      url = NEXT_PAGE.exec(page.headers.get("link") ?? "")?.[1];
    }
    return items;
  }

  /** A request that met a rate limit was not carried out, so any may be sent again. */
  private async send(method: string, url: string, body?: object): Promise<{ headers: Headers; body: unknown }> {
    const call = `${method} ${new URL(url).pathname}`;
    for (let attempt = 1; ; attempt++) {
      const { response, text } = await this.exchange(method, url, body).catch(() => {
        throw new GitHubError(0, `GitHub did not answer ${call}. Run the job again.`);
      });
      const { ok, status, headers } = response;
      if (ok) return { headers, body: text === "" ? undefined : JSON.parse(text) };
      const wait = rateLimitWait(response, text);
      if (wait === undefined)
        throw new GitHubError(status, `GitHub answered ${call} with ${status}. ${advice(status)}`);
      if (wait > LONGEST_WAIT_MS || attempt === ATTEMPTS) {
        const minutes = Math.ceil(wait / 60_000);
        throw new GitHubError(429, `GitHub's rate limit is used up. Run the job again in ${minutes} min.`);
      }
      await this.connection.wait(wait);
    }
  }

  private async exchange(method: string, url: string, body?: object): Promise<{ response: Response; text: string }> {
    const { fetch, token } = this.connection;
    const response = await fetch(url, {
      method,
      headers: {
        accept: "application/vnd.github+json",
        authorization: `Bearer ${token}`,
        "content-type": "application/json",
        "user-agent": "tfsift",
        "x-github-api-version": "2022-11-28",
      },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return { response, text: await response.text() };
  }
}

/** In milliseconds; undefined if the answer is about no rate limit. */
function rateLimitWait({ status, headers }: Response, text: string): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const after = Number(headers.get("retry-after"));
  if (after > 0) return after * 1000;
  if (headers.get("x-ratelimit-remaining") === "0") {
    return Math.max(Number(headers.get("x-ratelimit-reset")) * 1000 - Date.now(), 0) + 1000;
  }
  return status === 429 || /rate limit/i.test(text) ? DEFAULT_WAIT_MS : undefined;
}

function advice(status: number): string {
  if (status === 401) return "The token is not valid.";
  if (status === 403) return "The workflow needs the permission `issues: write`, and the issue must not be locked.";
  if (status === 404 || status === 410) return "The issue is gone, or the token cannot see it.";
  return status >= 500 ? "Run the job again." : "Check the action's inputs.";
}
