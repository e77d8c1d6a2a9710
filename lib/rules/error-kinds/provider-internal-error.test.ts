import { failedStep } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("provider-internal-error", {
  quiet: {
    "a validation error": failedStep(
      "Creating...",
      "Invalid Attribute Value",
      "Attribute size must be at least 1, got: 0",
    ),
    "a broken plan": failedStep(
      "Creating...",
      "Provider produced inconsistent result after apply",
      "This is a bug in the provider, which should be reported.",
    ),
  },
  reports: {
    "a value that the model cannot hold": {
      input: failedStep(
        "Creating...",
        "Value Conversion Error",
        "An unexpected error was encountered trying to build a value. This is always\nan error in the provider. Please report the following to the provider\ndeveloper:\n\nReceived null value, however the target type cannot handle null values.\n\nPath: rule.port\nTarget Type: int64",
      ),
      mentions: ["at rule.port", "int64", "Received null value"],
      resources: ["acme_thing.a"],
    },
    "a missing state upgrader": {
      input: failedStep("Refreshing state... [id=t-81]", "Unable to Upgrade Resource State"),
      mentions: ["Upgrade"],
    },
    "an attribute that the schema lacks": {
      input: failedStep("Refreshing state... [id=t-81]", 'Invalid address to set: []string{"zone"}'),
      mentions: ["zone"],
    },
    "any error that calls itself the provider's fault": {
      input: failedStep(
        "Creating...",
        "State Write Error",
        "This is always an issue in the Terraform Provider and should be reported.",
      ),
      mentions: ["State Write Error"],
    },
  },
});
