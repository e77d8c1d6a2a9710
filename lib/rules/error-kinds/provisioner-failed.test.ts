import { expect, test } from "vitest";
import { failedStep } from "../../testing/drawn-log";
import { rulesRaised, testRule } from "../../testing/rules";

const failed = failedStep(
  "Provisioning with 'local-exec'...",
  "local-exec provisioner error",
  "Error running command 'curl -f localhost': exit status 22. Output: 404 Not Found, connection refused",
);

testRule("provisioner-failed", {
  quiet: { "a provider's error": failedStep("Creating...", "the provisioner role is missing") },
  reports: { "a command that fails": { input: failed, mentions: ["exit status 22"], confidence: "certain" } },
});

test("a command's output is not taken for an API's answer", () => {
  expect(rulesRaised(failed)).toEqual(["provisioner-failed"]);
});
