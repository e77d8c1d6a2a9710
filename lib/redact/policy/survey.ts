import type { Pack } from "../../packs/pack";
import { readPieces } from "../../parse/http/dialects/all";
import type { LogRecord } from "../../parse/log/record";
import { linePassage, type Passage, slice } from "../../source/passage";
import type { LineRange } from "../../source/source";
import type { Claim } from "../claim";
import { addRange, hasCut, segmentKey } from "../rewrite/cuts";
import type { Segment } from "../segment";
import { STORED_SECRET } from "./context/containers";
import { type SensitiveNames, topicOf } from "./context/marks";
import { type Revisits, type Turn, turnsOf } from "./context/stores";
import type { Found } from "./findings";
import { unplaced } from "./passages";
import { walkRecord } from "./record-walk";
import { OwnKey } from "./settings/own-key";
import { PackKeys, tokenShapes } from "./settings/pack-secrets";
import { claimSecret } from "./values/secrets";
import { Walk, type WalkOptions } from "./walk";
import { noteProvider } from "./words/terms";

// The scans that lead the records of a segment through the policy.

export interface Surveyed extends Found {
  key: string;
  turns: Turn[];
  /** The records with cuts that start in the segment. */
  cuts: LineRange[];
}

export function survey({
  names,
  packs,
}: {
  names: SensitiveNames;
  packs: readonly Pack[];
}): (segment: Segment) => Surveyed {
  const walk = new Walk(topicOf(names), { shapes: tokenShapes(packs) });
  return (segment) => {
    const { input, lines } = segment;
    walk.findings.input = input;
    const turns: Turn[] = [];
    const cuts: LineRange[] = [];
    let [provider, unit] = ["", ""];
    for (const record of segment.records()) {
      if (record.provider && record.provider !== provider) {
        provider = record.provider;
        noteProvider(walk.findings, linePassage(provider, record.first), provider);
      }
      if (record.unit !== unit) {
        unit = record.unit;
        walk.readText(unplaced(unit, record.message), "id");
      }
      walkRecord(walk, record);
      for (const turn of turnsOf(record, input, names)) turns.push(turn);
      if (hasCut(record)) addRange(cuts, record);
    }
    return { ...walk.findings.take(), key: segmentKey(input, lines), turns, cuts };
  };
}

const BARE_BODY = /^("?)(?![{[<]|---|\w+=[^=])([^\s"]{4,4000})\1\s*$/;

/** On a secret's path, a body of one word is the secret. */
function bareBodies(record: LogRecord): Passage[] {
  const passages = [record.message, ...record.fields.map(({ value }) => value)];
  return (readPieces(record)?.pieces ?? []).flatMap(({ body = "" }) => {
    const value = BARE_BODY.exec(body)?.[2];
    const holder = value && passages.findLast(({ text }) => text.includes(value));
    if (!holder) return [];
    const from = holder.text.lastIndexOf(value);
    return [slice(holder, from, from + value.length)];
  });
}

/** Reads again the records that turned out to be about a secret. It can only add claims. */
export function revisit({
  revisits,
  names,
}: {
  revisits: Revisits;
  names: SensitiveNames;
}): (segment: Segment) => Claim[] {
  const { subjects, bySegment } = revisits;
  const walks: Walk[] = [];
  return (segment) => {
    const claims: Claim[] = [];
    const visits = bySegment.get(segmentKey(segment.input, segment.lines)) ?? [];
    let next = 0;
    for (const record of segment.records()) {
      while (visits[next] < record.first) next += 2;
      if (next === visits.length) break;
      // Several records may start on one line.
      for (let at = next; visits[at] === record.first; at += 2) {
        const index = visits[at + 1];
        walks[index] ??= new Walk(topicOf(names, subjects[index]));
        const { findings } = walks[index];
        findings.input = segment.input;
        walkRecord(walks[index], record);
        if (subjects[index].store === "secrets")
          for (const body of bareBodies(record)) claimSecret(findings, STORED_SECRET, body);
        for (const claim of findings.take().claims) claims.push(claim);
      }
    }
    return claims;
  };
}

/** The values under a key that the user gave. */
export function valuesUnder({ key }: { key: string }): (segment: Segment) => Claim[] {
  return scanOfKeys(new OwnKey(key), ({ kind }) => kind === "custom");
}

export function valuesUnderPackKeys({ packs }: { packs: readonly Pack[] }): (segment: Segment) => Claim[] {
  const keys = new PackKeys(packs);
  return scanOfKeys(keys, ({ reason }) => keys.reasons.has(reason));
}

function scanOfKeys(ownKey: WalkOptions["ownKey"], isOwn: (claim: Claim) => boolean): (segment: Segment) => Claim[] {
  const walk = new Walk({ store: "none", sensitive: new Set(), variables: new Set() }, { ownKey });
  return (segment) => {
    walk.findings.input = segment.input;
    for (const record of segment.records()) walkRecord(walk, record);
    return walk.findings.take().claims.filter(isOwn);
  };
}
