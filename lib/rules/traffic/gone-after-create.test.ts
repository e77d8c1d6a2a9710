import { failedStep, log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("gone-after-create", {
  quiet: {
    "a 404 before the create": log`
      acme_thing.a: Creating...
      > GET /things/web
      < 404
      > PUT /things/web {}
      < 201 {}
      > GET /things/web
      < 200 {}
      Apply complete! Resources: 1 added, 0 changed, 0 destroyed.`,
    "a 404 on an optional sub-resource": log`
      acme_thing.a: Creating...
      > POST /things {"name":"web"}
      < 201 {"id":"t-81"}
      > GET /things/t-81/policy
      < 404
      Apply complete! Resources: 1 added, 0 changed, 0 destroyed.`,
    "a create that refers to something missing": failedStep(
      "Creating...",
      "creating the thing: 404 Not Found: network not found",
    ),
    "a create whose body reports a failure": log`
      acme_thing.a: Creating...
      > POST /things {"name":"web"}
      < 200 {"success":false}
      ${printedError("Provider produced inconsistent result after apply", undefined, 'When applying changes to acme_thing.a, provider "acme" produced an unexpected\nnew value: Root object was present, but now absent.')}`,
    "a refresh of an object that is gone": failedStep(
      "Refreshing state... [id=t-81]",
      "reading the thing: 404 Not Found",
    ),
  },
  reports: {
    "a 404 for the new id": {
      input: log`
        acme_thing.a: Creating...
        > POST /things {"name":"web"}
        < 201 {"id":"t-81"}
        > GET /things/t-81
        < 404
        ${printedError("Provider produced inconsistent result after apply", undefined, 'When applying changes to acme_thing.a, provider "acme" produced an unexpected\nnew value: Root object was present, but now absent.')}`,
      mentions: ["20 ms later"],
      resources: ["acme_thing.a"],
      evidence: ["404"],
    },
    "an empty list": {
      input: log`
        acme_thing.a: Creating...
        > POST /things {"name":"web"}
        < 201 {"id":"t-81"}
        > GET /things?name=web
        < 200 {"items":[]}
        ${printedError("thing not found", "acme_thing.a")}`,
      mentions: ["empty list"],
    },
    "a provider that logs no traffic": {
      input: failedStep("Creating...", "reading Thing (t-81): couldn't find resource"),
      resources: ["acme_thing.a"],
    },
    "a 404 that a later read cures": {
      input: log`
        acme_thing.a: Creating...
        > POST /things {"name":"web"}
        < 201 {"id":"t-81"}
        > GET /things/t-81
        < 404
        > GET /things/t-81
        < 200 {}
        Apply complete! Resources: 1 added, 0 changed, 0 destroyed.`,
      severity: "info",
    },
  },
});
