/** What a provider needs, besides `TF_LOG=DEBUG`, before it logs its traffic. */
export interface DebugSwitch {
  /** An assignment to put before the command. */
  variable?: string;
  /** A line for the provider's block. */
  setting?: string;
}

export const DEBUG_SWITCHES: ReadonlyMap<string, DebugSwitch> = new Map([
  ["fastly", { variable: "FASTLY_DEBUG_MODE=true" }],
  ["linode", { variable: "LINODE_DEBUG=1" }],
  ["oci", { variable: "OCI_GO_SDK_DEBUG=v" }],
  ["openstack", { variable: "OS_DEBUG=1" }],
  ["restapi", { setting: "debug = true" }],
  ["vault", { variable: "TERRAFORM_VAULT_LOG_BODY=true" }],
]);

/** These call no API, so they have no traffic to log. */
export const LOCAL_PROVIDERS: ReadonlySet<string> = new Set([
  "archive",
  "cloudinit",
  "external",
  "local",
  "null",
  "random",
  "template",
  "terraform",
  "time",
  "tls",
]);
