import { log } from "../../testing/drawn-log";
import { call, creation, diff, plan, REFRESHING, read, THING, THING_ID } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const recreating = (...lines) => log`${[REFRESHING, ...lines, creation()].join("\n")}`;
const several = (...statuses) => {
  const refreshes = statuses.map(
    (status, n) => `${THING}[${n}]: Refreshing state... [id=t-900${n}]\n${call(`GET /things/t-900${n}`, {}, status)}`,
  );
  const creates = statuses.flatMap((status, n) => (status === 404 ? diff("create", `${THING}[${n}]`) : []));
  return log`${[...refreshes, plan(...creates)].join("\n")}`;
};

testRule("dropped-from-state", {
  quiet: {
    "a 404": recreating(read({}, 404)),
    "a retry that found it gone": recreating(read({}, 503), read({}, 404)),
    "an address that was never refreshed": log`${[call("GET /things", {}, 500), creation()].join("\n")}`,
    "two objects that are gone": several(404, 404),
    "three that are gone beside one that reads well": several(404, 404, 404, 200),
  },
  reports: {
    "a server error": { input: recreating(read({}, 502)), mentions: ["502"], resources: [THING] },
    "an expired token": { input: recreating(read({ message: "token expired" }, 401)) },
    "no answer": { input: recreating(`> GET /things/${THING_ID}`), mentions: ["no answer"] },
    "a 403": { input: recreating(read({}, 403)), severity: "warning" },
    "a provider that logs no traffic": {
      input: recreating(`P [WARN] Removing thing ${THING_ID} from state: status code 500`),
    },
    "everything missing": { input: several(404, 404, 404), severity: "warning", mentions: ["All 3"] },
  },
});
