import { mkdtempSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { benchApp, benchAppOpening } from "./app";
import { Bench } from "./bench";
import { benchCommand, benchScale, benchSecretlint, benchShapes } from "./command";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    log: { type: "string" },
    rounds: { type: "string", default: "3" },
    shape: { type: "string", default: "" },
  },
});

const PARTS: Record<string, (bench: Bench) => void | Promise<void>> = {
  command: benchCommand,
  opening: benchAppOpening,
  app: benchApp,
  secretlint: benchSecretlint,
  scale: benchScale,
  shapes: (bench) => benchShapes(bench, new RegExp(options.shape)),
};

const chosen = positionals.length > 0 ? positionals : Object.keys(PARTS);
if (chosen.some((part) => !Object.hasOwn(PARTS, part))) {
  console.error(
    `usage: npm run bench -- [${Object.keys(PARTS).join("] [")}] [--log FILE] [--rounds N] [--shape PATTERN]`,
  );
  process.exit(2);
}

const bench = new Bench(mkdtempSync(join(tmpdir(), "tfsift-bench-")), Number(options.rounds), options.log);
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`);
try {
  for (const part of chosen) {
    console.log(part);
    await PARTS[part](bench);
  }
} finally {
  bench.cleanUp();
}
process.exitCode = bench.missed > 0 ? 1 : 0;
