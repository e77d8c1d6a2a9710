import { failedStep, log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("decode-error", {
  quiet: {
    "a web page": failedStep("Refreshing state... [id=t-81]", "invalid character '<' looking for beginning of value"),
    "state that fails to decode": failedStep(
      "Refreshing state... [id=t-81]",
      "Unable to Read Previously Saved State for UpgradeResourceState",
      "There was an error reading the saved resource state: cannot unmarshal string",
    ),
    "an API that cannot decode the request": failedStep(
      "Creating...",
      "status 400: json: cannot unmarshal string into Go struct field Thing.size of type int",
    ),
    "a debug line that no error follows": log`
      P [DEBUG] json: cannot unmarshal array into Go value of type api.Thing
      No changes. Your infrastructure matches the configuration.`,
  },
  reports: {
    "a field, with its raw text": {
      input: log`
        acme_thing.a: Refreshing state... [id=t-81]
        > GET /things/t-81
        < 200 {"thing":{"id":"t-81","port":"80"}}
        ${printedError("json: cannot unmarshal string into Go struct field Thing.thing.port of type int", "acme_thing.a")}`,
      mentions: ['"port": "80"', "expects int"],
      resources: ["acme_thing.a"],
    },
    "a large number on a 32-bit platform": {
      input: `on windows_386\n${failedStep("Refreshing state... [id=t-81]", "json: cannot unmarshal number 4294967296 into Go struct field Disk.bytes of type int")}`,
      mentions: ["windows_386"],
    },
    "a list in place of an object": {
      input: failedStep(
        "Refreshing state... [id=t-81]",
        "json: cannot unmarshal array into Go value of type api.Thing",
      ),
      mentions: ["an array"],
    },
    "an empty body": {
      input: failedStep("Destroying... [id=t-81]", "unexpected end of JSON input"),
      mentions: ["could not be decoded"],
    },
    "a time in another format": {
      input: failedStep(
        "Refreshing state... [id=t-81]",
        'parsing time "2024-03-04 09:10" as "2006-01-02T15:04:05Z07:00": cannot parse',
      ),
      mentions: ["parsing time"],
    },
  },
});
