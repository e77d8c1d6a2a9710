import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { exportText } from "../lib/testing/exports";
import { hardWraps, jsonLines, pages, prefixes, tables, typography } from "../lib/testing/generated-wrappings";
import { openTexts } from "../lib/testing/open";
import { recordsOf } from "../lib/testing/records";
import { asCutByGitLab, asPowerShell, WRAPPINGS } from "../lib/testing/wrappings";
import { withoutColoursText } from "../lib/text/colours";
import { inputTexts, loadCases } from "./cases";
import { secretsRemovedBy, traceOf } from "./leaks";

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

describe("a wrapper that nothing lists gives the same analysis and no secret", () => {
  const cases = [
    ...CASES,
    ...loadCases(/^(made-(masked-secret-in-json|false-not-sent)|rec-(cli-secrets|tofu|gitlab-tls))$/),
  ];
  const names = fc.constantFrom(...cases.map(({ name }) => name));
  const profiles = fc.constantFrom("credentials", "standard", "strict");
  const runs = { seed: 13, numRuns: 8, endOnFailure: true };

  /** Nothing tells a line that just fits the terminal from a cut one, unless a head or an empty line follows. */
  function isAmbiguous(text, { width }) {
    const lines = text.split(/\r?\n/);
    const fits = (line, index) =>
      line !== "" && line.length % width === 0 && !/^(\d{4}-|$)/.test(lines[index + 1] ?? "");
    return width !== undefined && (lines.some(fits) || lines.filter(({ length }) => length > width).length < 5);
  }

  function withoutNames({ exchanges, plans, findings }) {
    return {
      exchanges: exchanges.map(([method, , status]) => `${method} ${status}`),
      actions: plans.flat().map(([, action]) => action),
      findings: findings.map(([rule, severity]) => `${severity} ${rule}`).sort(),
    };
  }

  test.each(Object.entries({ prefixes, tables, jsonLines, pages, typography, hardWraps }))(
    "%s",
    async (_, wrappings) => {
      const holds = async (name, wrapping, profile) => {
        const testCase = cases.find((it) => it.name === name);
        const [clean, ...others] = inputTexts(testCase).map(withoutColoursText);
        fc.pre(!isAmbiguous(clean, wrapping));
        const wrapped = [wrapping.wrap(clean), ...others];
        const sizes = { profile, blockBytes: 2000, segmentBytes: 10_000 };
        const expected = await analysisOf([clean, ...others], { unredacted: true }, false);
        expect(await analysisOf(wrapped, { unredacted: true }, false)).toEqual(expected);
        // A wrapper's own words take numbers too, so stand-ins may differ.
        expect(withoutNames(await analysisOf(wrapped, sizes))).toEqual(withoutNames(expected));

        const output = await exportText(await openTexts(wrapped.slice(0, 1), sizes), { format: "log" });
        const unwrapped = recordsOf(output).flatMap(({ message, fields }) => [
          message,
          ...fields.map((it) => it.value),
        ]);
        const readable = [output, ...unwrapped.map(({ text }) => text)].join("\n");
        const secrets = secretsRemovedBy(profile, testCase.truth).filter(
          (it) => others.length === 0 || it.class === "credential",
        );
        expect(secrets.filter((secret) => traceOf(secret, readable)).map(({ what }) => what)).toEqual([]);
        expect(output.split("\n").length).toBe(wrapped[0].split("\n").length);
      };
      await fc.assert(fc.asyncProperty(names, wrappings, profiles, holds), runs);
    },
  );
});
