import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { Problem } from "../base/errors";
import { memoryStore } from "../source/store";
import { entryText, listZip } from "../source/zip";
import { collect } from "../testing/exports";
import { gzip, zip } from "./compress";

const NUMBERS = Array.from({ length: 40 }, (_, part) => Array.from({ length: 3000 }, (_, at) => part * at).join(" "));

async function* chunksOf(...texts) {
  for (const text of texts) yield new TextEncoder().encode(text);
}

async function* failing() {
  yield* chunksOf("fine so far");
  throw new Problem("leak", "Stopped.");
}

test("gzip holds the chunks in order", async () => {
  expect(gunzipSync(await collect(gzip(chunksOf(...NUMBERS)))).toString()).toBe(NUMBERS.join(""));
});

test("a zip's files, an empty one too, read back with the right checksums", async () => {
  const texts = { "a.log": NUMBERS.join(""), "empty.log": "", "in/b.log": "é" };
  const files = [
    { name: "a.log", bytes: chunksOf(...NUMBERS) },
    { name: "empty.log", bytes: chunksOf() },
    { name: "in/b.log", bytes: chunksOf("é") },
  ];
  const archive = await collect(zip(files));
  const byOthers = Object.entries(unzipSync(archive)).map(([name, bytes]) => [name, Buffer.from(bytes).toString()]);
  const entries = await listZip("x.zip", memoryStore(archive));
  const byUs = await Promise.all(entries.map(async (it) => [it.name, await entryText(it)]));
  expect(Object.fromEntries(byOthers)).toEqual(texts);
  expect(Object.fromEntries(byUs)).toEqual(texts);
});

test("a failure of the source comes out as it is, never as a shorter file", async () => {
  await expect(collect(gzip(failing()))).rejects.toMatchObject({ code: "leak" });
  await expect(collect(zip([{ name: "a", bytes: failing() }]))).rejects.toMatchObject({ code: "leak" });
});

test.each([gzip, (bytes) => zip([{ name: "a", bytes }])])(
  "a reader that stops early releases the source (%#)",
  async (pack) => {
    const release = vi.fn();
    async function* endless() {
      try {
        for (;;) yield* chunksOf(...NUMBERS);
      } finally {
        release();
      }
    }
    let taken = 0;
    for await (const _ of pack(endless())) if (++taken > 3) break;
    await vi.waitFor(() => expect(release).toHaveBeenCalled(), 30_000);
  },
);
