import { log, printedError } from "../../testing/drawn-log";
import { CREATING, creation, MODIFYING, THING, update, write } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const failing = (text, ...calls) =>
  log`${[update('~ disk_type = "hdd" -> "ssd"'), MODIFYING, ...calls, printedError(text, THING)].join("\n")}`;

testRule("immutable-update", {
  quiet: {
    "an invalid value": failing("400: disk_type must be one of hdd, nvme"),
    "a passing state": failing("409: the disk cannot be modified while a snapshot is running"),
    "a missing permission": failing("403: this role has read-only permission"),
    "a create": log`${[creation(), CREATING, printedError("400: field id is read-only", THING)].join("\n")}`,
  },
  reports: {
    "a planned field": {
      input: failing("400: diskType is immutable"),
      mentions: ["disk_type", "replacement"],
      resources: [THING],
      evidence: ['"hdd"'],
    },
    "words that only the answer has": {
      input: failing(
        "unexpected status 422",
        write("PUT", { diskType: "ssd" }, { message: "Disk type cannot be changed after creation" }, 422),
      ),
    },
    "a field that is not in the diff": {
      input: failing("400: field 'region' is read-only"),
      mentions: ["does not change region"],
    },
    "an error with no plan": {
      input: `${MODIFYING}\n${printedError("Changing the engine is not supported", THING)}\n`,
    },
  },
});
