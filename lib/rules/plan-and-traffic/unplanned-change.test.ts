import { log } from "../../testing/drawn-log";
import { diff, plan, read, THING, THING_ID, update, updating, write } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const rename = update('~ title = "Summer" -> "Winter"');
const around = (before, after, sent = {}, printed = rename, method = "PUT") =>
  log`${updating(read({ id: THING_ID, title: "Summer", ...before }), printed, write(method, { title: "Winter", ...sent }), ...(after ? [read({ id: THING_ID, title: "Winter", ...after })] : []))}`;
const curl = (body) => `$ curl https://api.acme.dev/things/${THING_ID}\n${JSON.stringify(body)}\n`;

testRule("unplanned-change", {
  quiet: {
    "what moves by itself": around(
      {
        etag: "a1",
        updatedAt: "2024-01-01T00:00:00Z",
        version: 3,
        status: "ready",
        viewCount: 7,
        lastModifiedBy: "ann",
      },
      {
        etag: "b2",
        updatedAt: "2024-03-04T09:10:00Z",
        version: 4,
        status: "syncing",
        viewCount: 0,
        lastModifiedBy: "bot",
      },
    ),
    "null against empty": around({ note: null }, { note: "" }),
    "a value that follows from the planned one": around({ handle: "summer-sale" }, { handle: "winter-sale" }),
    "a value that is marked unknown": around(
      { address: "10.0.0.4" },
      { address: "10.0.0.9" },
      {},
      update('~ title = "Summer" -> "Winter"', '~ address = "10.0.0.4" -> (known after apply)'),
    ),
    "a list in another order": around({ zones: ["a", "b"] }, { zones: ["b", "a"] }),
    "a change that another resource plans": around(
      { members: ["usr-7f3k9q2m41"] },
      { members: [] },
      {},
      plan(
        diff("update", THING, `id = "${THING_ID}"`, '~ title = "Summer" -> "Winter"'),
        diff("delete", "acme_member.a", '- user = "usr-7f3k9q2m41" -> null'),
      ),
    ),
    "a planned switch under another name": around(
      { autoSnapshot: true },
      { autoSnapshot: false },
      {},
      update('~ title = "Summer" -> "Winter"', "~ backups = true -> false"),
    ),
    "what a new size brings with it": around({ memoryMb: 2048 }, { memoryMb: 4096 }),
    "null for what was not set": around({ policy: null }, undefined, { policy: null }),
  },
  reports: {
    "a list that is left out": {
      input: around({ members: ["usr-7f3k9q2m41"] }, { members: [] }),
      mentions: ["cleared members", "left it out"],
      resources: [THING],
    },
    "a value that falls back to its default": {
      input: around({ retention: { days: 30 } }, { retention: { days: 7 } }),
      mentions: ["retention.days", "30", "7"],
    },
    "another value that is sent": {
      input: around({ visibility: "private" }, { visibility: "public" }, { visibility: "public" }, rename, "PATCH"),
      mentions: ['sent "public"'],
    },
    "a relationship that is sent as null": {
      input: around(
        { relationships: { vault: { data: { id: "v-2207" } } } },
        { relationships: { vault: { data: null } } },
        { relationships: { vault: { data: null } } },
      ),
      mentions: ["cleared vault", "sent null"],
    },
    "null with no later read": {
      input: around({ policy: "strict" }, undefined, { policy: null }),
      severity: "warning",
    },
    "curl before and after": {
      input: [curl({ title: "Summer", vault: "v-2207" }), rename, curl({ title: "Winter", vault: null })].join("\n"),
      mentions: ["assumed"],
    },
  },
});
