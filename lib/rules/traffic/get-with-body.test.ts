import { log } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("get-with-body", {
  quiet: {
    "filters in the query": log`
      > GET /routes?is_deleted=false
      < 200 []`,
    "a search sent as a POST": log`
      > POST /routes/search {"is_deleted":false}
      < 200 []`,
    "a search API that defines the body": log`
      > GET /logs/_search {"query":{"match_all":{}}}
      < 200 {"hits":{"total":0}}`,
    "a logger that prints the query as a body": log`
      > GET /routes?name=web {"name":"web"}
      < 200 []`,
  },
  reports: {
    "filters in the body": {
      input: log`
        > GET /routes {"is_deleted":false}
        < 200 []`,
      mentions: ["(is_deleted)"],
      evidence: ["is_deleted"],
    },
    "a filter in the body that is ignored": {
      input: log`
        > GET /routes {"is_deleted":false}
        < 200 [{"id":1,"deleted_at":"2020-01-01T00:00:00Z"}]`,
      mentions: ["ignored the filter is_deleted"],
      severity: "error",
    },
    "a null that a CDN refuses": {
      input: log`
        > GET /teams null
        < 403 <html><title>Bad request</title></html>`,
      mentions: ["403"],
      severity: "error",
    },
    "an empty object that is accepted": {
      input: log`
        > GET /teams {}
        < 200 []`,
      severity: "info",
    },
  },
});
