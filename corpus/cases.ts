import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

export interface Secret {
  value: string;
  class: "credential" | "identifier" | "name";
  what: string;
  /** It shares pieces with public data, so only the whole value counts as a leak. */
  whole?: boolean;
}

export interface TrueExchange {
  method: string;
  path: string;
  status: number | null;
  requestHas?: string;
  responseHas?: string;
  resource?: string;
}

export interface Versioned {
  name: string;
  version?: string | null;
}

/** A case's `truth.json`. What is absent is not scored. */
export interface Truth {
  about: string;
  inputs: string[];
  tool?: Versioned;
  providers?: Versioned[];
  secrets?: Secret[];
  keep?: string[];
  exchanges?: TrueExchange[];
  changes?: { address: string; action: string }[];
  expect?: { rule: string; resource?: string }[];
  /** Its URLs and JSON values are compared with their redacted selves. */
  traffic?: boolean;
  healthy?: boolean;
}

export interface Case {
  name: string;
  truth: Truth;
  /** The log first, then whatever came with it. */
  paths: string[];
}

const CORPUS_FOLDER = fileURLToPath(new URL(".", import.meta.url));

export function loadCase(name: string, folder: string = CORPUS_FOLDER): Case {
  const truth: Truth = JSON.parse(readFileSync(join(folder, name, "truth.json"), "utf8"));
  return { name, truth, paths: truth.inputs.map((input) => join(folder, name, input)) };
}

export function loadCases(pattern = /(?:)/, folder: string = CORPUS_FOLDER): Case[] {
  return readdirSync(folder)
    .filter((name) => pattern.test(name) && existsSync(join(folder, name, "truth.json")))
    .sort()
    .map((name) => loadCase(name, folder));
}

/** The inputs as they are stored: perhaps gzipped, perhaps UTF-16. */
export function inputBytes({ paths }: Case): Uint8Array[] {
  return paths.map((path) => readFileSync(path));
}

/** The inputs unpacked and decoded, without the help of the code under test. */
export function inputTexts(testCase: Case): string[] {
  return inputBytes(testCase).map((stored) => {
    const bytes = stored[0] === 0x1f && stored[1] === 0x8b ? gunzipSync(stored) : stored;
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
  });
}
