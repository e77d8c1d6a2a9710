import { failedStep, log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("auth-failure", {
  quiet: {
    "a 401 that a new token cures": log`
      > GET /things/t-81
      < 401
      > POST /oauth/token
      < 200 {}
      > GET /things/t-81
      < 200 {}
      No changes. Your infrastructure matches the configuration.`,
    "a 403 that is a rate limit": failedStep(
      "Refreshing state... [id=t-81]",
      "GET https://api.acme.dev/things: 403 API rate limit exceeded for user",
    ),
    "a 403 as a web page": log`
      acme_thing.a: Refreshing state... [id=t-81]
      > GET /things/t-81
      < 403 <html><title>Blocked</title></html>
      ${printedError("status 403", "acme_thing.a")}`,
    "a 403 about a quota": failedStep("Creating...", "Error 403: Quota CPUS exceeded. Limit: 24.0"),
    "a local file": failedStep("Creating...", "open /etc/acme/key.pem: permission denied"),
  },
  reports: {
    "credentials that never worked": {
      input: log`
        > GET /user
        < 401 {"message":"Bad credentials"}
        ${printedError("could not configure the client")}`,
      mentions: ["401", "ever worked"],
    },
    "a token that expires in mid-run": {
      input: log`
        acme_thing.a: Creating...
        > POST /things {}
        < 202 {"id":"t-81"}
        after 3600s
        > GET /things/t-81
        < 401 {"message":"Unauthorized"}
        ${printedError("401 Unauthorized", "acme_thing.a")}`,
      mentions: ["worked earlier", "1 h"],
      resources: ["acme_thing.a"],
    },
    "a missing permission": {
      input: log`
        > GET /user
        < 200 {}
        acme_thing.a: Creating...
        > POST /things {}
        < 403 {"message":"Forbidden"}
        ${printedError("403 Forbidden", "acme_thing.a")}`,
      mentions: ["Other calls worked"],
    },
    "a wrong clock": {
      input: log`
        > GET /user
        < 401 {"message":"NotAuthenticated"}
          Date: Mon, 04 Mar 2024 09:22:00 GMT
        ${printedError("status 401")}`,
      mentions: ["clocks", "12 min"],
    },
    "a retry with an old signature": {
      input: log`
        acme_thing.a: Creating...
        > POST /things {}
          X-Acme-Date: 20240304T091000Z
        < 503
        after 400s
        > POST /things {}
          X-Acme-Date: 20240304T091000Z
        < 403 {"message":"Signature expired"}
        ${printedError("status 403", "acme_thing.a")}`,
      mentions: ["reused the signature"],
    },
    "an expiry code with 400": {
      input: failedStep(
        "Refreshing state... [id=t-81]",
        "StatusCode: 400, api error ExpiredToken: The security token included in the request is expired",
      ),
      mentions: ["expired"],
    },
    "words without a status": {
      input: failedStep("Refreshing state... [id=t-81]", "Unable to authenticate: invalid API key"),
      mentions: ["invalid API key"],
    },
  },
});
