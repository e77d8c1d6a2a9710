import { log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("inconsistent-result", {
  quiet: {
    "what is tolerated": log`
      [WARN] Provider "acme" produced an unexpected new value for acme_thing.a, but we are tolerating it because it is using the legacy plugin SDK.`,
    drift: log`
      [WARN] Provider "acme" produced an unexpected new value for acme_thing.a during refresh.`,
  },
  reports: {
    "a value that the API respelled": {
      input: log`
        acme_thing.a: Creating...
        > POST /things {"mode":"Fast"}
        < 201 {"id":"t-81","mode":"fast"}
        ${printedError("Provider produced inconsistent result after apply", undefined, 'When applying changes to acme_thing.a, provider "acme" produced an\nunexpected new value: .mode: was cty.StringVal("Fast"), but now\ncty.StringVal("fast").\n\nThis is a bug in the provider.')}`,
      mentions: ['mode should have been "Fast", but is "fast"', "case"],
      resources: ["acme_thing.a"],
      evidence: ["201"],
    },
    "null against empty": {
      input: log`
        ${printedError("Provider produced inconsistent result after apply", undefined, 'When applying changes to acme_thing.a, provider "acme" produced an\nunexpected new value: .tags: was null, but now cty.ListValEmpty(cty.String).\n\nThis is a bug in the provider.')}`,
      mentions: ["null, but is []"],
    },
    "an element that vanished": {
      input: log`
        ${printedError("Provider produced inconsistent final plan", undefined, 'When applying changes to acme_thing.a, provider "acme" produced an\nunexpected new value: .rules: element 1 has vanished.\n\nThis is a bug in the provider.')}`,
      mentions: ["rules", "vanished"],
    },
    "an invalid plan": {
      input: log`
        ${printedError("Provider produced invalid plan", undefined, 'Provider "acme" planned an invalid value for acme_thing.a.size: planned value cty.NumberIntVal(2) does not match config value cty.NumberIntVal(1).')}`,
      mentions: ["size should have been 1, but is 2"],
      resources: ["acme_thing.a"],
    },
    "a value that stays unknown": {
      input: log`
        ${printedError("Provider returned invalid result object after apply", undefined, "After the apply operation, the provider still indicated an unknown value for\nacme_thing.a.arn. All values must be known after apply.")}`,
      mentions: ["arn", "unknown"],
      resources: ["acme_thing.a"],
    },
  },
});
