import { failedStep, log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("success-treated-as-error", {
  quiet: {
    "a poll whose body says failed": failedStep(
      "Creating...",
      'Future#WaitForCompletion: StatusCode=200 -- Original Error: Code="Failed"',
    ),
    "a 2xx that could not be decoded": failedStep(
      "Creating...",
      "https response error StatusCode: 200, deserialization failed",
    ),
    "the status that was expected": failedStep(
      "Creating...",
      "Expected HTTP response code [201 202] when accessing [POST https://api.acme.dev/things], but got 409 instead",
    ),
    "a later, unrelated error": log`
      acme_thing.a: Creating...
      > POST /things {}
      < 201 {"id":"t-81"}
      ${printedError("setting tags failed", "acme_thing.a")}`,
  },
  reports: {
    "a 201 after a create": {
      input: log`
        acme_thing.a: Creating...
        > POST /things {}
        < 201 {"id":"t-81"}
        ${printedError("expected status 200, got 201", "acme_thing.a")}`,
      mentions: ["201", "outside the state"],
      resources: ["acme_thing.a"],
      evidence: ["/things"],
    },
    "a 204 after a delete": {
      input: failedStep("Destroying... [id=t-81]", "unexpected response: 204 No Content"),
      mentions: ["204", "still in the state"],
    },
    "a generated client's unknown status": {
      input: failedStep(
        "Modifying... [id=t-81]",
        "response status code does not match any response statuses defined for this endpoint in the swagger spec (status 202): {}",
      ),
      mentions: ["202"],
    },
  },
});
