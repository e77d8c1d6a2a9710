import { failedStep, log, printedError } from "../../testing/drawn-log";
import { diff, plan } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const notFound = (attribute, path) => log`
  ${plan(diff("create", "acme_thing.a", attribute))}
  acme_thing.a: Creating...
  > PUT ${path} {}
  < 404
  ${printedError("404 Not Found", "acme_thing.a")}`;

testRule("malformed-url", {
  quiet: {
    "a slash that is escaped": notFound('+ name = "eu/west"', "/things/eu%2Fwest"),
    "an id that is a path": notFound('+ path = "team/db"', "/secrets/team/db"),
    "a scope that starts with a slash": log`
      > GET //subscriptions/1/roles
      < 200 []`,
    "a final slash": failedStep("Refreshing state... [id=t-81]", "GET https://api.acme.dev/things/: 404 Not Found"),
  },
  reports: {
    "a refused call that ends a scrap": {
      input: log`
        > GET /accounts//things
        < 400 {"message":"no such account"}`,
      mentions: ["empty segment", "400"],
    },
    "a slash in a planned name": {
      input: notFound('+ name = "eu/west"', "/things/eu/west"),
      mentions: ['name "eu/west"'],
      resources: ["acme_thing.a"],
      evidence: ["+ name"],
    },
    "a hash in a planned name": {
      input: notFound('+ name = "team#1"', "/things/team"),
      mentions: ['"#"'],
    },
    "an empty segment": {
      input: notFound('+ name = "web"', "/zones//things/web"),
      mentions: ["empty segment"],
    },
    "a formatting verb": {
      input: failedStep("Refreshing state... [id=t-81]", "GET https://api.acme.dev/things/%!s(int=7): 404 Not Found"),
      mentions: ["formatting verb"],
    },
    "a missing value": {
      input: failedStep("Refreshing state... [id=t-81]", "GET https://api.acme.dev/things/%3Cnil%3E: 400 Bad Request"),
      mentions: ["missing value"],
    },
    "double escaping": {
      input: notFound('+ name = "a/b"', "/things/a%252Fb"),
      mentions: ["escaped twice"],
    },
    "a doubled slash that the server forgives": {
      input: log`
        > GET /api//things
        < 200 []`,
      severity: "info",
    },
  },
});
