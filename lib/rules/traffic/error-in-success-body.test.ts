import { failedStep, log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("error-in-success-body", {
  quiet: {
    "the status of an object that has no id": log`
      > GET /site
      < 200 {"url":"/","status":"errored","public":true,"https":true,"source":"main"}`,
    "an envelope without errors": log`
      > POST /things {}
      < 200 {"success":true,"errors":[],"error":null,"failed":0}`,
    "an object's own status": log`
      > GET /builds/7
      < 200 {"id":7,"status":"failed","errors":["exit 1"]}`,
    "such words in a list": log`
      > GET /checks
      < 200 {"result":[{"ok":false,"errors":["down"]}]}`,
    "a not-found body that was handled": log`
      > GET /users.info?user=7
      < 200 {"ok":false,"error":"user_not_found"}
      No changes. Your infrastructure matches the configuration.`,
  },
  reports: {
    "an operation whose failure only the error tells": {
      input: failedStep("Creating...", "waiting for the pool to be ready: pool p-7 is in FAILED state"),
      mentions: ["had accepted"],
      fault: "unknown",
    },
    "a write that failed unnoticed": {
      input: log`
        acme_thing.a: Modifying... [id=t-81]
        > PUT /things/t-81 {}
        < 200 {"success":false,"message":"plan limit reached"}
        Apply complete! Resources: 1 added, 0 changed, 0 destroyed.`,
      mentions: ["success: false", "plan limit reached", "did not notice"],
      resources: ["acme_thing.a"],
    },
    "errors in a mutation's result": {
      input: log`
        > POST /graphql {"query":"mutation { tagAdd { errors { message } } }"}
        < 200 {"data":{"tagAdd":{"errors":[{"message":"tag is reserved"}]}}}`,
      mentions: ["tag is reserved"],
    },
    "an operation that ends as failed": {
      input: log`
        acme_thing.a: Creating...
        > GET /operations/op-1
        < 200 {"name":"op-1","status":"Failed","error":{"code":"NoCapacity","message":"no capacity in the zone"}}
        ${printedError("polling: no capacity in the zone", "acme_thing.a")}`,
      mentions: ["operation failed", "noticed"],
    },
    "an error inside a wrapper": {
      input: log`
        > POST /things {}
        < 200 {"Response":{"Error":{"Code":"InvalidParameter","Message":"zone is wrong"}}}`,
      mentions: ["zone is wrong"],
    },
    "a failure that a retry cured": {
      input: log`
        > POST /things {}
        < 200 {"ok":false,"error":"busy"}
        > POST /things {}
        < 200 {"ok":true}`,
      severity: "info",
    },
    "an error that quotes such a body": {
      input: failedStep("Creating...", 'status 200: {"success":false,"message":"nope"}'),
      mentions: ["200"],
    },
  },
});
