import { log, printedError } from "../../testing/drawn-log";
import {
  block,
  call,
  list,
  MODIFIED,
  MODIFYING,
  REFRESHING,
  read,
  THING,
  THING_ID,
  update,
  updating,
  write,
} from "../../testing/plans";
import { testRule } from "../../testing/rules";

const [OLD, NEW] = [
  { id: THING_ID, tier: "basic" },
  { id: THING_ID, tier: "premium" },
];
const upgrade = update('~ tier = "basic" -> "premium"');
const applying = (...calls) => log`${updating(read(OLD), upgrade, ...calls)}`;
const curl = (body) => `$ curl https://api.acme.dev/things/${THING_ID}\n${JSON.stringify(body)}\n`;
const query = (action, rest = "") => `POST / Action=${action}&ThingId=${THING_ID}${rest}`;
const described = (inner) =>
  call(
    query("DescribeThing"),
    `<DescribeThingResponse><Thing><ThingId>${THING_ID}</ThingId>${inner}</Thing></DescribeThingResponse>`,
  );
const graph = (tier) =>
  call(`POST /graphql {"query":"query Thing { thing { tier } }","variables":{"id":"${THING_ID}"}}`, {
    data: { thing: { id: THING_ID, tier } },
  });

testRule("planned-change-not-applied", {
  quiet: {
    "a change that arrives": applying(write("PUT", NEW), read(NEW)),
    "a change that is sent, with no read": applying(write("PUT", NEW)),
    "a second call that has it": applying(
      write("PUT", { id: THING_ID }),
      call(`POST /things/${THING_ID}/resize {"to":"premium"}`, "", 204),
    ),
    "a later read that has it": applying(write("PUT", NEW), read(OLD), read(NEW)),
    "a refusal that a retry cured": applying(write("PUT", NEW, {}, 503), write("PUT", NEW)),
    "a change that is pending": applying(write("PUT", NEW), read({ ...OLD, pendingValues: { tier: "premium" } })),
    "no traffic": [upgrade, MODIFYING, MODIFIED].join("\n"),
    "a failed apply": log`${[REFRESHING, read(OLD), upgrade, MODIFYING, write("PUT", NEW, {}, 400), printedError("status 400", THING)].join("\n")}`,
    "a provider's own setting": log`${updating(read(OLD), update("~ force_destroy = false -> true"), read(OLD))}`,
    "a write-only value": log`${updating(read(OLD), update('+ seed = "winter"'), write("PUT", { seed: "winter" }), read(OLD))}`,
    "one of several like blocks": log`${updating(read({ rules: [{ port: 80 }, { port: 80 }] }), update(block("~ rule", "~ port = 80 -> 443")), write("PUT", { rules: [{ port: 443 }, { port: 80 }] }), read({ rules: [{ port: 443 }, { port: 80 }] }))}`,
    "a switch that has an endpoint of its own": log`${updating(read({ active: false }), update("~ active = false -> true"), call(`POST /things/${THING_ID}/activate`, "", 204))}`,
  },
  reports: {
    "a value that is ignored": {
      input: applying(write("PUT", NEW), read(OLD)),
      mentions: ["premium", "API ignored"],
      resources: [THING],
    },
    "a value that is left out": {
      input: applying(write("PUT", { id: THING_ID }), read(OLD)),
      mentions: ["does not send"],
    },
    "the same, with no read": { input: applying(write("PATCH", { id: THING_ID })), mentions: ["does not send"] },
    "the old value, sent again": { input: applying(write("PUT", OLD)), mentions: ["old value again"] },
    "no write at all": { input: applying(read(OLD)), mentions: ["No write"] },
    "a refusal that is swallowed": { input: applying(write("PUT", NEW, { error: "no" }, 422)), mentions: ["422"] },
    "an update mask without it": {
      input: applying(call(`PATCH /things/${THING_ID}?updateMask=name {"tier":"premium"}`, OLD)),
      mentions: ["mask"],
    },
    "a form and XML": {
      input: log`${updating(described("<Tier>basic</Tier>"), upgrade, call(query("ModifyThing"), "<Ok/>"), described("<Tier>basic</Tier>"))}`,
    },
    GraphQL: {
      input: log`${updating(graph("BASIC"), upgrade, call(`POST /graphql {"query":"mutation UpdateThing { updateThing { id } }","variables":{"input":{"id":"${THING_ID}"}}}`, { data: {} }), graph("BASIC"))}`,
    },
    "an element that a set never gains": {
      input: log`${updating(read({ groups: [{ name: "staff" }] }), update(list("groups", '+ "audit"', "# (1 unchanged element hidden)")), write("PUT", { groups: ["staff", "audit"] }), read({ groups: [{ name: "staff" }] }))}`,
    },
    "curl before and after": { input: [curl(OLD), upgrade, curl(OLD)].join("\n"), mentions: ["assumed"] },
  },
});
