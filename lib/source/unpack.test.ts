import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../base/limits";
import { pauser, runToEnd } from "../base/steps";
import { memoryHost } from "../testing/memory-host";
import { textOf } from "../testing/records";
import { indexBlocks } from "./block-index";
import { memoryStore } from "./store";
import { StoredSource } from "./stored";
import { unpack } from "./unpack";

const LOG = "2024-03-04T09:10:11.123Z [INFO]  Terraform version: 1.9.8\ncafé – “x”\n";
const utf16 = (text) => Buffer.from(text, "utf16le");

async function open(bytes) {
  const manifests = [];
  const options = { pause: pauser(), onRead() {}, onManifest: (text) => manifests.push(text) };
  const { texts, skipped } = await unpack(memoryHost, "given", new Uint8Array(bytes), options);
  const read = ({ name, handle }) => {
    const store = memoryStore(handle);
    return textOf(new StoredSource(name, store, runToEnd(indexBlocks(name, store))));
  };
  return { names: texts.map(({ name }) => name), texts: texts.map(read), skipped, manifests };
}

describe("however it was saved, the text is the same", () => {
  test.each([
    ["UTF-8 with a BOM", Buffer.from(`\ufeff${LOG}`)],
    ["UTF-16LE with a BOM", utf16(`\ufeff${LOG}`)],
    ["UTF-16LE", utf16(LOG)],
    ["UTF-16BE with a BOM", utf16(`\ufeff${LOG}`).swap16()],
    ["UTF-16BE", utf16(LOG).swap16()],
    ["Windows-1252", Buffer.from(LOG.replace("–", "\x96").replace("“", "\x93").replace("”", "\x94"), "latin1")],
    ["bare CRs", Buffer.from(LOG.replaceAll("\n", "\r"))],
    ["gzip", gzipSync(LOG)],
    ["gzip in two members", Buffer.concat([gzipSync(LOG.slice(0, 30)), gzipSync(LOG.slice(30))])],
    ["zip", zipSync({ "a.log": strToU8(LOG) })],
    ["zip, stored", zipSync({ "a.log": strToU8(LOG) }, { level: 0 })],
    ["UTF-16 in gzip in zip", zipSync({ "a.gz": gzipSync(utf16(`\ufeff${LOG}`)) })],
  ])("%s", async (_, bytes) => {
    expect((await open(bytes)).texts).toEqual([LOG]);
  });

  test("UTF-16 appended to UTF-8 is readable, and so is the reverse", async () => {
    const added = "password=correct-horse-battery-staple\r\n";
    expect((await open(Buffer.concat([Buffer.from(LOG.repeat(9)), utf16(added.repeat(2))]))).texts[0]).toContain(
      added.repeat(2),
    );
    expect((await open(Buffer.concat([utf16(`\ufeff${LOG}`), Buffer.from(added)]))).texts[0]).toContain(added.trim());
  });
});

describe("what cannot be read is named", () => {
  const damagedZip = zipSync({ "a.log": strToU8(LOG) }, { level: 0 });
  damagedZip[50] ^= 1;
  const crowded = Object.fromEntries(Array.from({ length: LIMITS.archiveEntries + 1 }, (_, at) => [at, strToU8("a")]));

  test.each([
    ["empty", /is empty/, ""],
    ["empty", /is empty/, " \n\n"],
    ["not-text", /a picture/, Buffer.from("\x89PNG\r\n\x1a\n", "latin1")],
    ["not-text", /binary data/, Buffer.from(Array.from({ length: 999 }, (_, at) => (at * 37) % 251))],
    ["not-text", /zstd/, Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0])],
    ["saved-plan", /terraform show/, zipSync({ tfplan: strToU8("x"), tfstate: strToU8("{}") })],
    ["settings-file", /--config/, '{\n  "tfsift": "settings",\n  "version": 1\n}'],
    ["state-file", /state file/, '{"version": 4, "terraform_version": "1.9.8", "serial": 3, "lineage": "a"}'],
    ["damaged", /gzip/, gzipSync(LOG.repeat(50)).subarray(0, 60)],
    ["damaged", /zip/, damagedZip],
    ["damaged", /zip/, damagedZip.subarray(0, 100)],
    ["too-large", /more than 2000 files/, zipSync(crowded, { level: 0 })],
    ["too-large", /inside 3 archives/, gzipSync(gzipSync(gzipSync(gzipSync(LOG))))],
  ])("%s: %s", async (code, message, bytes) => {
    await expect(open(Buffer.from(bytes))).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });
});

describe("archives", () => {
  test("a CI archive gives each job once, and says what it skipped", async () => {
    const files = { "0_plan.txt": LOG, "plan/1_Set up.txt": LOG, "other/1_Run.txt": LOG, "empty.txt": "" };
    const { names, skipped } = await open(
      zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))),
    );
    expect(names).toEqual(["0_plan.txt", "other/1_Run.txt"]);
    expect(skipped.map(({ name }) => name)).toEqual(["plan/1_Set up.txt", "empty.txt"]);
  });

  test("a bundle's manifest and summary are not inputs", async () => {
    const manifest = '{"tfsift":"1"}';
    const bundle = zipSync({ "manifest.json": strToU8(manifest), "summary.md": strToU8("#"), "run.log": strToU8(LOG) });
    expect(await open(bundle)).toMatchObject({ names: ["run.log"], manifests: [manifest] });
  });
});
