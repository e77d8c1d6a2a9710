const START = Date.parse("2024-03-04T09:10:00Z");
const STEP_MS = 20;
const PROVIDER = "provider.terraform-provider-acme_v1.2.3";
const HOST = "api.acme.dev";

const MESSAGE = /^(\w*)([<>]) (\S+) ?(.*)/;
const HEADER = /^ {2}([A-Z][\w-]*): (.*)/;
const RECORD = /^(P )?(\[[A-Z]+\]) (.*)/;
const PAUSE = /^after ([\d.]+)s$/;

/**
 * Writes real log text from a short drawing of it, for tests. The common indentation is dropped.
 *
 *     > POST /things {"name":"a"}    a request of the provider `acme`; `b> …` names one that overlaps others
 *     < 201 {"id":7}                 the answer to it; `b< …` answers the named one
 *       Retry-After: 3               a header of the message above
 *     after 30s                      time passes
 *     [ERROR] text                   a record of core, or with `P [WARN] text` of the provider
 *     anything else                  as it stands, on the console
 */
export function log(strings: TemplateStringsArray, ...values: unknown[]): string {
  const lines = dedent(String.raw(strings, ...values.map((it) => String(it).replaceAll("\n", "\n\0"))));
  const written: string[] = [];
  const transactions = new Map<string, number>();
  let time = START;
  let inMessage = false;
  for (const [index, line] of lines.entries()) {
    const header: RegExpExecArray | null = inMessage ? HEADER.exec(line) : null;
    const [message, record, pause] = [MESSAGE, RECORD, PAUSE].map((pattern) => pattern.exec(line));
    inMessage = Boolean(message ?? header);
    time += pause ? Number(pause[1]) * 1000 : STEP_MS;
    const stamp = new Date(time).toISOString();
    if (header) written[written.length - 1] += ` ${header[1]}=${quoted(header[2])}`;
    else if (message) {
      const [, name, sign, word, rest] = message;
      if (sign === ">") transactions.set(name, index);
      const id = `7c1e0000-0000-4000-8000-${String(transactions.get(name)).padStart(12, "0")}`;
      const said = sign === ">" ? request(word, rest) : response(word, rest);
      written.push(`${stamp} [DEBUG] ${PROVIDER}: ${said} tf_http_trans_id=${id}`);
    } else if (record) written.push(`${stamp} ${record[2].padEnd(7)} ${record[1] ? `${PROVIDER}: ` : ""}${record[3]}`);
    else if (!pause) written.push(line);
  }
  return `${written.join("\n")}\n`;
}

/** An error as Terraform prints it. */
export function printedError(summary: string, address?: string, detail?: string): string {
  const source = address ? [`  with ${address},`, "  on main.tf line 1:", ""] : [];
  const lines = [`Error: ${summary}`, "", ...source, ...(detail?.split("\n") ?? [])];
  return ["╷", ...lines.map((line) => `│ ${line}`), "╵"].join("\n");
}

/** What a provider that logs no traffic leaves of a failed step: its start, and the error. */
export function failedStep(verb: string, summary: string, detail?: string): string {
  return `acme_thing.a: ${verb}\n${printedError(summary, "acme_thing.a", detail)}\n`;
}

/** The drawing of an apply as `TF_LOG_PATH` holds it, with no console output: a refresh, and one write of `acme_thing.a`. */
export function loggedApply(refresh: string, action: "Create" | "Update" | "Delete", ...lines: string[]): string {
  return [
    "[INFO] Terraform version: 1.9.8",
    '[INFO] CLI command args: []string{"apply"}',
    "[DEBUG] Starting graph walk: walkPlan",
    refresh,
    "[DEBUG] Starting graph walk: walkApply",
    `[DEBUG] acme_thing.a: applying the planned ${action} change`,
    ...lines,
    "[DEBUG] provider: plugin exited",
  ].join("\n");
}

/** Core's remark on what a provider of the legacy SDK saved for `acme_thing.a`. */
export function tolerating(...problems: string[]): string {
  return [
    '[WARN] Provider "acme" produced an unexpected new value for acme_thing.a, but we are tolerating it because it is using the legacy plugin SDK.',
    "    The following problems may be the cause of any confusing errors from downstream operations:",
    ...problems.map((it) => `      - ${it}`),
  ].join("\n");
}

/** Lines for a drawing, made once for each number from 0. */
export function times(count: number, lines: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => lines(index)).join("\n");
}

function request(method: string, rest: string): string {
  const [uri, ...body] = rest.split(" ");
  const fields = `tf_http_req_method=${method} tf_http_req_uri=${quoted(uri)} tf_http_req_body=${quoted(body.join(" "))}`;
  return `Sending HTTP Request: tf_http_op_type=request ${fields} Host=${HOST}`;
}

function response(status: string, body: string): string {
  return `Received HTTP Response: tf_http_op_type=response tf_http_res_status_code=${status} tf_http_res_body=${quoted(body)}`;
}

function quoted(value: string): string {
  return `"${value.replaceAll('"', '\\"')}"`;
}

/** The later lines of a value that was put in start with a NUL, and keep the indentation that they have. */
function dedent(text: string): string[] {
  const lines = text.replace(/^\n/, "").trimEnd().split("\n");
  const indent = lines[0].search(/\S/);
  return lines.map((line) => (line.startsWith("\0") ? line.slice(1) : line.slice(indent)));
}
