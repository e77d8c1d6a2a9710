import { failedStep, log, printedError, times } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("rate-limited", {
  quiet: {
    "rate-limit headers on a success": log`
      > GET /things
      < 200 []
        X-Ratelimit-Remaining: 0`,
    "Retry-After on a 202": log`
      > POST /things {}
      < 202
        Retry-After: 10`,
    "a quota on the number of objects": log`
      > POST /things {}
      < 400 {"code":"ThingLimitExceeded","message":"The maximum number of things has been reached"}`,
    "an error about a rate limit that is configured": failedStep(
      "Creating...",
      "error creating rate limit for zone: 400 Bad Request: threshold is invalid",
    ),
  },
  reports: {
    "waits that overlap, counted once": {
      input: log`
        a> GET /things/1
        b> GET /things/2
        a< 429 {"data":{"type":"things"}}
        b< 429
        after 10s
        a> GET /things/1
        b> GET /things/2
        a< 200 {}
        b< 200 {}`,
      mentions: ["with 429. Waiting to retry took 10.1 s"],
      severity: "info",
    },
    "one call that a retry cured": {
      input: log`
        > POST /things {}
        < 429 {"message":"slow down"}
          Retry-After: 5
        after 5s
        > POST /things {}
        < 201 {}`,
      mentions: ["Retry-After was obeyed"],
      severity: "info",
    },
    "retries that come too early": {
      input: log`
        ${times(3, () => "> POST /things {}\n< 429\n  Retry-After: 5")}
        > POST /things {}
        < 201 {}`,
      mentions: ["3 calls", "asked for 5.0 s"],
    },
    "a 403 with no quota remaining": {
      input: log`
        acme_thing.a: Refreshing state... [id=t-81]
        > GET /things/t-81
        < 403
          X-Ratelimit-Remaining: 0
        ${printedError("403 Forbidden", "acme_thing.a")}`,
      severity: "error",
      resources: ["acme_thing.a"],
    },
    "a throttling code in an error": {
      input: failedStep("Refreshing state... [id=t-81]", "api error Throttling: Rate exceeded"),
      severity: "error",
    },
    "a client's notes": {
      input: log`
        ${times(3, (i) => `P [DEBUG] GET https://api.acme.dev/things/${i} (status: 429): retrying in 1s (4 left)`)}`,
      mentions: ["3 times"],
    },
  },
});
