import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { openTexts } from "../lib/testing/open";
import { asCutByGitLab, asPowerShell, WRAPPINGS } from "../lib/testing/wrappings";
import { inputTexts, loadCases } from "./cases";

// Between them: every route into the log, both quoting styles, chunks, colours, plans and diagnostics.
const CASES = loadCases(
  /^(made-(azapi|cloudflare-tunnel-route|cloudflare-v5|fastly-activation|resty|delete-in-use|reordered-events)|rec-(gitlab-rate-limited|github-gone|google-cors-order|restapi-soft-deleted))$/,
);

const ENCODINGS = {
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "bare CRs": (text) => text.replace(/\r?\n/g, "\r"),
  gzip: (text) => gzipSync(text),
};

async function analysisOf(inputs, options = {}, withLines = true) {
  const { overview, exchanges, plans, findings } = await (await openTexts(inputs, options)).analyse();
  const lines = (place) => (withLines ? place?.lines : undefined);
  return {
    tool: overview.tool,
    providers: overview.providers,
    exchanges: exchanges.map((it) => [
      it.method,
      it.url,
      it.status,
      it.resource?.address,
      lines(it.request.place),
      lines(it.response?.place),
    ]),
    plans: plans.map(({ changes }) => changes.map(({ address, action, place }) => [address, action, lines(place)])),
    findings: findings.map(({ rule, severity, resources, evidence }) => [
      rule,
      severity,
      resources,
      evidence.map(lines),
    ]),
  };
}

describe.each(CASES)("$name gives the same analysis", (testCase) => {
  const texts = inputTexts(testCase);

  test("re-encoded, packed, and read in blocks of any size", async () => {
    const expected = await analysisOf(texts);
    expect(expected.findings.length).toBeGreaterThan(0);
    for (const [name, encode] of Object.entries(ENCODINGS))
      expect(await analysisOf(texts.map(encode)), name).toEqual(expected);
    for (const blockBytes of [1, 1000])
      expect(await analysisOf(texts, { blockBytes }), `${blockBytes}`).toEqual(expected);
  });

  test("inside each wrapper", async () => {
    const expected = await analysisOf(texts);
    for (const [name, wrap] of Object.entries(WRAPPINGS))
      expect(await analysisOf(texts.map(wrap)), name).toEqual(expected);
  });

  test("with its lines cut", async () => {
    const expected = await analysisOf(texts, {}, false);
    expect(
      await analysisOf(
        texts.map((text) => asCutByGitLab(text, 100)),
        {},
        false,
      ),
      "GitLab",
    ).toEqual(expected);
    expect(await analysisOf([asPowerShell(texts[0]), ...texts.slice(1)], {}, false), "PowerShell").toEqual(expected);
  });
});
