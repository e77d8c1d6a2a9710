import { log } from "./drawn-log";

function opening(command: string, walk: string): string {
  return `[INFO] Terraform version: 1.9.8
[INFO] CLI command args: []string{"${command}"}
[DEBUG] Starting graph walk: walk${walk}`;
}

const EXIT = "[INFO] provider: plugin process exited: plugin=p/terraform-provider-acme_v1.2.3 id=7";

/** What `TF_LOG_PATH` holds after an apply that worked, one that failed, and a plan that was stopped. */
export const THREE_RUNS = log`
  ${opening("apply", "Apply")}
  [DEBUG] acme_thing.a: applying the planned Create change
  > POST /things {"name":"a"}
  < 201 {"id":7,"name":"a"}
  ${EXIT}
  ${opening("apply", "Apply")}
  [DEBUG] acme_thing.b: applying the planned Create change
  P [DEBUG] looking for room
  after 3s
  [ERROR] vertex "acme_thing.b" error: no room for b
  ${EXIT}
  ${opening("plan", "Plan")}
  [WARN] terraform: Stop called, initiating interrupt sequence`;
