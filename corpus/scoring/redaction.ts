import type { Profile } from "../../lib/redact/settings";
import type { Secret } from "../cases";
import { secretsRemovedBy, traceOf } from "../leaks";
import { scoreFaithfulness } from "./faithfulness";
import type { Figure } from "./figures";
import type { Trial } from "./trial";

export async function scoreRedaction(trial: Trial): Promise<void> {
  for (const profile of ["credentials", "standard", "strict"] as const) {
    const output = await trial.redactedLog(profile);
    scoreSecrets(trial, profile, output);
    const sameLines = output !== undefined && lineCount(output) === lineCount(trial.texts[0]);
    trial.count("lines", sameLines, `${profile} changes the number of lines`);
    if (profile !== "credentials") scoreKept(trial, profile === "standard" ? "kept" : "kept-strict", output);
  }
  const once = await trial.redactedLog("standard");
  if (trial.truth.traffic) scoreFaithfulness(trial.texts[0], once ?? "", trial.count);
  const unchanged = once !== undefined && (await trial.redact(once, "standard")) === once;
  trial.count("idempotent", unchanged, "a second redaction changes it");
}

function scoreSecrets({ truth, count }: Trial, profile: Profile, output: string | undefined): void {
  for (const secret of secretsRemovedBy(profile, truth)) {
    const left = output === undefined ? secret.value : traceOf(secret, output);
    count(figureOf(profile, secret), left === undefined, `${secret.what}: ${left?.slice(0, 60)}`);
  }
}

function figureOf(profile: Profile, secret: Secret): Figure {
  if (profile === "standard") return `${secret.class}s`;
  return profile === "strict" ? "strict" : "credentials-profile";
}

/** A harmless string survives if at least half of its occurrences do: some may lie inside a secret. */
function scoreKept({ truth, texts, count }: Trial, figure: Figure, output: string | undefined): void {
  for (const value of truth.keep ?? []) {
    count(figure, output !== undefined && occurrences(output, value) * 2 >= occurrences(texts[0], value), value);
  }
}

function occurrences(text: string, value: string): number {
  return text.split(value).length - 1;
}

function lineCount(text: string): number {
  return occurrences(text.replace(/\r?\n$/, ""), "\n");
}
