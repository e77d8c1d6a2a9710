import { failedStep, log, printedError, times } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("wait-timeout", {
  quiet: {
    "polling that reaches its target": log`
      acme_thing.a: Creating...
      P [DEBUG] Waiting for state to become: [ready]
      ${times(3, () => '> GET /things/t-81\n< 200 {"id":"t-81","status":"pending"}\nafter 10s')}
      acme_thing.a: Still creating... [30s elapsed]
      Apply complete! Resources: 1 added, 0 changed, 0 destroyed.`,
    "one request that timed out": failedStep(
      "Refreshing state... [id=t-81]",
      'Get "https://api.acme.dev/things": context deadline exceeded (Client.Timeout exceeded while awaiting headers)',
    ),
    "a plugin that does not start": printedError("timeout while waiting for plugin to start"),
  },
  reports: {
    "an object that had already failed": {
      input: log`
        acme_thing.a: Creating...
        ${times(3, () => '> GET /things/t-81\n< 200 {"id":"t-81","status":"pending"}\nafter 10s')}
        ${times(3, () => '> GET /things/t-81\n< 200 {"id":"t-81","status":"failed"}\nafter 10s')}
        ${printedError("timeout while waiting for state to become 'ready' (last state: 'failed', timeout: 1m0s)", "acme_thing.a")}`,
      mentions: ["status: pending for 20", "then status: failed", "already failed"],
      resources: ["acme_thing.a"],
    },
    "a state that the waiter does not know": {
      input: failedStep(
        "Modifying... [id=t-81]",
        "unexpected state 'migrating', wanted target 'ready'. last error: %!s(<nil>)",
      ),
      mentions: ["did not expect", "migrating"],
    },
    "a deadline after repeated reads": {
      input: log`
        acme_thing.a: Creating...
        ${times(3, () => '> GET /things/t-81\n< 200 {"id":"t-81","status":"pending"}\nafter 10s')}
        ${printedError("context deadline exceeded", "acme_thing.a")}`,
      mentions: ["3 polls"],
    },
    "a limit on the number of polls": {
      input: failedStep("Creating...", "polling exceeded the limit of 40 attempts"),
    },
    "other words for it": {
      input: failedStep("Creating...", "timed out waiting for the condition"),
      mentions: ["timed out"],
    },
  },
});
