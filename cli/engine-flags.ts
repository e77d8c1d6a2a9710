import { setFlagsFromString } from "node:v8";

/** V8 otherwise lets each worker's heap grow to four times what it holds. */
const FLAGS = ["--heap-growing-percent=50"];

/**
 * Node 20's V8 has only its slow optimiser, which would take a quarter of the time on a large log, much of it for code
 * that is about to change its mind. Later versions know these flags by other names, and have a quicker one.
 */
const V8_11_FLAGS = [
  "--always-sparkplug",
  "--no-lazy-feedback-allocation",
  "--interrupt-budget=500000",
  "--max-inlined-bytecode-size-cumulative=300",
  "--no-turbo-inline-array-builtins",
];

const HUGE_BYTES = 2 ** 29;

/** Holds for every thread of the process. */
export function tuneEngine(): void {
  for (const flag of process.versions.v8.startsWith("11.3.") ? [...FLAGS, ...V8_11_FLAGS] : FLAGS) {
    setFlagsFromString(flag);
  }
}

/** On a huge log, memory counts for more than the time that this costs. */
export function spareMemoryFor(inputBytes: number): void {
  if (inputBytes > HUGE_BYTES) setFlagsFromString("--heap-growing-percent=14");
}
