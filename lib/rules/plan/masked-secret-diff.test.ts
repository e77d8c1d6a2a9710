import { log } from "../../testing/drawn-log";
import { REFRESHING, read, THING, THING_ID, update } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const SECRET = ["q7Lm", "2Xr9Tb4Wz8Kd"].join("");
const hidden = update("~ password = (sensitive value)");
const refreshed = (password) => log`${[REFRESHING, read({ id: THING_ID, password }), hidden].join("\n")}`;

testRule("masked-secret-diff", {
  quiet: {
    "a rotation": hidden,
    "a rotation whose read has no such field": refreshed(undefined),
    "a logger's mask": refreshed("***"),
    "CI's mask on the configured side": update(`~ token = "${SECRET}" -> "***"`),
    "a reporter's masks": update('~ token = "xxxx" -> "xxxxxx"'),
    "dashes that are no secret": update('~ separator = "---" -> "==="'),
  },
  reports: {
    stars: { input: update(`~ api_key = "********" -> "${SECRET}"`), mentions: ["api_key"], resources: [THING] },
    "a mask with a hint": { input: update(`~ secret = "xxxxxxxxz8Kd" -> "${SECRET}"`) },
    "a word": { input: update(`~ token = "REDACTED" -> "${SECRET}"`) },
    "a mask against a hidden value": { input: update('~ value = "******" -> (sensitive value)') },
    "a password inside a URL": {
      input: update(`~ url = "amqp://app:****@queue/jobs" -> "amqp://app:${SECRET}@queue/jobs"`),
    },
    "a mask in the read": { input: refreshed("********"), evidence: ["********"] },
    "a hash in the read": { input: refreshed("5f".repeat(4) + "0c9e1b7a42d3866f".repeat(2)), mentions: ["hash"] },
  },
});
