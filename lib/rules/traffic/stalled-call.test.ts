import { log } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

const run = (end) => log`
  [INFO] Terraform version: 1.9.8
  [INFO] CLI command args: []string{"plan"}
  > GET /things/1
  < 200 {"id":1}
  > GET /things/2
  ${end}`;
const DUMP = [
  "SIGQUIT: quit",
  "goroutine 1 [select]:",
  "main.main()",
  "\t/src/main.go:9 +0x21",
  "goroutine 44 [select, 2 minutes]:",
  "net/http.(*persistConn).roundTrip(0xc0001)",
  "\t/go/src/net/http/transport.go:2652 +0x979",
  "github.com/acme/terraform-provider-acme/acme.resourceThingRead(0xc0002)",
  "\t/src/acme/resource_thing.go:88 +0x1f",
  "github.com/hashicorp/terraform-plugin-go/tfprotov5/internal/tfplugin5._Provider_ReadResource_Handler(0xc0003)",
  "\t/go/pkg/tfplugin5_grpc.pb.go:667 +0x48a",
].map((line) => `P [DEBUG] ${line}`);

testRule("stalled-call", {
  quiet: {
    "a request just before the log was cut": run("[DEBUG] still here"),
    "a slow answer": run('after 90s\n< 200 {"id":2}\n[DEBUG] still here'),
    "a call that was sent again": run('after 90s\n> GET /things/2\n< 200 {"id":2}'),
  },
  reports: {
    "a log that ends long after the request": {
      input: run("after 90s\n[DEBUG] still here"),
      mentions: ["GET /things/2", "log ends"],
      confidence: "likely",
      fault: "unknown",
    },
    "a run that was stopped": {
      input: run("after 40s\n[WARN] terraform: Stop called, initiating interrupt sequence"),
      mentions: ["run was stopped"],
    },
    "the blocked function of a goroutine dump": {
      input: run(["after 120s", ...DUMP].join("\n")),
      mentions: ["resourceThingRead", "resource_thing.go:88"],
    },
  },
});
