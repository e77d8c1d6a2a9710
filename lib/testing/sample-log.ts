// A small log for the tests of exports and of the command: two resources with a false diff each, and a healthy one.
// Their ids are made of words that no profile removes.

export const TOKEN = ["q7Xk2", "Vd9Lm", "4Rt8Z", "p3Hn6", "Wb1Yc"].join("");
export const EMAIL = "ops@northwind-freight.io";

const PROVIDER = "[DEBUG] provider.terraform-provider-widget_v1.4.0";
const RULE = "-".repeat(53);

function stamp(second: number): string {
  return `2025-02-03T10:00:${String(second).padStart(2, "0")}.000Z`;
}

export function sampleExchange(second: number, path: string, body: string): string {
  return `${stamp(second)} ${PROVIDER}: Widget API Request Details:
---[ REQUEST ]---------------------------------------
GET ${path} HTTP/1.1
Host: api.widget.example
Authorization: Bearer ${TOKEN}


${RULE}
${stamp(second + 1)} ${PROVIDER}: Widget API Response Details:
---[ RESPONSE ]--------------------------------------
HTTP/1.1 200 OK
Content-Type: application/json

${body}
${RULE}
`;
}

export const SAMPLE_TRAFFIC = `${stamp(0)} [INFO]  Terraform version: 1.9.5
${stamp(0)} [INFO]  CLI command args: []string{"plan"}
${stamp(1)} [DEBUG] provider: starting plugin: path=.terraform/providers/registry.example/acme/widget/1.4.0/linux_amd64/terraform-provider-widget_v1.4.0 args=[]
${stamp(2)} [DEBUG] Starting graph walk: walkPlan
${stamp(2)} [DEBUG] ReferenceTransformer: "widget_pool.web" references: []
widget_pool.web: Refreshing state... [id=main-web]
${sampleExchange(3, "/v1/pools/main-web", `{"id":"main-web","zones":["north","south"],"owner_email":"${EMAIL}"}`)}widget_record.www: Refreshing state... [id=main-www]
${sampleExchange(5, "/v1/records/main-www", '{"id":"main-www","protocol":"TCP"}')}widget_queue.jobs: Refreshing state... [id=main-api]
${sampleExchange(7, "/v1/queues/main-api", '{"id":"main-api","depth":10}')}${stamp(9)} [DEBUG] provider: plugin exited
`;

export const SAMPLE_PLAN = `
Terraform will perform the following actions:

  # widget_pool.web will be updated in-place
  ~ resource "widget_pool" "web" {
        id    = "main-web"
      ~ zones = [
          - "north",
            "south",
          + "north",
        ]
    }

  # widget_queue.jobs will be updated in-place
  ~ resource "widget_queue" "jobs" {
      ~ depth = 10 -> 20
        id    = "main-api"
    }

  # widget_record.www will be updated in-place
  ~ resource "widget_record" "www" {
        id       = "main-www"
      ~ protocol = "TCP" -> "tcp"
    }

Plan: 0 to add, 3 to change, 0 to destroy.
`;

export const SAMPLE_LOG = SAMPLE_TRAFFIC + SAMPLE_PLAN;
