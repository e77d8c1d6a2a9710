import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Problem } from "../../lib/base/errors";
import type { Session } from "../../lib/engine/session";
import { prepareExport } from "../../lib/share/export";
import { inputPaths } from "../inputs";
import type { RedactOptions } from "../options";
import { guardDestination, guardFolder, Outputs, STDOUT } from "../output";
import { filesRead, withSession } from "../session";
import { Status } from "../status";
import { summarise } from "../summary";
import { attempt } from "../system";

export async function redact(given: string[], options: RedactOptions): Promise<void> {
  const { output = STDOUT, outDir } = options;
  const paths = inputPaths(given);
  const status = new Status(options.quiet);
  if (/\.zip$/i.test(output))
    throw new Problem("bad-request", "For a zip file, use tfsift share, which makes a bundle.");
  if (outDir === undefined) guardDestination(output, filesRead(paths, options));
  else {
    attempt(`Cannot create ${outDir}`, () => mkdirSync(outDir, { recursive: true }));
    guardFolder(outDir);
  }

  await withSession(paths, options, status, async (session) => {
    if (outDir === undefined) await writeOne(session, output);
    else await writeEach(session, outDir, filesRead(paths, options), status);
    await summarise(session, status);
  });
}

async function writeOne(session: Session, output: string): Promise<void> {
  const { bytes } = await prepareExport(session, { format: /\.gz$/i.test(output) ? "gzip" : "log" });
  const outputs = new Outputs();
  await outputs.write(output, bytes());
  outputs.commit();
}

async function writeEach(session: Session, folder: string, read: readonly string[], status: Status): Promise<void> {
  const outputs = new Outputs();
  const written: string[] = [];
  for (const input of session.inputs.keys()) {
    const { fileName, bytes } = await prepareExport(session, { format: "log", input });
    const path = join(folder, fileName);
    guardDestination(path, read);
    await outputs.write(path, bytes());
    written.push(path);
  }
  outputs.commit();
  for (const [input, path] of written.entries()) status.note(`wrote input ${input + 1} to ${path}`);
}
