import { failedStep, log, times } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("retry-loop", {
  quiet: {
    "a provider that logs no answers": log`${times(4, () => "> GET /things")}`,
    "two failures": log`
      ${times(2, () => "> POST /things {}\n< 500")}`,
    "polls that are answered": log`
      ${times(4, () => '> GET /operations/7\n< 200 {"done":false}')}`,
    "404s while waiting for an object": log`
      ${times(4, () => "> GET /things/t-81\n< 404")}`,
    "deletes of what is gone": log`
      ${times(3, () => "> DELETE /things/t-81\n< 404")}`,
    "reads that are refused once the object is deleted": log`
      > DELETE /things/t-81
      < 204
      ${times(4, () => "> GET /things/t-81\n< 403")}`,
    "one path with different queries": log`
      ${times(4, (i) => `> GET /things?setting=${i}\n< 400`)}`,
    "one path with different bodies": log`
      ${times(4, (i) => `> POST /things {"n":${i}}\n< 500`)}`,
  },
  reports: {
    "a 4xx that can never succeed": {
      input: log`
        ${times(3, () => '> POST /things {}\n< 400 {"message":"name is required"}')}`,
      mentions: ["3 times", "name is required", "no retry could succeed"],
    },
    "a quick recovery": {
      input: log`
        ${times(3, () => "> GET /things\n< 503")}
        > GET /things
        < 200 []`,
      severity: "info",
    },
    "a slow recovery": {
      input: log`
        ${times(3, () => "> GET /things\n< 503\nafter 30s")}
        > GET /things
        < 200 []`,
      mentions: ["1 min 30 s"],
    },
    "a retry that lost its body": {
      input: failedStep("Creating...", 'Post "https://api.acme.dev/things": http: ContentLength=42 with Body length 0'),
      mentions: ["without its body"],
    },
    "a client's notes": {
      input: log`
        ${times(3, () => "P [DEBUG] GET https://api.acme.dev/things (status: 502): retrying in 1s (4 left)")}`,
      mentions: ["502"],
    },
    "a client that gives up": {
      input: failedStep(
        "Refreshing state... [id=t-81]",
        "GET https://api.acme.dev/things giving up after 5 attempt(s)",
      ),
      mentions: ["5 attempts"],
    },
  },
});
