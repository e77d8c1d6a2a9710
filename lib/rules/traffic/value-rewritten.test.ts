import { log, loggedApply, tolerating } from "../../testing/drawn-log";
import { call } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const creating = (sent, answer, ...more) =>
  log`${loggedApply("", "Create", call(`POST /things ${JSON.stringify(sent)}`, answer, 201), ...more)}`;
const saved = (was, now) => tolerating(`.color: was ${was}, but now ${now}`);

testRule("value-rewritten", {
  quiet: {
    "a duration in the client's own spelling": log`
      > POST /things {"ttl":"60.000000000s"}
      < 200 {"id":"t-81","ttl":"60s"}`,
    "an echo": creating({ color: "FFAA00" }, { color: "FFAA00" }),
    "another value": creating({ color: "FFAA00" }, { color: "00FF00" }),
    "a string against its number": creating({ port: "22" }, { port: 22 }),
    "null against empty": creating({}, {}, saved("null", 'cty.StringVal("")')),
  },
  reports: {
    "an answer in another case": {
      input: creating({ color: "FFAA00" }, { color: "ffaa00" }),
      mentions: ['"FFAA00"', '"ffaa00"', "letter case"],
    },
    "core's remark, once beside the answer": {
      input: creating(
        { color: "FFAA00" },
        { color: "ffaa00" },
        saved('cty.StringVal("FFAA00")', 'cty.StringVal("ffaa00")'),
      ),
      resources: ["acme_thing.a"],
      confidence: "certain",
    },
  },
});
