import { failedStep, log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("malformed-url", {
  quiet: {
    "a slash that is escaped": log`
      Terraform will perform the following actions:

        # acme_thing.a will be created
        + resource "acme_thing" "a" {
            + name = "eu/west"
          }

      Plan: 1 to add, 0 to change, 0 to destroy.
      acme_thing.a: Creating...
      > PUT /things/eu%2Fwest {}
      < 404
      ${printedError("404 Not Found", "acme_thing.a")}`,
    "an id that is a path": log`
      Terraform will perform the following actions:

        # acme_thing.a will be created
        + resource "acme_thing" "a" {
            + path = "team/db"
          }

      Plan: 1 to add, 0 to change, 0 to destroy.
      acme_thing.a: Creating...
      > PUT /secrets/team/db {}
      < 404
      ${printedError("404 Not Found", "acme_thing.a")}`,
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
      input: log`
        Terraform will perform the following actions:

          # acme_thing.a will be created
          + resource "acme_thing" "a" {
              + name = "eu/west"
            }

        Plan: 1 to add, 0 to change, 0 to destroy.
        acme_thing.a: Creating...
        > PUT /things/eu/west {}
        < 404
        ${printedError("404 Not Found", "acme_thing.a")}`,
      mentions: ['name "eu/west"'],
      resources: ["acme_thing.a"],
      evidence: ["+ name"],
    },
    "a hash in a planned name": {
      input: log`
        Terraform will perform the following actions:

          # acme_thing.a will be created
          + resource "acme_thing" "a" {
              + name = "team#1"
            }

        Plan: 1 to add, 0 to change, 0 to destroy.
        acme_thing.a: Creating...
        > PUT /things/team {}
        < 404
        ${printedError("404 Not Found", "acme_thing.a")}`,
      mentions: ['"#"'],
    },
    "an empty segment": {
      input: log`
        Terraform will perform the following actions:

          # acme_thing.a will be created
          + resource "acme_thing" "a" {
              + name = "web"
            }

        Plan: 1 to add, 0 to change, 0 to destroy.
        acme_thing.a: Creating...
        > PUT /zones//things/web {}
        < 404
        ${printedError("404 Not Found", "acme_thing.a")}`,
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
      input: log`
        Terraform will perform the following actions:

          # acme_thing.a will be created
          + resource "acme_thing" "a" {
              + name = "a/b"
            }

        Plan: 1 to add, 0 to change, 0 to destroy.
        acme_thing.a: Creating...
        > PUT /things/a%252Fb {}
        < 404
        ${printedError("404 Not Found", "acme_thing.a")}`,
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
