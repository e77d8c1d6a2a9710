import { log } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("filter-ignored", {
  quiet: {
    "items that obey": log`
      > GET /routes?is_deleted=false&zone=a
      < 200 {"result":[{"id":1,"zone":"A","deleted_at":null}]}`,
    "paging and sorting": log`
      > GET /disks?size=20&order=name&version=2
      < 200 [{"size":500,"order":"first","version":9}]`,
    "a name that matches by substring": log`
      > GET /teams?name=ops
      < 200 [{"name":"dev-ops"},{"name":"ops"}]`,
    "a search": log`
      > GET /teams?query=ops
      < 200 [{"query":"avg:cpu"}]`,
    "any of several values": log`
      > GET /jobs?state=new,done&kind=all
      < 200 [{"state":"done","kind":"batch"}]`,
    "a flag that widens the list": log`
      > GET /projects?archived=true
      < 200 [{"archived":true},{"archived":false}]`,
    "a list inside the object that was asked for": log`
      > GET /pools?name=web
      < 200 {"id":4,"name":"web","members":[{"name":"one"}]}`,
  },
  reports: {
    "a soft-deleted item": {
      input: log`
        > GET /routes?is_deleted=false
        < 200 {"result":[{"id":1,"deleted_at":"2020-01-01T00:00:00Z"},{"id":2,"deleted_at":null}]}`,
      mentions: ["is_deleted=false", "soft-deleted"],
      evidence: ["deleted_at"],
    },
    "another name": {
      input: log`
        > GET /teams?name=ops
        < 200 [{"name":"billing"},{"name":"ops"}]`,
      mentions: ["name=ops", "billing"],
    },
    "a JSON:API filter": {
      input: log`
        > GET /vars?filter[category]=env
        < 200 {"data":[{"attributes":{"category":"env"}},{"attributes":{"category":"input"}}]}`,
      mentions: ["input"],
    },
    "a state that may have words of its own": {
      input: log`
        > GET /servers?status=active
        < 200 {"servers":[{"status":"running"}]}`,
      severity: "info",
    },
  },
});
