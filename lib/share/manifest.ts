import { Problem } from "../base/errors";
import { PROFILES, type Profile } from "../redact/settings";
import type { ReproFacts } from "../repro/build/build";
import type { Material, SliceFacts } from "./material";
import { VERSION } from "./version";

const BUNDLE_FORMAT = 2;

/** A bundle's `manifest.json`. It comes from someone else: show its texts as text. */
export interface Manifest {
  format: number;
  /** The version of tfsift that wrote it. */
  tfsift: string;
  profile: Profile;
  /** Distinct values removed, by kind. */
  removed: Record<string, number>;
  slice: SliceFacts | null;
  note: string;
  /** Its files are in `repro/`. Format 1 has none. */
  repro: ReproFacts | null;
  /** Their paths in the archive, in order. */
  inputs: { name: string; lines: number }[];
}

interface Opened {
  manifests: readonly string[];
  inputs: readonly { name: string; lines: number }[];
}

export function manifestOf(
  { sources, redaction, slice }: Material,
  note: string,
  repro: ReproFacts | undefined,
): Manifest {
  const { profile, kinds } = redaction.summary();
  return {
    format: BUNDLE_FORMAT,
    tfsift: VERSION,
    profile,
    removed: Object.fromEntries(kinds.filter(({ removed }) => removed > 0).map(({ kind, removed }) => [kind, removed])),
    slice: slice ?? null,
    note,
    repro: repro ?? null,
    // The number keeps the order when the archive is unpacked, and no input can be taken for the manifest.
    inputs: sources.map(({ name, lineCount }, input) => ({
      name: `inputs/${input + 1}-${name}`,
      lines: lineCount,
    })),
  };
}

/** Throws a `damaged` or `newer-format` Problem. Fields that it does not know are ignored. */
export function readManifest(text: string): Manifest {
  const fields = parseObject(text);
  const { format, tfsift, profile, removed, slice, note, repro = null, inputs } = fields;
  if (!isCount(format) || format < 1) throw damaged("its manifest names no format");
  if (format > BUNDLE_FORMAT) {
    const versions = `It has format ${format}, and this tfsift (${VERSION}) reads up to ${BUNDLE_FORMAT}.`;
    const ways = "Update tfsift, or unzip the bundle and open the logs in it.";
    throw new Problem("newer-format", `This bundle was made by a newer tfsift. ${versions} ${ways}`);
  }
  const isValid =
    typeof tfsift === "string" &&
    typeof note === "string" &&
    PROFILES.includes(profile as Profile) &&
    isObject(removed) &&
    Object.values(removed).every(isCount) &&
    (slice === null || isSlice(slice)) &&
    (repro === null || isRepro(repro)) &&
    Array.isArray(inputs) &&
    inputs.every((input) => isObject(input) && typeof input.name === "string" && isCount(input.lines));
  if (!isValid) throw damaged("its manifest lacks a field, or has one of the wrong type");
  return { format, tfsift, profile, removed, slice, note, repro, inputs } as Manifest;
}

/** The manifests of the bundles among a session's files. Throws if one of their logs is missing or cut. */
export function openedBundles({ manifests, inputs }: Opened): Manifest[] {
  return manifests.map((text) => {
    const manifest = readManifest(text);
    for (const [index, { name, lines }] of manifest.inputs.entries()) {
      // Whoever unzips and zips it again puts a folder around it.
      if (inputs.some((input) => input.name.endsWith(name) && input.lines === lines)) continue;
      throw damaged(`input ${index + 1} is missing, or has other lines than its manifest says`);
    }
    return manifest;
  });
}

function parseObject(text: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text);
    if (isObject(value)) return value;
  } catch {
    // The parser's own message quotes the file.
  }
  throw damaged("its manifest is not a JSON object");
}

function isSlice(value: unknown): boolean {
  if (!isObject(value)) return false;
  const lists = [value.resources, value.providers, value.findings];
  return lists.every(isTexts) && isCount(value.kept) && isCount(value.total);
}

function isRepro(value: unknown): boolean {
  return (
    isObject(value) &&
    typeof value.outcome === "string" &&
    [value.resources, value.missing, value.caveats].every(isTexts)
  );
}

function isTexts(list: unknown): boolean {
  return Array.isArray(list) && list.every((text) => typeof text === "string");
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function damaged(reason: string): Problem {
  const ways = "Ask for it again, or unzip it and open the logs in it.";
  return new Problem("damaged", `This bundle is damaged: ${reason}. ${ways}`);
}
