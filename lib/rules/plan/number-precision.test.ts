import { log } from "../../testing/drawn-log";
import { call, THING, update } from "../../testing/plans";
import { testRule } from "../../testing/rules";

testRule("number-precision", {
  quiet: {
    "a small real change": update("~ target = 0.99 -> 0.995"),
    "neighbouring integers": update("~ serial = 16777216 -> 16777217"),
    "another spelling": update('~ weight = "1.0" -> "1"'),
    "a hex id": log`${call("GET /things/12e4567", {})}`,
    "two long ids": update('~ channel_id = "1187406412238811136" -> "1191137009125634061"'),
  },
  reports: {
    "a 32-bit float": {
      input: update("~ ratio = 0.30000001192092896 -> 0.3"),
      mentions: ["32-bit"],
      resources: [THING],
    },
    "an integer beyond 2^53": {
      input: update("~ limit = 9223372036854775808 -> 9223372036854775807"),
      mentions: ["64-bit"],
    },
    "exponent form in a diff": { input: update('~ quota = "1e+06" -> "1000000"'), mentions: ["exponent"] },
    "an id in a URL": {
      input: log`
        ${call('POST /things {"name":"a"}', { id: 73100000 }, 201)}
        ${call("GET /things/7.31e+07", {}, 404)}`,
      mentions: ["73100000", "7.31e+07"],
      evidence: ["73100000"],
    },
    "an id on the console": { input: `${THING}: Refreshing state... [id=7.31e+07]\n`, resources: [THING] },
  },
});
