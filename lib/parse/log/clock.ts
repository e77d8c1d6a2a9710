const DAY_MS = 86_400_000;
const STAMP = /^(?:(\d{4})[-/](\d\d)[-/](\d\d)[T ])?(\d\d:\d\d:\d\d)(?:\.(\d{1,3})\d*)?(?:(Z)|([+-]\d\d):?(\d\d))?$/;
/** The form that most logs have, which `Date.parse` takes as it is. */
const IN_UTC = /^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z$/;

let latest: { stamp: string; anchor: string | undefined; time: number | undefined } | undefined;

/** Milliseconds since 1970. What the stamp lacks, its zone or its date too, is taken from the anchor. */
export function timeOf(stamp: string, anchor: string | undefined): number | undefined {
  // Records come in bursts, and parsing a date is slow.
  if (latest?.stamp !== stamp || latest.anchor !== anchor) latest = { stamp, anchor, time: parse(stamp, anchor) };
  return latest.time;
}

function parse(stamp: string, anchor: string | undefined): number | undefined {
  if (IN_UTC.test(stamp)) return Date.parse(stamp) || undefined;
  const own = STAMP.exec(stamp);
  if (!own) return undefined;
  const lent = anchor === undefined ? null : STAMP.exec(anchor);
  const date = own[1] ? own : lent;
  if (!date) return undefined;
  const zoned = own[6] || own[7] ? own : lent;
  const zone = zoned?.[7] ? `${zoned[7]}:${zoned[8]}` : "Z";
  const time = Date.parse(`${date[1]}-${date[2]}-${date[3]}T${own[4]}.${(own[5] ?? "").padEnd(3, "0")}${zone}`);
  if (Number.isNaN(time)) return undefined;
  if (own[1] || anchor === undefined) return time;
  // A bare time of day long before the anchor's is past midnight.
  return time < (parse(anchor, undefined) ?? 0) - DAY_MS / 2 ? time + DAY_MS : time;
}
