/** What a provider needs, besides `TF_LOG=DEBUG`, before it logs its traffic. */
export interface DebugSwitch {
  /** An assignment to put before the command. */
  variable?: string;
  /** A line for the provider's block. */
  setting?: string;
  /** What else to know, as a sentence. */
  note?: string;
  /** The variable makes it write raw calls to files of its own, and not to the log. */
  writesFiles?: boolean;
}

export const DEBUG_SWITCHES: ReadonlyMap<string, DebugSwitch> = new Map([
  ["akamai", { variable: "AKAMAI_HTTP_TRACE_ENABLED=true" }],
  ["alicloud", { variable: "DEBUG=terraform" }],
  ["auth0", { variable: "AUTH0_DEBUG=true" }],
  ["azapi", { note: "No switch makes azapi log its bodies." }],
  ["databricks", { variable: "DATABRICKS_DEBUG_TRUNCATE_BYTES=250000 DATABRICKS_DEBUG_HEADERS=true" }],
  ["fastly", { variable: "FASTLY_DEBUG_MODE=true" }],
  ["helm", { note: "No switch is known that makes helm log its calls." }],
  ["linode", { variable: "TF_LOG_PROVIDER_LINODE_REQUESTS=DEBUG" }],
  ["oci", { variable: "OCI_GO_SDK_DEBUG=v" }],
  ["openstack", { variable: "OS_DEBUG=1" }],
  ["proxmox", { variable: "PM_DEBUG=true", note: "PM_DEBUG is for Telmate's proxmox provider: bpg's needs none." }],
  ["restapi", { setting: "debug = true" }],
  ["snowflake", { variable: "SNOWFLAKE_LOG_QUERY_TEXT=true", setting: 'driver_tracing = "debug"' }],
  ["vault", { variable: "TERRAFORM_VAULT_LOG_BODY=true" }],
  [
    "vsphere",
    {
      variable: "VSPHERE_CLIENT_DEBUG=true",
      note: "vsphere writes its calls to files under ~/.govmomi.",
      writesFiles: true,
    },
  ],
  ["yandex", { variable: "TF_ENABLE_API_LOGGING=1" }],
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
