import { chacha20 } from "@noble/ciphers/chacha.js";
import { Problem } from "../lib/base/errors";
import type { ByteStore, Spool } from "../lib/source/store";
import { BlobWriter, readBlob } from "./blobs";

/** The user's own file, or a spool with its key. The key is only ever in the memory of the workers. */
export interface BlobHandle {
  blob: Blob;
  key?: Uint8Array;
}

const CIPHER_BLOCK = 64;
// Each key encrypts one stream, once, so the nonce need not vary.
const NONCE = new Uint8Array(12);

const FILE_CHANGED =
  "A file was changed, moved or deleted after it was chosen. If Terraform is still writing it, wait for the end or make a copy. Then choose it again.";
const NO_SPACE =
  "The browser has no storage left to unpack this log, which is common in a private window. Unpack it first, free some disk space, or use the tfsift command.";

export function openHandle({ blob, key }: BlobHandle): ByteStore {
  return {
    size: blob.size,
    read(offset, length) {
      const lead = key ? offset % CIPHER_BLOCK : 0;
      const bytes = readBlob(blob, offset - lead, lead + length);
      if (!bytes) throw key ? new Problem("no-space", NO_SPACE) : new Problem("unreadable", FILE_CHANGED);
      if (key) applyKeystream(key, bytes, offset - lead);
      return lead > 0 ? bytes.slice(lead) : bytes;
    },
  };
}

/** A browser may write a Blob to disk, where it would outlive a tab that was killed. So it gets ciphertext only. */
export function createSpool(): Spool<BlobHandle> {
  const key = crypto.getRandomValues(new Uint8Array(32));
  const writer = new BlobWriter(NO_SPACE, (piece, offset) => applyKeystream(key, piece, offset));
  return { write: (bytes) => writer.write(bytes), finish: () => ({ blob: writer.finish(), key }) };
}

/** Encrypts or decrypts in place. */
function applyKeystream(key: Uint8Array, bytes: Uint8Array, offset: number): void {
  chacha20(key, NONCE, bytes, bytes, offset / CIPHER_BLOCK);
}
