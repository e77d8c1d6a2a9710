import { TECHNICAL_WORDS } from "../lib/text/vocabulary/technical-words";

const WORDS = TECHNICAL_WORDS.trim().split(/\s+/);
const BASE62 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const SYLLABLES = ["ba", "cor", "den", "fa", "gil", "hu", "lo", "mar", "nu", "pel", "ro", "sta", "ti", "vor", "wen"];
const RESOURCE_TYPES = 60;
const OBJECTS_IN_A_RUN = 6;
const RULE = "-".repeat(53);

type Json = string | number | boolean | Json[] | { [key: string]: Json };
type Shape = [key: string, make: () => Json][];

/** Made-up values, the same in every run of the benchmark. */
class Values {
  private state = 1;
  private now = Date.UTC(2026, 0, 5);

  below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  of<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  text(length: number, alphabet: ArrayLike<string>): string {
    return Array.from({ length }, () => this.of(alphabet)).join("");
  }

  uuid(): string {
    return [8, 4, 4, 4, 12].map((length) => this.text(length, "0123456789abcdef")).join("-");
  }

  name(): string {
    return `${this.text(3, SYLLABLES)}-${this.of(WORDS)}`;
  }

  time(): string {
    this.now += 1 + this.below(900);
    return new Date(this.now).toISOString();
  }

  /** The fields of one type of object: mostly settings, as in real APIs. */
  shape(depth = 0): Shape {
    return Array.from({ length: 6 + this.below(10) }, (): Shape[number] => {
      const key = `${this.of(WORDS)}_${this.of(WORDS)}`;
      const choices = [this.of(WORDS), this.of(WORDS), this.of(WORDS)];
      const inner = depth < 2 && this.below(6) === 0 ? this.shape(depth + 1) : undefined;
      if (inner) return [key, () => filled(inner)];
      return this.of<Shape[number]>([
        [`${key}_type`, () => this.of(choices)],
        [`${key}_mode`, () => this.of(choices)],
        [`${key}_enabled`, () => this.below(2) === 0],
        [`${key}_count`, () => this.below(5000)],
        [`${key}_at`, () => this.time()],
        [key, () => this.of(choices)],
      ]);
    });
  }
}

function filled(shape: Shape): Record<string, Json> {
  return Object.fromEntries(shape.map(([key, make]) => [key, make()]));
}

/**
 * One run after another of a made-up API's traffic. No record comes twice: each object has its own id, name, address and
 * settings, and each run its own token, which is added to `planted`.
 */
export function* freshTraffic(planted: Set<string>): Generator<string> {
  const values = new Values();
  const types = Array.from({ length: RESOURCE_TYPES }, () => ({ path: `${values.of(WORDS)}s`, shape: values.shape() }));
  const dump = (side: string, head: string, body?: Json): string =>
    `${values.time()} [DEBUG] provider.terraform-provider-widget_v1.0.0: widget API ${side} Details:\n` +
    `---[ ${side.toUpperCase()} ]${"-".repeat(39)}\n${head}\n\n${body ? JSON.stringify(body, null, 1) : ""}\n${RULE}\n`;

  for (;;) {
    const token = values.text(40, BASE62);
    planted.add(token);
    const call = (request: string, sent: Json | undefined, answer: Json): string =>
      dump("Request", `${request} HTTP/1.1\nHost: api.widget.com\nAuthorization: Bearer ${token}`, sent) +
      dump("Response", `HTTP/1.1 200 OK\nContent-Type: application/json\nX-Request-Id: ${values.uuid()}`, answer);

    yield `${values.time()} [INFO]  Terraform version: 1.9.8\n`;
    for (let count = 0; count < OBJECTS_IN_A_RUN; count++) {
      const { path, shape } = values.of(types);
      const id = values.uuid();
      const sent = { name: values.name(), ...filled(shape) };
      const object = { id, address: `10.${values.below(256)}.${values.below(256)}.${1 + values.below(250)}`, ...sent };
      const now = (status: string): Json => ({ ...object, status, updated_at: values.time() });
      yield call(`POST /v1/${path}`, sent, now("creating"));
      for (const status of ["creating", "creating", "ready"])
        yield call(`GET /v1/${path}/${id}`, undefined, now(status));
    }
  }
}
