import { log } from "../../testing/drawn-log";
import {
  block,
  CREATED,
  CREATING,
  call,
  creation,
  list,
  read,
  THING,
  THING_ID,
  update,
  updating,
  write,
} from "../../testing/plans";
import { testRule } from "../../testing/rules";

const off = update("~ auto_renew = true -> false");
const [ON, OFF] = [
  { id: THING_ID, autoRenew: true },
  { id: THING_ID, autoRenew: false },
];
const applying = (...calls) => log`${updating(read(ON), off, ...calls)}`;
const creating = (answer) =>
  log`${[creation("+ auto_renew = false"), CREATING, call('POST /things {"name":"shop"}', answer, 201), CREATED].join("\n")}`;

testRule("zero-value-dropped", {
  quiet: {
    "a key that is there": applying(write("PUT", OFF), read(ON)),
    "an omission that works": applying(write("PUT", { id: THING_ID }), read(OFF)),
    "an answer that leaves false out as well": applying(write("PUT", { id: THING_ID }), read({ id: THING_ID })),
    "an update mask": applying(call(`PATCH /things/${THING_ID}?updateMask=autoRenew {}`, "", 204)),
    "a PUT with no later read": applying(write("PUT", { id: THING_ID })),
    "a JSON Patch": applying(write("PATCH", [{ op: "replace", path: "/autoRenew", value: false }])),
    "a create whose default is false too": creating(OFF),
  },
  reports: {
    false: {
      input: applying(write("PUT", { id: THING_ID }), read(ON)),
      mentions: ["auto_renew", "true"],
      resources: [THING],
    },
    "a text that is cleared": {
      input: log`${updating(read({ note: "temporary" }), update('- note = "temporary" -> null'), write("PUT", "name=shop", { note: "temporary" }))}`,
      mentions: ["clears note"],
    },
    "an emptied list": {
      input: log`${updating(read({ tags: ["blue"] }), update(list("tags", '- "blue"')), write("PUT", { name: "shop" }), read({ tags: ["blue"] }))}`,
    },
    "0 that turns into a default": {
      input: log`${updating(read({ limits: { retries: 7 } }), update(block("~ limits", "~ retries = 7 -> 0")), write("PUT", { limits: {} }), read({ limits: { retries: 3 } }))}`,
    },
    "a create that gets the default": { input: creating(ON) },
    "a PATCH with no later read": { input: applying(write("PATCH", { id: THING_ID })), severity: "warning" },
  },
});
