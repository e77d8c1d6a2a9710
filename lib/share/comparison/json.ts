import {
  type Both,
  both,
  type Change,
  type Comparison,
  type Detail,
  type Difference,
  type SideSummary,
} from "../../compare/comparison";
import type { Action } from "../../parse/plan/plan";
import type { Severity } from "../../rules/rule";
import { type JsonPlace, locator } from "../json";
import { wordingOf } from "./words";

// Programs rely on these shapes. A field may be added; to change or remove one is a new format.
const JSON_FORMAT = 1;

interface JsonField extends Both<string | null>, Pick<Detail, "part" | "name" | "count"> {
  places: Both<JsonPlace | null>;
}

interface JsonEntry {
  change: Change;
  /** Its position among all differences, from 1 for the likeliest cause. */
  rank: number;
  resources: string[];
  fields: JsonField[];
  places: Both<JsonPlace[]>;
}

type JsonSide = Pick<SideSummary, "commands" | "outcome" | "calls"> & Record<"duration" | "changes", number | null>;

export interface JsonComparison extends Both<JsonSide> {
  format: typeof JSON_FORMAT;
  alike: boolean;
  /** Of the difference whose rank is 1. */
  lead: { kind: Difference["kind"]; summary: string; reason: string; cause: boolean } | null;
  caveats: string[];
  versions: ({ name: string } & Both<string | null>)[];
  calls: (JsonEntry & {
    method: string;
    path: string;
    operation: string | null;
    provider: string | null;
    count: number;
  })[];
  plan: (JsonEntry & { address: string } & Both<Action | null>)[];
  errors: (JsonEntry & { summary: string })[];
  findings: (JsonEntry & { rule: string; severity: Severity; message: string })[];
  /** In milliseconds. */
  time: ({ what: string } & Both<number>)[];
}

type OfKind<Kind> = Extract<Difference, { kind: Kind }>;

/** `inputs` tells for each input which file it came from. */
export function jsonComparison(comparison: Comparison, inputs: readonly { file: number }[]): JsonComparison {
  const { alike, differences, lead, caveats } = comparison;
  const locate = locator(inputs.map(({ file }) => file));
  const ranks = new Map(differences.map((difference, at) => [difference, at + 1]));
  const ofKind = <Kind extends Difference["kind"]>(kind: Kind): OfKind<Kind>[] =>
    differences.filter((it): it is OfKind<Kind> => it.kind === kind);

  function entry<Own>(difference: Difference, own: Own): JsonEntry & Own {
    const { change, resources, details, places } = difference;
    const fields = details.map(({ part, name, count, ...detail }) => ({
      part,
      name,
      ...both((side) => detail[side] ?? null),
      count,
      places: both((side) => (detail.places[side] ? locate(detail.places[side]) : null)),
    }));
    const rank = ranks.get(difference) ?? 0;
    return { change, ...own, resources, fields, rank, places: both((side) => places[side].map(locate)) };
  }

  const [first] = differences;
  const summary = (): string => `${wordingOf(first).label}: ${wordingOf(first).subject}`;
  return {
    format: JSON_FORMAT,
    alike,
    ...both((side) => {
      const { duration = null, changes = null, ...facts } = comparison[side];
      return { ...facts, duration, changes };
    }),
    lead: lead ? { kind: first.kind, summary: summary(), reason: lead.reason, cause: lead.isCause } : null,
    caveats,
    versions: ofKind("version").map(({ name, good = null, bad = null }) => ({ name, good, bad })),
    calls: ofKind("call").map((it) => {
      const { method, path, operation = null, provider = null, count } = it;
      return entry(it, { method, path, operation, provider, count });
    }),
    plan: ofKind("plan").map((it) => entry(it, { address: it.block, ...both((side) => it[side] ?? null) })),
    errors: ofKind("error").map((it) => entry(it, { summary: it.summary })),
    findings: ofKind("finding").map((it) => entry(it, { rule: it.rule, severity: it.severity, message: it.message })),
    time: ofKind("time").map(({ what, good, bad }) => ({ what, good, bad })),
  };
}
