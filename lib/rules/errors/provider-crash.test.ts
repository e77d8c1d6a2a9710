import { failedStep, log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

const trace = [
  "panic: runtime error: index out of range [0] with length 0",
  "",
  "goroutine 52 [running]:",
  "reflect.Value.Index({0x1, 0x2})",
  "\treflect/value.go:1412 +0x16d",
  "example.com/acme/provider/internal/things.flatten(...)",
  "\tinternal/things/read.go:88 +0x1f",
];

testRule("provider-crash", {
  quiet: {
    "a plugin that exits after a phase": log`
      [DEBUG] provider: plugin process exited: pid=7
      [DEBUG] provider: plugin exited`,
    "a run that was cancelled": log`
      Interrupt received.
      ${printedError("Request cancelled", "acme_thing.a")}
      ${printedError("Plugin did not respond", "acme_thing.a")}`,
    "the word in an error": failedStep("Creating...", "500: the server recovered from a panic: try again"),
  },
  reports: {
    "a panic that is logged and printed, once": {
      input: log`
        > GET /things/t-81
        < 200 {"rules":[]}
        ${trace.map((line) => `P [DEBUG] ${line}`).join("\n")}
        ${printedError("Plugin did not respond", "acme_thing.a")}
        ${printedError("Request cancelled", "acme_thing.b")}

        Stack trace from the terraform-provider-acme_v1.2.3 plugin:

        ${trace.join("\n")}`,
      mentions: ["index out of range", "things.flatten at read.go:88", "GET /things/t-81"],
      resources: ["acme_thing.a", "acme_thing.b"],
    },
    "a plugin that is part of an old Terraform's own binary": {
      input: log`${trace.map((line) => `[DEBUG] plugin: terraform: ${line}`).join("\n")}`,
      mentions: ["index out of range", "read.go:88"],
    },
    "a fatal error on the console": {
      input: "fatal error: concurrent map writes\n",
      mentions: ["concurrent map writes"],
    },
    "a plugin that is lost without a trace": {
      input: failedStep("Creating...", "Plugin did not respond"),
      mentions: ["memory"],
    },
  },
});
