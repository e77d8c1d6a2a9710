import { failedStep, log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("already-exists", {
  quiet: {
    "an object that the provider adopts": log`
      acme_thing.a: Creating...
      > POST /things {}
      < 409 {"message":"already exists"}
      > GET /things/web
      < 200 {}
      Apply complete! Resources: 1 added, 0 changed, 0 destroyed.`,
    "a conflict from concurrency": failedStep("Creating...", "409: an update is already in progress"),
    "a block that is declared twice": printedError('Duplicate resource "acme_thing" configuration'),
    "a delete": failedStep("Destroying... [id=t-81]", "a final snapshot with that name already exists"),
  },
  reports: {
    "a bare 409": { input: failedStep("Creating...", "409 Conflict"), severity: "info" },
    "a name that is taken": {
      input: failedStep("Creating...", "422: name has already been taken"),
      mentions: ["already been taken"],
      resources: ["acme_thing.a"],
    },
    "an object that needs to be imported": {
      input: failedStep(
        "Creating...",
        'A resource with the ID "/things/web" already exists - to be managed via Terraform this resource needs to be imported',
      ),
      mentions: ["already exists"],
    },
    "words that only the response has": {
      input: log`
        acme_thing.a: Creating...
        > POST /things {}
        < 400 {"error":"duplicate key"}
        ${printedError("400 Bad Request", "acme_thing.a")}`,
      mentions: ["duplicate key"],
    },
    "a collision with the provider's own first attempt": {
      input: log`
        acme_thing.a: Creating...
        > POST /things {}
        < 504
        > POST /things {}
        < 409 {"message":"already exists"}
        ${printedError("409 Conflict", "acme_thing.a")}`,
      mentions: ["504", "own first attempt"],
    },
  },
});
