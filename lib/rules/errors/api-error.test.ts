import { failedStep, log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("api-error", {
  quiet: {
    "a wrapper's word that the step failed": log`
      > GET /account/limits
      < 403
      Error: Process completed with exit code 2.`,
    "a 404 before a create": log`
      acme_thing.a: Creating...
      > GET /things/web
      < 404 {"message":"Not Found"}
      > PUT /things/web {}
      < 201 {}
      Apply complete! Resources: 1 added, 0 changed, 0 destroyed.`,
    "what a retry cured": log`
      acme_thing.a: Creating...
      > POST /things {}
      < 502
      > POST /things {}
      < 201 {"id":"t-81"}
      ${printedError("the name is too long for a label", "acme_thing.a")}`,
    "a probe before an unrelated error": log`
      acme_thing.a: Refreshing state... [id=t-81]
      > GET /things/t-81/policy
      < 404 {"message":"no policy"}
      ${printedError("setting tags: unexpected type", "acme_thing.a")}`,
    "the backend's refused lock": printedError(
      "Error acquiring the state lock",
      undefined,
      "Error message: StatusCode: 412, api error PreconditionFailed",
    ),
    "a number that is no status": failedStep("Creating...", "expected port to be in the range (1 - 400), got 70000"),
    "a 2xx": failedStep("Creating...", "expected status 200, got 201"),
  },
  reports: {
    "a message that the error leaves out": {
      input: log`
        acme_thing.a: Creating...
        > POST /things {"size":0}
        < 422 {"errors":[{"code":"invalid_size","detail":"size must be positive"}]}
        ${printedError("could not create the thing", "acme_thing.a")}`,
      mentions: ["size must be positive", "leaves this message out"],
      resources: ["acme_thing.a"],
      evidence: ["422"],
    },
    "a write that reads follow": {
      input: log`
        acme_thing.a: Modifying... [id=t-81]
        > PUT /things/t-81 {}
        < 400 {"name":["may not be blank"]}
        > GET /things/t-81
        < 200 {}
        ${printedError("update failed", "acme_thing.a")}`,
      mentions: ["name may not be blank"],
    },
    "a retired endpoint": {
      input: log`
        acme_thing.a: Refreshing state... [id=t-81]
        > GET /v1/things/t-81
        < 410 {"message":"use v2"}
          Sunset: Mon, 01 Jan 2024 00:00:00 GMT
        ${printedError("410 Gone", "acme_thing.a")}`,
      mentions: ["retired", "Sunset"],
    },
    "an error that quotes a status": {
      input: failedStep("Creating...", "googleapi: Error 400: Invalid value for field, invalid"),
      mentions: ["400"],
    },
    "an error that quotes only a code": {
      input: failedStep("Creating...", "rpc error: code = InvalidArgument desc = size is required"),
      mentions: ["size is required"],
    },
  },
});
