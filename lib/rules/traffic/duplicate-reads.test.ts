import { log, times } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("duplicate-reads", {
  quiet: {
    polling: log`
      > POST /things {}
      < 202 {}
      ${times(12, () => '> GET /operations/7\n< 200 {"done":false}')}`,
    "successive pages": log`
      ${times(12, (i) => `acme_thing.a[${i}]: Refreshing state... [id=t-${i}]`)}
      ${times(12, (i) => `> GET /things?page=${i}\n< 200 []`)}`,
    "one read each of different ids": log`
      ${times(12, (i) => `acme_thing.a[${i}]: Refreshing state... [id=t-${i}]`)}
      ${times(12, (i) => `> GET /things/t-${i}\n< 200 {}`)}`,
    "304s": log`
      ${times(12, (i) => `acme_thing.a[${i}]: Refreshing state... [id=t-${i}]`)}
      ${times(12, () => "> GET /things\n< 304")}`,
    "a write between the reads": log`
      ${times(12, (i) => `acme_thing.a[${i}]: Refreshing state... [id=t-${i}]`)}
      ${times(12, () => "> GET /things\n< 200 []\n> POST /things {}\n< 201 {}")}`,
    "the same read in each phase": log`
      ${times(12, (i) => `acme_thing.a[${i}]: Refreshing state... [id=t-${i}]`)}
      [DEBUG] Starting graph walk: walkPlan
      ${times(6, () => "> GET /things\n< 200 []")}
      [DEBUG] Starting graph walk: walkApply
      ${times(6, () => "> GET /things\n< 200 []")}`,
  },
  reports: {
    "reads that are sent as POSTs": {
      input: log`
        ${times(12, (i) => `acme_thing.a[${i}]: Refreshing state... [id=t-${i}]`)}
        ${times(12, () => '> POST /endpoint {"action":"infoRecords"}\n< 200 {"records":[]}')}`,
    },
    "a list that each resource fetches": {
      input: log`
        ${times(12, (i) => `acme_thing.a[${i}]: Refreshing state... [id=t-${i}]`)}
        ${times(12, () => "> GET /things\n< 200 []")}`,
      mentions: ["12 times", "240 ms"],
    },
    "the same in a run that was throttled": {
      input: log`
        ${times(12, (i) => `acme_thing.a[${i}]: Refreshing state... [id=t-${i}]`)}
        ${times(12, () => "> GET /things\n< 200 []")}
        > GET /zones
        < 429`,
      mentions: ["throttled"],
      severity: "warning",
    },
  },
});
