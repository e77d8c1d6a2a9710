import type { Host, InputFile } from "../lib/engine/host";
import { REPRO_FILES } from "../lib/repro/project";
import { reproductionText } from "../lib/repro/replay/bundle";
import { sniff } from "../lib/source/sniff";
import { listZip } from "../lib/source/zip";
import type { OpenFile } from "./host";

/** Not the state, all of which the policy would take for secret. */
const READ = [REPRO_FILES.config, REPRO_FILES.expected];

/** The reproductions in these bundles, as further inputs. A session passes over them, but they hold the reporter's words too. */
export async function reproductionInputs(
  files: readonly InputFile<OpenFile>[],
  host: Host<OpenFile>,
): Promise<InputFile<OpenFile>[]> {
  const inputs: InputFile<OpenFile>[] = [];
  for (const { name, handle } of files) {
    const store = host.open(handle);
    if (sniff(name, store).kind !== "zip") continue;
    // Opening the session tells what is wrong with an archive that cannot be listed.
    for (const entry of await listZip(name, store).catch(() => [])) {
      if (!READ.some((path) => entry.name.endsWith(path))) continue;
      const text = await reproductionText(entry);
      const spool = host.createSpool();
      spool.write(Buffer.from(text));
      inputs.push({ name: entry.name, handle: await spool.finish() });
    }
  }
  return inputs;
}
