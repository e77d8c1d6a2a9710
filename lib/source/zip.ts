import { Problem } from "../base/errors";
import { LIMITS } from "../base/limits";
import { inflate } from "./inflate";
import { type ByteStore, readChunks } from "./store";

// fflate reads a zip either whole in memory or by guessing where entries end, and checks no sums. So the directory
// is read here, by the format's APPNOTE, which also lets an archive be refused before anything is unpacked.

export interface ZipEntry {
  name: string;
  size: number;
  /** Throws if the content does not match its size and checksum. */
  read(): Generator<Uint8Array>;
}

const END_OF_DIRECTORY = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64 = 0xffffffff;
const STORED = 0;
const DEFLATED = 8;

/** The archive's files, without its folders. Throws a `RangeError` if it is damaged. */
export function listZip(name: string, store: ByteStore): ZipEntry[] {
  const { count, offset, length } = findDirectory(store);
  if (count > LIMITS.archiveEntries) {
    throw new Problem(
      "too-large",
      `${name} holds more than ${LIMITS.archiveEntries} files. Unpack it, and give the logs.`,
    );
  }
  const directory = viewOf(store, offset, length);
  const entries: ZipEntry[] = [];
  for (let index = 0, at = 0; index < count; index++) {
    if (directory.getUint32(at, true) !== DIRECTORY_ENTRY) throw new RangeError("no directory entry");
    const entry = readEntry(name, store, directory, at);
    if (!entry.name.endsWith("/")) entries.push(entry);
    at +=
      46 + directory.getUint16(at + 28, true) + directory.getUint16(at + 30, true) + directory.getUint16(at + 32, true);
  }
  return entries;
}

function viewOf(store: ByteStore, offset: number, length: number): DataView {
  if (offset < 0 || offset + length > store.size) throw new RangeError("outside the archive");
  const bytes = store.read(offset, length);
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function findDirectory(store: ByteStore): { count: number; offset: number; length: number } {
  const tailLength = Math.min(store.size, 66_000);
  const tail = viewOf(store, store.size - tailLength, tailLength);
  let end = tailLength - 22;
  while (tail.getUint32(end, true) !== END_OF_DIRECTORY) end--;
  if (end < 20 || tail.getUint32(end - 20, true) !== ZIP64_LOCATOR) {
    return {
      count: tail.getUint16(end + 10, true),
      length: tail.getUint32(end + 12, true),
      offset: tail.getUint32(end + 16, true),
    };
  }
  const record = viewOf(store, wide(tail, end - 12), 56);
  return { count: wide(record, 32), length: wide(record, 40), offset: wide(record, 48) };
}

function wide(view: DataView, at: number): number {
  return Number(view.getBigUint64(at, true));
}

function readEntry(archive: string, store: ByteStore, directory: DataView, at: number): ZipEntry {
  const nameLength = directory.getUint16(at + 28, true);
  const name = new TextDecoder().decode(new Uint8Array(directory.buffer, directory.byteOffset + at + 46, nameLength));
  const method = directory.getUint16(at + 10, true);
  const checksum = directory.getUint32(at + 16, true);
  if (directory.getUint16(at + 8, true) & 1 || (method !== STORED && method !== DEFLATED)) {
    throw new Problem("not-text", `${archive} is encrypted, or packed by an unusual method. Unpack it first.`);
  }
  let zip64 = findZip64Field(directory, at + 46 + nameLength, directory.getUint16(at + 30, true));
  const [size, packedSize, headerAt] = [24, 20, 42].map((field) => {
    const value = directory.getUint32(at + field, true);
    if (value !== IN_ZIP64) return value;
    zip64 += 8;
    return wide(directory, zip64 - 8);
  });

  function* read(): Generator<Uint8Array> {
    const header = viewOf(store, headerAt, 30);
    const start = headerAt + 30 + header.getUint16(26, true) + header.getUint16(28, true);
    if (start + packedSize > store.size) throw new RangeError("outside the archive");
    const packed = readChunks(store, start, start + packedSize);
    let sum = 0;
    let length = 0;
    for (const chunk of method === STORED ? packed : inflate(packed)) {
      length += chunk.length;
      if (length > size) break;
      sum = crc32(chunk, sum);
      yield chunk;
    }
    if (length !== size || sum !== checksum) throw new RangeError("wrong checksum");
  }
  return { name, size, read };
}

/** Where the 64-bit sizes start among the extra fields, or -1. */
function findZip64Field(directory: DataView, from: number, length: number): number {
  for (let at = from; at + 4 <= from + length; at += 4 + directory.getUint16(at + 2, true)) {
    if (directory.getUint16(at, true) === 1) return at + 4;
  }
  return -1;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let value = byte;
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

function crc32(bytes: Uint8Array, previous: number): number {
  let sum = ~previous;
  for (let at = 0; at < bytes.length; at++) sum = CRC_TABLE[(sum ^ bytes[at]) & 255] ^ (sum >>> 8);
  return ~sum >>> 0;
}
