import { type ChildProcess, fork } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { trialOf } from "./trial";

/** A trial takes a few hundredths of a second. */
const HANG_SECONDS = 20;

async function startRunner(): Promise<ChildProcess> {
  const runner = fork(new URL("runner.ts", import.meta.url));
  await once(runner, "message");
  return runner;
}

/** Ends the runner if it gives no answer. */
async function attempt(runner: ChildProcess, seed: number): Promise<string | undefined> {
  runner.send(seed);
  try {
    const [{ failure }] = await once(runner, "message", { signal: AbortSignal.timeout(HANG_SECONDS * 1000) });
    return failure;
  } catch {
    runner.kill("SIGKILL");
    return `no answer in ${HANG_SECONDS} seconds: a hang, or the end of its process`;
  }
}

async function fuzz({ seed: first, runs }: { seed: number; runs: number }): Promise<void> {
  console.log(`Seeds ${first} to ${first + runs - 1}`);
  let runner = await startRunner();
  let failures = 0;
  for (let seed = first; seed < first + runs; seed++) {
    const failure = await attempt(runner, seed);
    if (failure === undefined) continue;
    failures++;
    const { text, profile } = trialOf(seed);
    const file = join(tmpdir(), `tfsift-fuzz-${seed}.log`);
    writeFileSync(file, text);
    console.log(`Seed ${seed}, profile ${profile}, input in ${file}: ${failure}`);
    if (runner.killed || !runner.connected) runner = await startRunner();
  }
  runner.kill();
  console.log(`${failures} of ${runs} trials failed`);
  if (failures > 0) process.exitCode = 1;
}

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

await new Command("npm run fuzz --")
  .description("Redact and analyse mutated logs of the corpus, and report crashes, hangs, lost lines and leaks.")
  .option("--seed <number>", "the first trial's seed", wholeNumber, randomInt(100_000_000))
  .option("--runs <number>", "how many trials", wholeNumber, 5000)
  .action(fuzz)
  .parseAsync();
