import { addressParts } from "../parse/plan/address";

export const THING = "acme_thing.main";
export const THING_ID = "t-4821";

const HEADS = {
  create: ["will be created", "  +"],
  update: ["will be updated in-place", "  ~"],
  replace: ["must be replaced", "-/+"],
  delete: ["will be destroyed", "  -"],
  read: ["will be read during apply", " <="],
} as const;

/** One resource's diff as Terraform prints it, for tests. Each attribute's text may have several lines. */
export function diff(action: keyof typeof HEADS, address: string, ...attributes: string[]): string {
  const [headline, sign] = HEADS[action];
  const { mode, type, name } = addressParts(address);
  const body = attributes
    .flatMap((it) => it.split("\n"))
    .map((line) => `      ${/^[-+~ ]/.test(line) ? "" : "  "}${line}`);
  return [`  # ${address} ${headline}`, `${sign} ${mode} "${type}" "${name}" {`, ...body, "    }", ""].join("\n");
}

export function plan(...diffs: string[]): string {
  const counts = ["created", "updated", "destroyed"].map((word) => diffs.filter((it) => it.includes(word)).length);
  const totals = `Plan: ${counts[0]} to add, ${counts[1]} to change, ${counts[2]} to destroy.`;
  return ["Terraform will perform the following actions:", "", ...diffs, totals, ""].join("\n");
}

/** A plan that updates `THING`. */
export function update(...attributes: string[]): string {
  return plan(diff("update", THING, `id = "${THING_ID}"`, ...attributes));
}

export function replacement(...attributes: string[]): string {
  return plan(diff("replace", THING, `~ id = "${THING_ID}" -> (known after apply)`, ...attributes));
}

export function creation(...attributes: string[]): string {
  return plan(diff("create", THING, "+ id = (known after apply)", ...attributes));
}

/** A list's diff from elements such as `- "a"`. */
export function list(name: string, ...elements: string[]): string {
  return [
    `~ ${name} = [`,
    ...elements.map((it) => `    ${/^[-+] /.test(it) ? "" : "  "}${it}${it[0] === "#" ? "" : ","}`),
    "  ]",
  ].join("\n");
}

/** A block's or map's diff from a head such as `~ rule`. */
export function block(head: string, ...attributes: string[]): string {
  return [`${head} {`, ...attributes.flatMap((it) => it.split("\n")).map((line) => `    ${line}`), "  }"].join("\n");
}

export const REFRESHING = `${THING}: Refreshing state... [id=${THING_ID}]`;
export const MODIFYING = `${THING}: Modifying... [id=${THING_ID}]`;
export const CREATING = `${THING}: Creating...`;
export const MODIFIED = `${THING}: Modifications complete after 1s [id=${THING_ID}]

Apply complete! Resources: 0 added, 1 changed, 0 destroyed.`;
export const CREATED = `${THING}: Creation complete after 1s [id=${THING_ID}]

Apply complete! Resources: 1 added, 0 changed, 0 destroyed.`;

/** The console of an apply that went well, and of the next plan. */
export function appliedThen(first: string, second: string): string {
  const progress = first.includes("updated in-place") ? [MODIFYING, MODIFIED] : [CREATING, CREATED];
  return ["$ terraform apply", first, ...progress, "$ terraform plan", REFRESHING, second].join("\n");
}

/** A call and its answer, in the drawing that `log` takes. */
export function call(request: string, body: unknown, status = 200): string {
  return `> ${request}\n< ${status} ${typeof body === "string" ? body : JSON.stringify(body)}`;
}

export function read(body: unknown, status = 200): string {
  return call(`GET /things/${THING_ID}`, body, status);
}

export function write(method: string, sent: unknown, answer: unknown = "", status = answer ? 200 : 204): string {
  return call(
    `${method} /things/${THING_ID} ${typeof sent === "string" ? sent : JSON.stringify(sent)}`,
    answer,
    status,
  );
}

/** The drawing of a whole apply of `THING`: its refresh, the plan, and the calls of its update. */
export function updating(refresh: string, printed: string, ...calls: string[]): string {
  return [REFRESHING, refresh, printed, MODIFYING, ...calls, MODIFIED].join("\n");
}
