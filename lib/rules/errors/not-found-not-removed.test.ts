import { log, printedError } from "../../testing/drawn-log";
import { CREATING, call, creation, REFRESHING, read, THING, THING_ID } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const GONE = read({ message: "Thing not found" }, 404);
const failing = (...lines) => log`${[...lines, printedError("reading thing: 404 Thing not found", THING)].join("\n")}`;

testRule("not-found-not-removed", {
  quiet: {
    "a plan that creates it again": log`${[REFRESHING, GONE, creation()].join("\n")}`,
    "a data source": `data.${THING}: Reading...\n${printedError("404 not found", `data.${THING}`)}\n`,
    "an import": failing(`${THING}: Preparing import... [id=${THING_ID}]`, REFRESHING, GONE),
    "a 404 straight after a create": failing(CREATING, call("POST /things {}", { id: THING_ID }, 201), GONE),
    "a retired endpoint": `${REFRESHING}\n${printedError("404: this endpoint is deprecated", THING)}\n`,
    "a malformed URL": failing(REFRESHING, call(`GET /teams//things/${THING_ID}`, { message: "Thing not found" }, 404)),
    "a missing part of an object that exists": failing(
      REFRESHING,
      read({ id: THING_ID }),
      call(`GET /things/${THING_ID}/policy`, { message: "Thing not found" }, 404),
    ),
    "missing credentials": `${REFRESHING}\n${printedError("credentials file not found", THING)}\n`,
  },
  reports: {
    "a delete that only the quoted call tells of": {
      input: printedError("request failed", undefined, 'DELETE "https://api.acme.dev/things/t-81": 404 Not Found'),
      mentions: ["count as done"],
    },
    "a refresh": { input: failing(REFRESHING, GONE), mentions: ["404", "refresh"], resources: [THING] },
    "a delete": {
      input: failing(`${THING}: Destroying... [id=${THING_ID}]`, call(`DELETE /things/${THING_ID}`, "", 404)),
      mentions: ["delete"],
    },
    "a code under another status": {
      input: `${REFRESHING}\n${printedError("StatusCode: 400, ThingNotFoundException", THING)}\n`,
    },
    "a log without the console": {
      input: log`
        [INFO] Terraform version: 1.9.8
        ${GONE}
        [ERROR] vertex "${THING}" error: 404 Thing not found`,
    },
  },
});
