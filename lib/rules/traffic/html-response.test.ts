import { failedStep, log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("html-response", {
  quiet: {
    "an XML API": log`
      acme_thing.a: Refreshing state... [id=t-81]
      > GET /things/t-81
      < 400 <Error><Code>Invalid</Code></Error>
      ${printedError("status 400", "acme_thing.a")}`,
    "HTML inside a JSON string": log`
      acme_thing.a: Modifying... [id=t-81]
      > PUT /things/t-81 {}
      < 400 {"message":"<html> is not allowed"}
      ${printedError("400: <html> is not allowed", "acme_thing.a")}`,
    "a page that is fetched on purpose": log`
      > GET /index
      < 200 <!DOCTYPE html><title>Home</title>
      No changes. Your infrastructure matches the configuration.`,
  },
  reports: {
    "a sign-in page after a redirect": {
      input: log`
        acme_thing.a: Refreshing state... [id=t-81]
        > GET /things/t-81
        < 302
          Location: /login
        > GET /login
        < 200 <!DOCTYPE html><title>Sign in</title>
          Server: nginx
        ${printedError("invalid character '<' looking for beginning of value", "acme_thing.a")}`,
      mentions: ["Sign in", "nginx", "/login"],
      resources: ["acme_thing.a"],
    },
    "a gateway's page": {
      input: log`
        acme_thing.a: Refreshing state... [id=t-81]
        > GET /things/t-81
        < 502 <html><title>Bad Gateway</title></html>
        ${printedError("unexpected status 502", "acme_thing.a")}`,
      mentions: ["502"],
    },
    "the decoder's complaint alone": {
      input: failedStep("Creating...", "invalid character '<' looking for beginning of value"),
      mentions: ["web page"],
    },
    "a page that the error quotes": {
      input: failedStep("Creating...", "status 403", "<html><head><title>Request blocked</title></head></html>"),
      mentions: ["Request blocked"],
    },
    "a page that a retry cured": {
      input: log`
        > GET /things
        < 503 <html><title>Busy</title></html>
        > GET /things
        < 200 []`,
      severity: "info",
    },
  },
});
