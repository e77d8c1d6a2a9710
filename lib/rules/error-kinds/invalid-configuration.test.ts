import { failedStep, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("invalid-configuration", {
  quiet: {
    "a value that the API rejects": failedStep("Creating...", "400: Invalid value for size"),
    "a warning": printedError("Unsupported argument").replace("Error", "Warning"),
  },
  reports: {
    "a variable's validation": {
      input: printedError("Invalid value for variable", undefined, "The size must be even."),
      mentions: ["must be even"],
      fault: "configuration",
    },
    "a condition": { input: printedError("Resource precondition failed", "acme_thing.a", "No zone is free.") },
  },
});
