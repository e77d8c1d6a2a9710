import { diff, plan, THING } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const UNKNOWN = "(known after apply)";
const child = (old) =>
  diff(
    "replace",
    "acme_part.one",
    `~ id = "p-77" -> ${UNKNOWN}`,
    `~ thing_id = "${old}" -> ${UNKNOWN} # forces replacement`,
  );
const lookup = diff("read", "data.acme_thing.main", `+ id = ${UNKNOWN}`);

testRule("unknown-cascade", {
  quiet: {
    "a source that is replaced": plan(
      diff("replace", THING, `~ id = "t-1" -> ${UNKNOWN}`, '~ zone = "a" -> "b" # forces replacement'),
      child("t-1"),
    ),
    "a version that turns unknown": plan(diff("update", THING, `~ version = "v-12" -> ${UNKNOWN}`), child("v-12")),
    "a reference to what is replaced": plan(
      diff("replace", "acme_team.a", `~ id = "team-1" -> ${UNKNOWN}`, '~ name = "a" -> "b" # forces replacement'),
      diff("update", THING, `~ team_id = "team-1" -> ${UNKNOWN}`),
      child("team-1"),
    ),
    "a deferred read beside a create": plan(lookup, diff("create", THING, `+ id = ${UNKNOWN}`), child("t-1")),
  },
  reports: {
    "an id": {
      input: plan(diff("update", THING, `~ id = "t-1" -> ${UNKNOWN}`), child("t-1")),
      mentions: ["acme_part.one", "thing_id"],
      resources: [THING, "acme_part.one"],
    },
    "an ARN": { input: plan(diff("update", THING, `~ arn = "arn:acme:t/1" -> ${UNKNOWN}`), child("arn:acme:t/1")) },
    "a deferred read": { input: plan(lookup, child("t-1")), severity: "warning", mentions: ["data.acme_thing.main"] },
    "an id that nothing refers to": {
      input: plan(diff("update", THING, `~ id = "t-1" -> ${UNKNOWN}`)),
      severity: "info",
    },
  },
});
