import { log } from "../../testing/drawn-log";
import { call, REFRESHING, THING, THING_ID, update } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const moved = update('~ target = "gateway-old" -> "gateway-new"');
const listing = (body, printed = moved) =>
  log`${[REFRESHING, call("GET /things?name=shop", body), printed].join("\n")}`;
const lookup = (id, ...names) =>
  log`${[
    "data.acme_team.ops: Reading...",
    call(
      "GET /teams?search=ops",
      names.map((name, index) => ({ id: `team-${index}`, name })),
    ),
    `data.acme_team.ops: Read complete after 0s [id=${id}]`,
  ].join("\n")}`;
const xml = (id, target) => `<member><Id>${id}</Id><Target>${target}</Target></member>`;

testRule("wrong-object-read", {
  quiet: {
    "a single item": listing([{ id: THING_ID, target: "gateway-old" }]),
    "a neighbour that has the planned value": listing([
      { id: THING_ID, target: "gateway-old" },
      { id: "t-9000", target: "gateway-new" },
    ]),
    "old values that fit the right item too": listing([
      { id: "t-9000", target: "gateway-old" },
      { id: THING_ID, target: "gateway-old" },
    ]),
    "a list of what the attribute refers to": listing([{ id: "gateway-old" }, { id: "gateway-new" }]),
    "a list inside the object": listing({
      id: THING_ID,
      routes: [{ target: "gateway-old" }, { target: "gateway-new" }],
    }),
    "a lookup that took the exact match": lookup("team-1", "devops", "ops"),
    "a lookup with no exact match": lookup("team-0", "devops", "ops-west"),
    "a lookup for the most recent": [
      lookup("team-0", "devops", "ops"),
      'data "acme_team" "ops" {\n  most_recent = true\n}\n',
    ],
  },
  reports: {
    "a soft-deleted item": {
      input: listing({
        items: [
          { name: "shop", target: "gateway-old", deleted_at: "2024-01-01T00:00:00Z" },
          { name: "shop", target: "gateway-new", deleted_at: null },
        ],
      }),
      mentions: ["soft-deleted", "gateway-old", "Do not apply"],
      resources: [THING],
    },
    "the first item, where another has the id": {
      input: listing([
        { id: "t-9000", target: "gateway-old" },
        { id: THING_ID, target: "gateway-new" },
      ]),
      mentions: [THING_ID],
    },
    "items in XML": {
      input: listing(
        `<ListThingsResponse><Things>${xml("t-9000", "gateway-old")}${xml(THING_ID, "gateway-new")}</Things></ListThingsResponse>`,
      ),
    },
    "items in JSON:API": {
      input: listing({
        data: [
          { id: "t-9000", attributes: { target: "gateway-old" } },
          { id: THING_ID, attributes: { target: "gateway-new" } },
        ],
      }),
    },
    "GraphQL edges": {
      input: listing({
        data: {
          things: {
            edges: [
              { node: { id: "t-9000", target: "gateway-old" } },
              { node: { id: THING_ID, target: "gateway-new" } },
            ],
          },
        },
      }),
    },
    "a partial match": {
      input: lookup("team-0", "devops", "ops"),
      mentions: ["devops"],
      resources: ["data.acme_team.ops"],
    },
  },
});
