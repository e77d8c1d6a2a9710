import { gunzipSync } from "fflate";
import type { Host } from "../lib/engine/host";
import { Session } from "../lib/engine/session";
import { DEFAULT_SETTINGS } from "../lib/redact/settings";
import { memoryStore } from "../lib/source/store";
import { loadSample } from "./load-sample";
import { SAMPLES } from "./samples";

/** Small enough that a log which arrives meanwhile hardly waits. */
const SEGMENT_BYTES = 64_000;

const IN_MEMORY: Host<Uint8Array> = {
  open: memoryStore,
  createSpool() {
    throw new Error("The samples are unpacked beforehand.");
  },
};

/** Reads the samples and forgets them. The code is then compiled, which saves a quarter of the time of a 5 MB log. */
export async function rehearse(signal: AbortSignal): Promise<void> {
  for (const { id } of SAMPLES) {
    const files = loadSample(id).map(({ name, bytes }) => ({
      name,
      handle: name.endsWith(".gz") ? gunzipSync(bytes) : bytes,
    }));
    const options = { settings: DEFAULT_SETTINGS, signal, sizes: { segmentBytes: SEGMENT_BYTES } };
    const session = await Session.open(IN_MEMORY, files, options);
    await session.analyse();
    session.close();
  }
}
