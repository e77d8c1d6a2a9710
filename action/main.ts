import { explainFailure } from "../cli/exit";
import { printable } from "../lib/share/printable";
import { NETWORK } from "./github";
import { readSettings } from "./settings";
import { triage } from "./triage";

// A runner obeys commands in what a step prints, and Node's own report of an error may quote the issue.
function stop(error: unknown): never {
  const { message, status } = explainFailure(error);
  console.error(`tfsift: ${printable(message)}`);
  process.exit(status);
}

process.on("uncaughtException", stop);
try {
  console.log(`tfsift: ${await triage(readSettings(process.env), NETWORK)}`);
} catch (error) {
  stop(error);
}
