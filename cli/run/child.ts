// Runs the user's command as their shell would, and copies what it prints.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { ENDING_SIGNALS, statusOfSignal } from "../private-folder";
import { asProblem, writeFully } from "../system";
import { withoutTrailer } from "./trailer";

export interface Ending {
  status: number;
  /** Somebody asked it to stop. */
  wasSignalled: boolean;
}

interface ChildOptions {
  env: NodeJS.ProcessEnv;
  consolePath: string;
  hidesTrailer: boolean;
}

/**
 * The command must get each signal exactly once: at a second interrupt, Terraform quits without saving its state.
 * A terminal sends its keys to both processes. Without one, the command gets a group of its own, and only what is passed on.
 */
export async function runChild(
  program: string,
  args: readonly string[],
  { env, consolePath, hidesTrailer }: ChildOptions,
): Promise<Ending> {
  const copy = openSync(consolePath, "wx", 0o600);
  const sharesTerminal = hasTerminal();
  const child = spawn(program, args, { env, stdio: ["inherit", "pipe", "pipe"], detached: !sharesTerminal });
  let wasSignalled = false;
  const passOn = (signal: NodeJS.Signals): void => {
    wasSignalled = true;
    if (!sharesTerminal || signal === "SIGTERM" || signal === "SIGHUP") child.kill(signal);
  };
  const show = async (chunks: AsyncIterable<Buffer>, stream: NodeJS.WriteStream): Promise<void> => {
    for await (const chunk of chunks) {
      stream.write(chunk);
      try {
        writeFully(copy, chunk);
      } catch {
        // A full disk must not stop an apply halfway.
      }
    }
  };

  for (const signal of ENDING_SIGNALS) process.on(signal, passOn);
  try {
    const [[status, signal]] = await Promise.all([
      once(child, "close"),
      show(hidesTrailer ? withoutTrailer(child.stdout) : child.stdout, process.stdout),
      show(child.stderr, process.stderr),
    ]);
    return { status: status ?? statusOfSignal(signal), wasSignalled };
  } catch (error) {
    throw asProblem(`Cannot run ${program}`, error);
  } finally {
    for (const signal of ENDING_SIGNALS) process.off(signal, passOn);
    closeSync(copy);
  }
}

function hasTerminal(): boolean {
  try {
    if (process.platform !== "win32") closeSync(openSync("/dev/tty", "r"));
    return true;
  } catch {
    return false;
  }
}
