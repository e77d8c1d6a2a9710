import { log } from "../../testing/drawn-log";
import { list, REFRESHING, read, replacement, THING, THING_ID } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const FORCES = " # forces replacement";
const added = replacement(`+ engine = "postgres"${FORCES}`);

testRule("needless-replacement", {
  quiet: {
    "a real change": replacement(`~ zone = "a" -> "b"${FORCES}`),
    "a real change beside a cosmetic one": replacement(`~ zone = "a" -> "b"${FORCES}`, `~ mode = "x" -> "X"${FORCES}`),
    "an unknown value": replacement(`~ parent = "p-1" -> (known after apply)${FORCES}`),
    "a tainted object": replacement(`~ mode = "x" -> "X"${FORCES}`).replace("must be", "is tainted, so must be"),
    "a path that gains a folder": replacement(`~ key = "app.zip" -> "releases-app.zip"${FORCES}`),
    "an image that gains a tag": replacement(`~ image = "latest" -> "nginx:latest"${FORCES}`),
    "arguments in another order": replacement(list("args", '- "-v"', '"run"', '+ "-v"').replace("[", `[${FORCES}`)),
    "a rotated secret": replacement(`~ password = (sensitive value)${FORCES}`),
  },
  reports: {
    case: {
      input: replacement(`~ location = "westeurope" -> "WestEurope"${FORCES}`),
      mentions: ["location"],
      resources: [THING],
    },
    order: { input: replacement(list("zones", '- "b"', '"a"', '+ "b"').replace("[", `[${FORCES}`)) },
    emptiness: { input: replacement(`- labels = {} -> null${FORCES}`) },
    "a link against its last part": {
      input: replacement(`~ network = "projects/p1/global/networks/core" -> "core"${FORCES}`),
    },
    "a value added on import": {
      input: `${THING}: Preparing import... [id=${THING_ID}]\n${added}`,
      mentions: ["import"],
    },
    "a value that the read shows": {
      input: log`${[REFRESHING, read({ id: THING_ID, engine: "postgres" }), added].join("\n")}`,
      evidence: ["tf_http_res_body"],
    },
    "a plan of Terraform 0.11": {
      input: `-/+ ${THING} (new resource required)\n      id: "t-1" => <computed> (forces new resource)\n      tier: "basic" => "Basic" (forces new resource)\n`,
    },
    "an added value with no sign of import": { input: added, severity: "info" },
  },
});
