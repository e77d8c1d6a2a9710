#!/usr/bin/env node
import { CommanderError } from "commander";
import { printable } from "../lib/share/printable";
import { EXIT, explainFailure } from "./exit";
import { ClosedPipe } from "./output";
import { createProgram } from "./program";
import { eraseProgress } from "./status";

function stop(error: unknown): never {
  eraseProgress();
  if (error instanceof ClosedPipe) process.exit();
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? EXIT.ok : EXIT.refused);
  const { message, status } = explainFailure(error);
  process.stderr.write(`tfsift: ${printable(message)}\n`);
  process.exit(status);
}

/** Without a subcommand, it serves the app. */
function withSubcommand(args: string[]): string[] {
  return args.length === 0 || /^(?:-p|--port)/.test(args[0]) ? ["serve", ...args] : args;
}

// Node's own report of an uncaught error would print its message, which may quote the log.
process.on("uncaughtException", stop);
// A write learns of its own failure. Without a listener, the same failure would also be thrown.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

await createProgram()
  .parseAsync(withSubcommand(process.argv.slice(2)), { from: "user" })
  .catch(stop);
