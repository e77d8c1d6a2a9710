import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createSpool, openHandle } from "./storage";

// Node cannot read a Blob synchronously, so these stand in for the browser's.
let room = Infinity;

class MemoryBlob {
  constructor(parts) {
    this.bytes = Buffer.concat(parts.map((part) => part.bytes ?? part));
    this.size = this.bytes.length;
    this.lost = parts.some((part) => part.lost) || this.size > room;
  }

  slice(from, to) {
    return { bytes: this.bytes.subarray(from, to), lost: this.lost };
  }
}

class MemoryReader {
  readAsArrayBuffer({ bytes, lost }) {
    if (lost) throw new DOMException("", "NotReadableError");
    return new Uint8Array(bytes).buffer;
  }
}

beforeEach(() => {
  room = Infinity;
  vi.stubGlobal("Blob", MemoryBlob);
  vi.stubGlobal("FileReaderSync", MemoryReader);
});
afterEach(() => vi.unstubAllGlobals());

function spooled(...chunks) {
  const spool = createSpool();
  for (const chunk of chunks) spool.write(chunk);
  return spool.finish();
}

test("any range of a spool reads back as it was written, across its pieces too", () => {
  const bytes = new Uint8Array(9_000_000).map((_, index) => index % 251);
  const store = openHandle(spooled(bytes.subarray(0, 77), bytes.subarray(77)));
  const offset = fc.oneof(fc.nat(bytes.length - 300), fc.integer({ min: 2 ** 22 - 200, max: 2 ** 22 }));
  expect(store.size).toBe(bytes.length);
  fc.assert(
    fc.property(offset, fc.nat(300), (from, length) => {
      expect(store.read(from, length)).toEqual(bytes.slice(from, from + length));
    }),
    { seed: 1 },
  );
});

test("a spool holds ciphertext, under a key of its own, and leaves the caller's bytes alone", () => {
  const text = Buffer.from("a private line of a log\n");
  const [one, other] = [spooled(text), spooled(text)];
  expect(one.blob.bytes.includes("private")).toBe(false);
  expect(one.blob.bytes).not.toEqual(other.blob.bytes);
  expect(text.toString()).toBe("a private line of a log\n");
});

test("a spool that the browser could not store is refused", () => {
  room = 10;
  expect(() => spooled(new Uint8Array(11))).toThrow(expect.objectContaining({ code: "no-space" }));
});

test("a file that has changed or shrunk is not read", () => {
  const blob = new MemoryBlob([new Uint8Array(10)]);
  const unreadable = expect.objectContaining({ code: "unreadable" });
  expect(() => openHandle({ blob }).read(5, 10)).toThrow(unreadable);
  blob.lost = true;
  expect(() => openHandle({ blob }).read(0, 1)).toThrow(unreadable);
});
