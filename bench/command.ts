import { rmSync } from "node:fs";
import { type Bench, inSeconds } from "./bench";
import { writePieces } from "./grow";
import { areIdentical, linesHolding, timeCommand, timeGzip, timeSecretlint } from "./programs";
import { SHAPES } from "./shapes";

export async function benchCommand(bench: Bench): Promise<void> {
  const { path, size } = bench.forSpeed();
  const redacted = bench.path("redacted.log");
  const { gzip, redact, analyze } = await bench.medians({
    gzip: () => timeGzip(path),
    redact: () => timeCommand(["redact", path], redacted).seconds,
    analyze: () => timeCommand(["analyze", path], bench.path("analysis")).seconds,
  });
  bench.print(`gzip -6, ${size}`, gzip, "s");
  bench.print("tfsift redact", redact / gzip, "× gzip", { atMost: 4, note: inSeconds(redact) });
  bench.print("tfsift analyze", analyze / gzip, "× gzip", { atMost: 6, note: inSeconds(analyze) });

  const differing = ["1", "3"].filter((workers) => {
    timeCommand(["redact", "--workers", workers, path], bench.path("other.log"));
    return !areIdentical(redacted, bench.path("other.log"));
  });
  bench.print("outputs that differ with 1 or 3 workers", differing.length, "", { atMost: 0 });

  const planted = bench.fresh(10);
  timeCommand(["redact", planted.path], redacted);
  bench.print("lines with a planted secret, before", linesHolding(planted.secrets, planted.path), "");
  bench.print("lines with a planted secret, after", linesHolding(planted.secrets, redacted), "", { atMost: 0 });
}

export async function benchSecretlint(bench: Bench): Promise<void> {
  const { path } = bench.fresh(10);
  const { gzip, redact, secretlint } = await bench.medians({
    gzip: () => timeGzip(path),
    redact: () => timeCommand(["redact", path], bench.path("redacted.log")).seconds,
    secretlint: () => timeSecretlint(path),
  });
  bench.print("gzip -6, 10 MB", gzip, "s");
  bench.print("tfsift redact", redact, "s");
  bench.print("secretlint, recommended rules", secretlint, "s");
}

export async function benchScale(bench: Bench): Promise<void> {
  const output = bench.path("output");
  for (const command of ["redact", "analyze"]) {
    const { small } = await bench.medians({
      small: () => timeCommand([command, bench.grown(200).path], output).seconds,
    });
    const { path, secrets } = bench.grown(2000);
    const { seconds, megabytes } = timeCommand([command, path], output);
    bench.print(`tfsift ${command}, 2 GB against 200 MB`, seconds / small, "×", {
      atMost: 12,
      note: inSeconds(seconds),
    });
    bench.print(`tfsift ${command}, peak memory on 2 GB`, megabytes, "MB", { atMost: 768 });
    if (command === "redact")
      bench.print("lines with a planted secret, after", linesHolding(secrets, output), "", { atMost: 0 });
    rmSync(output);
  }
}

/** Ten times the size may take this many times as long before the cost is no longer in step with it. */
const IN_STEP = 15;

export function benchShapes(bench: Bench, only = /(?:)/): void {
  const path = bench.path("shape.log");
  for (const [name, shape] of Object.entries(SHAPES).filter(([name]) => only.test(name))) {
    const [tenth, full] = [0.1, 1].map((share) => {
      writePieces(path, shape(share));
      return ["redact", "analyze"].map((command) => timeCommand([command, path], bench.path("output")).seconds);
    });
    for (const [index, command] of ["redact", "analyze"].entries()) {
      const note = `${inSeconds(tenth[index])} at a tenth, ${inSeconds(full[index])} whole`;
      bench.print(`${name}: ${command}`, full[index] / tenth[index], "×", { atMost: IN_STEP, note });
    }
  }
}
