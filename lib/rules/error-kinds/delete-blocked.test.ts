import { failedStep, log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("delete-blocked", {
  quiet: {
    "a 404 on a delete": failedStep("Destroying... [id=t-81]", "404 Not Found: nothing attached with this id"),
    "deletion protection": failedStep(
      "Destroying... [id=t-81]",
      "400: the instance is in use and has deletion protection enabled",
    ),
    "a create": failedStep("Creating...", "400: the address is in use"),
  },
  reports: {
    "a bare 409": { input: failedStep("Destroying... [id=t-1]", "409 Conflict"), severity: "info" },
    "a dependency, and who holds the id": {
      input: log`
        Terraform will perform the following actions:

          # acme_server.web will be updated in-place
          ~ resource "acme_server" "web" {
              ~ group_id = "t-81" -> (known after apply)
            }

        Plan: 0 to add, 1 to change, 1 to destroy.
        acme_thing.a: Destroying... [id=t-81]
        ${printedError("DependencyViolation: t-81 has a dependent object", "acme_thing.a")}`,
      mentions: ["acme_server.web (group_id)"],
      resources: ["acme_thing.a"],
    },
    "a bucket that is not empty": {
      input: failedStep(
        "Destroying... [id=t-81]",
        "api error BucketNotEmpty: The bucket you tried to delete is not empty",
      ),
      mentions: ["not empty"],
    },
    "words that only the response has": {
      input: log`
        acme_thing.a: Destroying... [id=t-81]
        > DELETE /things/t-81
        < 422 {"message":"still attached to a server"}
        ${printedError("status 422", "acme_thing.a")}`,
      mentions: ["still attached"],
    },
    "a delete that goes through in the end": {
      input: log`
        > DELETE /things/t-81
        < 409 {"message":"in use"}
        after 5s
        > DELETE /things/t-81
        < 204`,
      severity: "info",
    },
  },
});
