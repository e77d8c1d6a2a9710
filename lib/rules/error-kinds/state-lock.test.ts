import { failedStep, log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("state-lock", {
  quiet: {
    "a wait that ends well": log`
      Acquiring state lock. This may take a few moments...
      No changes. Your infrastructure matches the configuration.`,
    "a lock of the API": failedStep("Destroying... [id=t-81]", "423 Locked: the thing has a lock"),
  },
  reports: {
    "a lock that another run holds": {
      input: log`
        [INFO] Terraform version: 1.9.8
        ${printedError("Error acquiring the state lock", undefined, "Error message: resource temporarily unavailable\nLock Info:\n  Operation: OperationTypeApply\n  Who:       ci@runner\n  Created:   2024-03-04 07:10:00.5 +0000 UTC")}`,
      mentions: ["ci@runner", "apply", "2 h"],
    },
    "a lock that cannot be released": {
      input: printedError("Error releasing the state lock", undefined, "Error message: connection reset"),
      mentions: ["releasing", "connection reset"],
    },
  },
});
