import { readFileSync } from "node:fs";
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
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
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
    ["UTF-16BE with a BOM", utf16(`\ufeff${LOG}`).swap16()],
    ["bare CRs", Buffer.from(LOG.replaceAll("\n", "\r"))],
    ["gzip", gzipSync(LOG)],
    ["gzip in two members", Buffer.concat([gzipSync(LOG.slice(0, 30)), gzipSync(LOG.slice(30))])],
    ["zip", zipSync({ "a.log": strToU8(LOG) })],
    ["zip, stored", zipSync({ "a.log": strToU8(LOG) }, { level: 0 })],
    ["UTF-16 in gzip in zip", zipSync({ "a.gz": gzipSync(utf16(`\ufeff${LOG}`)) })],
  ])("%s", async (_, bytes) => {
    expect((await open(bytes)).texts).toEqual([LOG]);
  });

  test.each([
    "発生場所 行:1 文字:1 ありがとうございました。このりそーすはさくじょされません",
    "无法将该项识别为函数、脚本文件或可运行程序的名称。请检查名称的拼写，如果包括路径，请确保路径正确，然后再试上一次",
    "╔══╦══╗ ──────────────────────── ਪੰਜਾਬੀ ਵਿੱਚ ਨਾਮ 이름을 확인하십시오",
  ])("UTF-16 that says %s", async (words) => {
    expect((await open(utf16(`\ufeff${LOG}${words}\r\n`))).texts).toEqual([`${LOG}${words}\r\n`]);
  });

  test.each([
    ["a picture with a UTF-16 caption", `\x01\x02${utf16("Display profile").toString()}\x03\x04\n${LOG}`],
    ["NULs where it was truncated", `${"\0".repeat(99)}${LOG}`],
    ["a quoted-printable body", `${"a=b c=d\n".repeat(9)}${"x=3Dy".repeat(15)}=\nz\n`],
  ])("a log that holds %s is read", async (_, rest) => {
    expect((await open(Buffer.from(LOG + rest))).texts).toEqual([LOG + rest]);
  });
});

describe("bytes that are not UTF-8", () => {
  const firstInvalidLine = (bytes, blockBytes) =>
    runToEnd(indexBlocks("given", memoryStore(bytes), blockBytes)).firstInvalidLine;

  test("are replaced, and their first line is known", async () => {
    const bytes = fixture("shift-jis-user.log");
    expect((await open(bytes)).texts[0]).toContain("C:\\Users\\\ufffdR\ufffdc");
    expect([firstInvalidLine(bytes), firstInvalidLine(bytes, 1)]).toEqual([3, 3]);
  });

  test("are not the replacement character itself", () => {
    expect(firstInvalidLine(Buffer.from(`${LOG}\ufffd\n`))).toBeUndefined();
  });
});

describe("a file that one encoding cannot read whole is refused", () => {
  const added = "pw=Marigold\r\n";
  const marked = utf16(`\ufeff${LOG}`);

  test.each([
    [/without a byte-order mark.*iconv -f UTF-16LE/, utf16(LOG)],
    [/without a byte-order mark.*iconv -f UTF-16BE/, utf16(LOG).swap16()],
    [/starts as UTF-16.*tr -d/, fixture("utf16-then-utf8.log")],
    [/starts as UTF-16.*tr -d/, fixture("utf16-ansi-utf16.log")],
    [/starts as UTF-16/, Buffer.concat([marked, Buffer.from("pw=Marigold1\r\n"), utf16(LOG)])],
    [/starts as UTF-16/, Buffer.concat([utf16(`\ufeff${LOG}`).swap16(), Buffer.from(LOG)])],
    [/other text appended/, Buffer.concat([marked, Buffer.from(added)])],
    [/line 3 is UTF-16.*tr -d/, Buffer.concat([Buffer.from(LOG), utf16(added)])],
    [/line 3 is UTF-16/, Buffer.concat([Buffer.from(LOG), utf16(added.trim())])],
    [/line 4001 is UTF-16/, Buffer.concat([Buffer.from(LOG.repeat(2000)), utf16(`\ufeff${added}`), Buffer.from(LOG)])],
  ])("%s (%#)", async (message, bytes) => {
    await expect(open(bytes)).rejects.toMatchObject({ code: "encoding", message: expect.stringMatching(message) });
  });

  test("and the remedy that it names gives a file that is read", async () => {
    const converted = fixture("utf16-ansi-utf16.log").filter((byte) => byte > 0 && byte < 0xfe);
    expect((await open(converted)).texts[0]).toContain("retry\r\n2026-03-04T10:11:12.123Z [DEBUG] provider");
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
    ["not-text", /RTF.*plain text/, `{\\rtf1\\ansi ${LOG}}`],
    ["not-text", /UTF-32/, Buffer.from([0xff, 0xfe, 0, 0, 65, 0, 0, 0])],
    ["not-text", /terminal recording/, '{"version": 2, "width": 80, "height": 24}\n[0.1, "o", "pass"]\n'],
    ["not-text", /terminal recording/, Buffer.from("\x10\x20\x30\x66\x01\x02\x03\0\x02\0\0\0$ ", "latin1")],
    ["not-text", /quoted-printable/, `${`${LOG.split("\n")[0]} password=3D`.padEnd(75, "a")}=\nbc\n`],
    ["not-text", /quoted-printable/, "From: a\nMIME-Version: 1.0\nContent-Transfer-Encoding: quoted-printable\n\nhi"],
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
