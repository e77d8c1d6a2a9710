import type { Host } from "../engine/host";
import { memoryStore } from "../source/store";

/** Keeps everything in memory, and starts no workers. */
export const memoryHost: Host<Uint8Array> = {
  open: memoryStore,
  createSpool() {
    const chunks: Uint8Array[] = [];
    return {
      write: (bytes) => void chunks.push(new Uint8Array(bytes)),
      finish() {
        const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
        chunks.reduce((at, chunk) => {
          whole.set(chunk, at);
          return at + chunk.length;
        }, 0);
        return whole;
      },
    };
  },
};
