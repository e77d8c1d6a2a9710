import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Session } from "../../lib/engine/session";
import { type Export, prepareExport } from "../../lib/share/export";
import { inputPaths } from "../inputs";
import type { RedactOptions } from "../options";
import { guardDestination, Outputs, STDOUT } from "../output";
import { filesRead, withSession } from "../session";
import { Status } from "../status";
import { summarise } from "../summary";
import { attempt } from "../system";

export async function redact(given: string[], options: RedactOptions): Promise<void> {
  const { output = STDOUT, outDir } = options;
  const paths = inputPaths(given);
  const status = new Status(options.quiet);
  if (outDir === undefined) guardDestination(output, filesRead(paths, options));

  await withSession(paths, options, status, async (session) => {
    const outputs = new Outputs();
    if (outDir === undefined) {
      const format = output.endsWith(".gz") ? "gzip" : "log";
      await outputs.write(output, (await prepareExport(session, { format })).bytes());
    } else {
      const files = await exportEach(session);
      attempt(`Cannot create ${outDir}`, () => mkdirSync(outDir, { recursive: true }));
      for (const { fileName } of files) guardDestination(join(outDir, fileName), filesRead(paths, options));
      for (const { fileName, bytes } of files) await outputs.write(join(outDir, fileName), bytes());
      status.note(`writing ${files.map(({ fileName }) => fileName).join(", ")} to ${outDir}`);
    }
    outputs.commit();
    summarise(session, status);
  });
}

function exportEach(session: Session): Promise<Export[]> {
  return Promise.all(session.inputs.map((_, input) => prepareExport(session, { format: "log", input })));
}
