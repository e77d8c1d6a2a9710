import { createHash } from "node:crypto";

const INLINE_SCRIPT = /<script(?![^>]*\ssrc=)[^>]*>(.*?)<\/script>/gs;
const CHARSET = /<head><meta charset="utf-8"\/>/i;

/**
 * Adds the Content-Security-Policy as a meta tag, which works on any static host. It comes after the build because
 * it must hold the hash of each inline script that Next wrote.
 */
export function withPolicy(html: string): string {
  if (!CHARSET.test(html))
    throw new Error("The page's head does not start as expected, so the policy has no safe place.");
  const hashes = [...html.matchAll(INLINE_SCRIPT)].map(
    ([, code]) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`,
  );
  const policy = [
    "default-src 'none'",
    `script-src 'self' ${hashes.join(" ")}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self'",
    "worker-src 'self' blob:",
    "connect-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return html.replace(CHARSET, (head) => `${head}<meta http-equiv="Content-Security-Policy" content="${policy}"/>`);
}
