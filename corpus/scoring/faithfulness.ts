import { groupBy } from "../../lib/base/group";
import type { Count } from "./figures";

type Pair = [key: string, value: string];

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function leaves(node: unknown, key: string): Pair[] {
  if (node === null || typeof node !== "object") return [[key, String(node)]];
  return Object.entries(node).flatMap(([name, child]) => leaves(child, Array.isArray(node) ? key : name));
}

/** The parts of a request's target, the leaves of a JSON body, or one leaf of an indented body. */
function valuesOf(line: string): Pair[] {
  const target = /^[A-Z]+ (\/\S*) HTTP\/1\.1$/.exec(line)?.[1] ?? / tf_http_req_uri="([^"]*)"/.exec(line)?.[1];
  const [path, query] = target?.split(/\?(.*)/) ?? [];
  const parts = target ? [...path.split("/").map((part): Pair => ["/", part]), ...new URLSearchParams(query)] : [];
  const body = /_body=(".*") timestamp=/.exec(line)?.[1];
  const leaf = line.startsWith(" ") ? line.replace(/,$/, "") : undefined;
  const data = body ? parsed(String(parsed(body))) : leaf && (parsed(`{${leaf}}`) ?? parsed(`[${leaf}]`));
  return data === undefined ? parts : [...parts, ...leaves(data, "")];
}

/** Needs no labels: each value is compared with what stands in its place after redaction. */
export function scoreFaithfulness(input: string, output: string, count: Count): void {
  const outputLines = output.split("\n");
  const changes = input.split("\n").flatMap((line, at) => {
    const [before, after] = [valuesOf(line), valuesOf(outputLines[at] ?? "")];
    if (before.length > 0 && outputLines[at] !== line)
      count("shapes", before.length === after.length, `line ${at + 1}`);
    return before.length === after.length
      ? before.map(([key, from], index) => ({ key, from, to: after[index][1] }))
      : [];
  });

  // A credential may go only where it is one, and a short value is the same only under the same key.
  const comparable = changes.filter(({ key }) => !/secret|passw|token|key/i.test(key));
  for (const [value, all] of groupBy(comparable, ({ key, from }) => (from.length >= 8 ? from : `${key}=${from}`))) {
    if (all.some(({ from, to }) => from !== to))
      count(
        "equal",
        all.every(({ to }) => to === all[0].to),
        value.slice(0, 60),
      );
  }
  for (const [standIn, all] of groupBy(changes, ({ from, to }) => (from === to ? undefined : to))) {
    count(
      "different",
      all.every(({ from }) => from === all[0].from),
      standIn.slice(0, 60),
    );
  }
}
