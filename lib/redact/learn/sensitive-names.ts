import { detach } from "../../source/source";
import type { Segment } from "../segment";
import { keyRole, snakeCase } from "./key-roles";
import { isCommonplace } from "./looks";

/** An attribute whose value a plan hides. */
export interface SensitiveName {
  /** In snake case. */
  name: string;
  /** "" where it is not known. */
  resourceType: string;
}

const COLOUR = /\x1b\[[\d;]*m/g;
const HIDDEN = /([\w.-]+)\\?"?(?: += |: +)(?:.* [-=]> )?[(<]sensitive/;
const RESOURCE = /(?:resource|data)(?:\x1b\[[\d;]*m)* \\?"([\w-]+)/g;
const LONGEST_LINE = 400;

/** Reads the raw lines and no records, so that it costs little more than a search. */
export function sensitiveNames({ source, blocks: [first, end] }: Segment): SensitiveName[] {
  const names = new Map<string, SensitiveName>();
  for (let block = first; block < end; block++) {
    const text = source.text(block);
    const marks = /[(<]sensitive/g;
    let resourceType: string | undefined;
    let searched = 0;
    for (const { index } of text.matchAll(marks)) {
      const before = text.slice(Math.max(0, index - LONGEST_LINE), index);
      const line = `${before.slice(before.lastIndexOf("\n") + 1)}(sensitive`.replace(COLOUR, "");
      const name = snakeCase(HIDDEN.exec(line)?.[1] ?? "");
      if (name === "" || keyRole(name).is === "secret") continue;
      resourceType = lastResourceType(text.slice(searched, index)) ?? resourceType ?? typeAtEndOf(block - 1);
      searched = index;
      names.set(`${resourceType}.${name}`, { name, resourceType });
    }
  }
  return [...names.values()];

  function typeAtEndOf(block: number): string {
    return (block >= 0 && lastResourceType(source.text(block))) || "";
  }
}

function lastResourceType(text: string): string | undefined {
  let type: string | undefined;
  for (const match of text.matchAll(RESOURCE)) type = match[1];
  return type && detach(type);
}

/** Many things are called `value` or `name`, so such a name counts only in the traffic of its own resource type. */
export function isGenericName(name: string): boolean {
  return (!name.includes("_") && isCommonplace(name)) || keyRole(name).is !== "unknown";
}
