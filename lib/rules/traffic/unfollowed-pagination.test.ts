import { log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("unfollowed-pagination", {
  quiet: {
    "a cursor that is only echoed": log`
      > GET /teams?cursor=c2
      < 200 {"items":[{"id":1}],"cursor":"c2"}
      ${printedError("team not found")}`,
    "a next page that is requested": log`
      > GET /teams
      < 200 {"items":[{"id":"t-1","name":"one"},{"id":"t-2","name":"two"}],"next_cursor":"c2"}
      > GET /teams?cursor=c2
      < 200 {"items":[{"id":"t-1","name":"one"},{"id":"t-2","name":"two"}],"next_cursor":""}
      ${printedError('no team found with the name "ops"', "data.acme_team.ops")}`,
    "a last page": log`
      > GET /teams?page=2
      < 200 [{"id":1}]
        Link: <https://api.acme.dev/teams?page=1>; rel="prev"
      ${printedError('no team found with the name "ops"', "data.acme_team.ops")}`,
    "a total that the pages so far make up": log`
      > GET /teams?limit=2&offset=2
      < 200 {"items":[{"id":"t-1","name":"one"},{"id":"t-2","name":"two"}],"total":4}
      ${printedError('no team found with the name "ops"', "data.acme_team.ops")}`,
    "a link beside a short page that holds the total": log`
      > GET /teams?page[size]=100
      < 200 {"data":[{"id":"t-1"}],"meta":{"total":1},"links":{"next":"https://api.acme.dev/teams?page[number]=1"}}
      ${printedError('no team found with the name "ops"', "data.acme_team.ops")}`,
    "a last page that is shorter than those before it": log`
      > GET /teams?page=3
      < 200 {"teams":${JSON.stringify(Array.from({ length: 7 }, (_, id) => ({ id })))},"total_count":47}
      ${printedError('no team found with the name "ops"', "data.acme_team.ops")}`,
    "a probe for one item": log`
      > GET /teams?limit=1
      < 200 {"items":[{"id":1}],"more":true}
      No changes. Your infrastructure matches the configuration.`,
    "the wanted item on the page": log`
      acme_thing.a: Refreshing state... [id=t-2]
      > GET /things
      < 200 {"items":[{"id":"t-1","name":"one"},{"id":"t-2","name":"two"}],"more":true}
      No changes. Your infrastructure matches the configuration.`,
    "an item that the next call uses": log`
      > GET /things
      < 200 {"items":[{"id":"t-1","name":"one"},{"id":"t-2","name":"two"}],"more":true}
      > GET /things/t-1/rules
      < 200 []
      No changes. Your infrastructure matches the configuration.`,
    "a log that ends there": log`
      > GET /teams
      < 200 {"items":[{"id":"t-1","name":"one"},{"id":"t-2","name":"two"}],"nextPageToken":"c2"}`,
  },
  reports: {
    'a token, and then "not found"': {
      input: log`
        data.acme_team.ops: Reading...
        > GET /teams
        < 200 {"items":[{"id":"t-1","name":"one"},{"id":"t-2","name":"two"}],"nextPageToken":"c2"}
        ${printedError('no team found with the name "ops"', "data.acme_team.ops")}`,
      mentions: ["2 items", "nextPageToken"],
      severity: "error",
      resources: ["data.acme_team.ops"],
    },
    "a Link header": {
      input: log`
        > GET /teams
        < 200 [{"id":1},{"id":2}]
          Link: <https://api.acme.dev/teams?page=2>; rel="next"
        ${printedError('no team found with the name "ops"', "data.acme_team.ops")}`,
      mentions: ["Link"],
      severity: "error",
    },
    "a total above a full page": {
      input: log`
        > GET /teams?per_page=2
        < 200 {"items":[{"id":"t-1","name":"one"},{"id":"t-2","name":"two"}],"meta":{"total":9}}
        ${printedError('no team found with the name "ops"', "data.acme_team.ops")}`,
      mentions: ["total: 9"],
      severity: "error",
    },
    "GraphQL's page info": {
      input: log`
        > POST /graphql {"query":"query { teams { nodes { id } } }"}
        < 200 {"data":{"teams":{"nodes":[{"id":1}],"pageInfo":{"hasNextPage":true}}}}
        ${printedError('no team found with the name "ops"', "data.acme_team.ops")}`,
      mentions: ["hasNextPage"],
      severity: "error",
    },
    "a refresh that loses its object": {
      input: log`
        acme_thing.a: Refreshing state... [id=t-81]
        > GET /things
        < 200 {"items":[{"id":"t-1","name":"one"},{"id":"t-2","name":"two"}],"has_more":true}
        Terraform will perform the following actions:

          # acme_thing.a will be created
          + resource "acme_thing" "a" {
              + name = "web"
            }

        Plan: 1 to add, 0 to change, 0 to destroy.`,
      mentions: ["adds acme_thing.a"],
      severity: "error",
      resources: ["acme_thing.a"],
    },
    "a list that is silently short": {
      input: log`
        data.acme_teams.all: Reading...
        > GET /teams
        < 200 {"items":[{"id":"t-1","name":"one"},{"id":"t-2","name":"two"}],"links":{"pages":{"next":"https://api.acme.dev/teams?page=2"}}}
        data.acme_teams.all: Read complete after 0s [id=all]
        No changes. Your infrastructure matches the configuration.`,
      mentions: ["page=2"],
    },
  },
});
