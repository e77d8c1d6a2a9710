import type { Steps } from "../../base/steps";
import type { Run } from "../../model/run/picture";
import type { Exchange } from "../../parse/http/exchange";
import { pathSegments } from "../../parse/http/values";
import { child, type Tree } from "../../parse/values/tree";
import { detach } from "../../source/source";
import { idsIn } from "../values/blanks";

/** What one side's traffic tells of the objects that it is about. */
export interface Objects {
  /** Ids that it sent before any write had returned them: they come from its state or its configuration. */
  given: Set<string>;
  /** Segments of its paths, and the ids that its writes returned, in lower case. */
  addressed: Set<string>;
  /** Segments that are an object's name although they read like the API's own words, in lower case. */
  names: Set<string>;
}

const NAME_KEYS = ["name", "id", "slug", "key"];
/** The body of a write's answer is searched this far for new ids. */
const SEARCHED_CHARS = 100_000;

export function* objectsOf(runs: readonly Run[], exchanges: readonly Exchange[]): Steps<undefined, Objects> {
  const [given, made, addressed, names] = [0, 1, 2, 3].map(() => new Set<string>());
  for (const { id } of runs.flatMap(({ steps }) => steps)) if (id) names.add(id.replace(/^.*[/:]/s, "").toLowerCase());
  for (const { url, path, intent, request, response, operation } of exchanges) {
    for (const id of idsIn(`${url} ${request.body.text}`)) if (!made.has(id)) given.add(detach(id));
    const segments = pathSegments(path);
    const last = segments.at(-1);
    const mayBeName = last !== undefined && !operation && !addressed.has(last) && !/\d/.test(last);
    if (mayBeName && valuesOf(response?.body.tree, NAME_KEYS).includes(last)) names.add(last);
    for (const segment of segments) addressed.add(segment);
    if (intent !== "read" && response) {
      for (const id of idsIn(response.body.text.slice(0, SEARCHED_CHARS))) if (!given.has(id)) made.add(detach(id));
      for (const id of valuesOf(response.body.tree, ["id"])) addressed.add(detach(id));
    }
    yield;
  }
  return { given, addressed, names };
}

/** Of the object that an answer is about: the root, or what an envelope such as `result` holds. */
function valuesOf(tree: Tree | undefined, keys: readonly string[]): string[] {
  const objects = tree?.kind === "object" ? [tree, ...tree.children] : [];
  return objects.flatMap((object) => keys.flatMap((key) => child(object, key)?.text.toLowerCase() || []));
}
