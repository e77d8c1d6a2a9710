import { type GitHub, GitHubError } from "./github";

/** Starts the comment that the action keeps. */
const MARKER = "<!-- tfsift triage -->\n";

interface Post {
  body: string | null;
  /** Null for an account that was deleted. */
  user: { login: string; type: string } | null;
}

interface Comment extends Post {
  id: number;
}

interface Issue extends Post {
  title: string;
  labels: { name: string }[];
  pull_request?: object;
}

/** One issue and its comments. */
export class Thread {
  private constructor(
    private readonly github: GitHub,
    private readonly repository: string,
    private readonly path: string,
    private readonly issue: Issue,
  ) {}

  /** The issue is read afresh: the event that started the job may be of an earlier edit. */
  static async open(github: GitHub, repository: string, number: number): Promise<Thread> {
    const path = `/repos/${repository}/issues/${number}`;
    return new Thread(github, repository, path, await github.retrying(() => github.request<Issue>("GET", path)));
  }

  get isPullRequest(): boolean {
    return this.issue.pull_request !== undefined;
  }

  /** The issue's text, and then each comment of its author's. What others write is about other runs. */
  async reporterTexts(): Promise<string[]> {
    const { body, title, user } = this.issue;
    const comments = await this.github.retrying(() => this.comments());
    const own = comments.filter((it) => user && it.user?.login === user.login && !it.body?.startsWith(MARKER));
    // The title comes last, so that the lines of the text keep their numbers.
    return [`${body ?? ""}\n\n${title}\n`, ...own.map((comment) => `${comment.body ?? ""}\n`)];
  }

  async keepComment(markdown: string): Promise<"created" | "updated" | "unchanged"> {
    const { github } = this;
    const body = MARKER + markdown.trimEnd();
    const isOurs = await this.authorTest();
    // Each attempt looks first, since a comment may have been made although its request failed.
    return github.retrying(async () => {
      const ours = (await this.comments()).find((comment) => isOurs(comment) && comment.body?.startsWith(MARKER));
      if (ours?.body === body) return "unchanged";
      if (ours) await github.request("PATCH", `/repos/${this.repository}/issues/comments/${ours.id}`, { body });
      else await github.request("POST", `${this.path}/comments`, { body });
      return ours ? "updated" : "created";
    });
  }

  /** Adds the labels that are wanted, and takes off those that are not. Any other is left alone. */
  async keepLabels(wanted: ReadonlyMap<string, boolean>): Promise<void> {
    const { github, path, issue } = this;
    for (const [label, isWanted] of wanted) {
      if (isWanted === issue.labels.some(({ name }) => name.toLowerCase() === label.toLowerCase())) continue;
      await github.retrying(() =>
        isWanted
          ? github.request("POST", `${path}/labels`, { labels: [label] })
          : unless(404, github.request("DELETE", `${path}/labels/${encodeURIComponent(label)}`)),
      );
    }
  }

  private comments(): Promise<Comment[]> {
    return this.github.list(`${this.path}/comments`);
  }

  /** Anyone can type the marker. A workflow's or an app's token may not ask who it is, but only those post as a bot. */
  private async authorTest(): Promise<(post: Post) => boolean> {
    const { github } = this;
    const self = await github.retrying(() => unless(403, github.request<{ login: string }>("GET", "/user")));
    return ({ user }) => (self ? user?.login === self.login : user?.type === "Bot");
  }
}

function unless<Result>(status: number, request: Promise<Result>): Promise<Result | undefined> {
  return request.catch((error) => {
    if (error instanceof GitHubError && error.status === status) return undefined;
    throw error;
  });
}
