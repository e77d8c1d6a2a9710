import { appendFileSync, closeSync, mkdtempSync, openSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { nodeHost, openFileOf } from "./host";

test.each([
  ["grows", (path) => appendFileSync(path, "more")],
  ["shrinks", (path) => truncateSync(path, 5)],
])("a file that %s while it is open is not read on", (_, change) => {
  const folder = mkdtempSync(join(tmpdir(), "tfsift-test-"));
  const path = join(folder, "run.log");
  writeFileSync(path, "0123456789");
  const descriptor = openSync(path, "r");
  onTestFinished(() => {
    closeSync(descriptor);
    rmSync(folder, { recursive: true });
  });

  const store = nodeHost().open(openFileOf(descriptor, "run.log"));
  expect(Buffer.from(store.read(2, 3)).toString()).toBe("234");
  change(path);
  expect(() => store.read(2, 3)).toThrow(/run\.log changed while it was being read/);
});
