import { log } from "../../testing/drawn-log";
import {
  block,
  diff,
  list,
  MODIFIED,
  MODIFYING,
  plan,
  REFRESHING,
  read,
  THING,
  THING_ID,
  update,
  write,
} from "../../testing/plans";
import { testRule } from "../../testing/rules";

const UUID = "5b0c2f7e-91d4-4a36-8c15-e7a9d3b6f240";
const planned = (body, ...attributes) => log`${[REFRESHING, read(body), update(...attributes)].join("\n")}`;

testRule("read-mismatch", {
  quiet: {
    "a read after the write, in a log that marks no apply and whose output is beside it": [
      log`${["[INFO] Terraform version: 0.11.14", read({ size: 10 }), write("PUT", { size: 20 }), read({ size: 20 })].join("\n")}`,
      [REFRESHING, update("~ size = 10 -> 20"), MODIFYING, MODIFIED].join("\n"),
    ],
    "an answer with the old value": planned(
      { tier: "basic", owner: { tier: "premium" } },
      '~ tier = "basic" -> "premium"',
    ),
    "a cosmetic difference": planned({ tier: "Basic" }, '~ tier = "basic" -> "Basic"'),
    "a change of unit": planned({ timeout: 60 }, "~ timeout = 1 -> 60"),
    "a provider's own setting": planned({ force_destroy: true }, "+ force_destroy = true"),
    "a like name under another object": planned({ logging: { enabled: true } }, "~ enabled = false -> true"),
    "an answer after the write": log`${[update('~ tier = "basic" -> "premium"'), MODIFYING, write("PUT", { tier: "premium" }), read({ tier: "premium" }), MODIFIED].join("\n")}`,
    "a new block that shares values with others": planned(
      {
        rules: [
          { port: 8080, protocol: "sctp" },
          { port: 9090, protocol: "icmp" },
        ],
      },
      block("+ rule", "+ port = 8080", '+ protocol = "icmp"'),
    ),
    "blocks that shift for a new first one": planned(
      { rules: [{ host: "alpha" }] },
      block("~ rule", '~ host = "alpha" -> "omega"'),
      block("+ rule", '+ host = "alpha"'),
    ),
    "a name that is the id": plan(diff("update", THING, `id = "${UUID}"`, `~ name = "${UUID}" -> "shop"`)),
  },
  reports: {
    "a value that is not stored": {
      input: planned({ id: THING_ID, sessionTimeout: 900 }, "+ session_timeout = 900"),
      mentions: ["session_timeout", "900"],
      resources: [THING],
      evidence: ["sessionTimeout"],
    },
    "1 for true, in lower case": {
      input: planned({ result: { id: THING_ID, autorenew: 1 } }, "~ auto_renew = false -> true"),
    },
    "two fields that are swapped": {
      input: planned(
        { firstName: "Lovell", lastName: "Marsh" },
        '~ first_name = "Marsh" -> "Lovell"',
        '~ last_name = "Lovell" -> "Marsh"',
      ),
    },
    "a list that comes as one string": {
      input: planned({ cidrlist: "10.1.0.0/24,10.2.0.0/24" }, list("cidr_list", '+ "10.1.0.0/24"', '+ "10.2.0.0/24"')),
    },
    XML: {
      input: planned(
        `<GetThingResponse><Thing><Id>${THING_ID}</Id><MultiAZ>true</MultiAZ></Thing></GetThingResponse>`,
        "~ multi_az = false -> true",
      ),
    },
    "a relationship": {
      input: planned(
        { data: { id: THING_ID, relationships: { project: { data: { id: "prj-7731" } } } } },
        '+ project_id = "prj-7731"',
      ),
    },
    "tags as pairs": {
      input: planned({ tags: [{ Key: "team", Value: "billing" }] }, block("~ tags =", '+ "team" = "billing"')),
    },
    "a block that the API already has": {
      input: planned(
        {
          rules: [
            { port: 22, protocol: "tcp" },
            { port: 53, protocol: "udp" },
          ],
        },
        block("+ rule", "+ port = 53", '+ protocol = "udp"'),
      ),
    },
    "an id in an unrelated attribute": {
      input: plan(diff("update", THING, `id = "${UUID}"`, `~ protocol = "${UUID}" -> "tcp"`)),
      severity: "warning",
      mentions: [UUID, "protocol"],
    },
  },
});
