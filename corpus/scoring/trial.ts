import type { Session } from "../../lib/engine/session";
import type { Profile } from "../../lib/redact/settings";
import { type JsonReport, jsonReport } from "../../lib/share/json";
import { openTexts } from "../../lib/testing/open";
import { type Case, inputBytes, inputTexts, type Truth } from "../cases";
import type { Count } from "./figures";

type Input = string | Uint8Array;
type Options = Parameters<typeof openTexts>[1];

/** Does for one case, in this process, what `tfsift redact` and `tfsift analyze` do. A failure gives `undefined`. */
export class Trial {
  readonly truth: Truth;
  readonly files: Uint8Array[];
  readonly texts: string[];
  private readonly redactedLogs = new Map<Profile, string | undefined>();

  constructor(
    testCase: Case,
    readonly count: Count,
  ) {
    this.truth = testCase.truth;
    this.files = inputBytes(testCase);
    this.texts = inputTexts(testCase);
  }

  async redactedLog(profile: Profile): Promise<string | undefined> {
    if (!this.redactedLogs.has(profile)) this.redactedLogs.set(profile, await this.redact(this.files[0], profile));
    return this.redactedLogs.get(profile);
  }

  redact(input: Input, profile: Profile): Promise<string | undefined> {
    return this.run(`redact (${profile})`, [input], { profile }, checkedText);
  }

  analyze(inputs: Input[], options: Options): Promise<JsonReport | undefined> {
    return this.run("analyze", inputs, options, async (session) => jsonReport(await session.analyse(), session.inputs));
  }

  private async run<Result>(
    command: string,
    inputs: Input[],
    options: Options,
    use: (session: Session) => Promise<Result>,
  ): Promise<Result | undefined> {
    let session: Session | undefined;
    try {
      session = await openTexts(inputs, options);
      const result = await use(session);
      this.count("runs", true, command);
      return result;
    } catch (error) {
      this.count("runs", false, `${command} failed: ${describe(error)}`);
      return undefined;
    } finally {
      session?.close();
    }
  }
}

async function checkedText({ redaction }: Session): Promise<string> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of redaction?.checkedBytes(0) ?? []) chunks.push(chunk.slice());
  return Buffer.concat(chunks).toString();
}

/** The corpus's secrets are made up, so here the message and the innermost frame may be shown. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return `${String(error).slice(0, 300)} ${error.stack?.match(/^\s+(at .*)/m)?.[1] ?? ""}`;
}
