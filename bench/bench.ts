import { copyFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { grownLog, writePieces } from "./grow";
import { freshTraffic } from "./traffic";

export interface GrownLog {
  path: string;
  /** A file of the credentials that it holds, one a line. */
  secrets: string;
}

/** What the parts of the benchmark share: scratch files, and the tally of bars that were missed. */
export class Bench {
  missed = 0;
  private readonly logs = new Map<string, GrownLog>();

  constructor(
    private readonly folder: string,
    private readonly rounds: number,
    private readonly given?: string,
  ) {}

  path(name: string): string {
    return join(this.folder, name);
  }

  /** The corpus over and over, for what depends on size alone. */
  grown(megabytes: number): GrownLog {
    return this.written(`grown-${megabytes}`, grownLog, megabytes);
  }

  /** Traffic that does not repeat. */
  fresh(megabytes: number): GrownLog {
    return this.written(`fresh-${megabytes}`, freshTraffic, megabytes);
  }

  /** What speed is measured on: a copy of the log that was given, else fresh traffic. */
  forSpeed(): { path: string; size: string } {
    const path = this.given === undefined ? this.fresh(100).path : this.path("given.log");
    if (this.given !== undefined) copyFileSync(this.given, path);
    return { path, size: `${Math.round(statSync(path).size / 1e6)} MB` };
  }

  private written(name: string, pieces: typeof grownLog, megabytes: number): GrownLog {
    let log = this.logs.get(name);
    if (!log) {
      const planted = new Set<string>();
      log = { path: this.path(`${name}.log`), secrets: this.path(`${name}.secrets`) };
      writePieces(log.path, pieces(planted), megabytes * 1e6);
      writeFileSync(log.secrets, `${[...planted].join("\n")}\n`);
      this.logs.set(name, log);
    }
    return log;
  }

  /** The median of each measurement. They take turns, so that a slow minute slows all alike. */
  async medians<Name extends string>(
    measures: Record<Name, () => number | Promise<number>>,
  ): Promise<Record<Name, number>> {
    const names = Object.keys(measures) as Name[];
    const samples = names.map((): number[] => []);
    for (let round = 0; round < this.rounds; round++) {
      for (const [index, name] of names.entries()) samples[index].push(await measures[name]());
    }
    const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];
    return Object.fromEntries(names.map((name, index) => [name, median(samples[index])])) as Record<Name, number>;
  }

  print(
    what: string,
    value: number,
    unit: string,
    { atMost, note = "" }: { atMost?: number; note?: string } = {},
  ): void {
    const met = atMost === undefined || value <= atMost;
    if (!met) this.missed++;
    const figure = `${value.toFixed(value < 20 && !Number.isInteger(value) ? 2 : 0).padStart(7)} ${unit}`;
    const verdict = atMost === undefined ? "" : `${met ? "ok" : "MISSED"} (at most ${atMost})`;
    console.log(`  ${what.padEnd(52)}${figure.padEnd(16)}${verdict.padEnd(23)}${note}`.trimEnd());
  }

  cleanUp(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export function inSeconds(seconds: number): string {
  return `${seconds.toFixed(2)} s`;
}
