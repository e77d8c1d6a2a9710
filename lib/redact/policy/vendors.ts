/**
 * What the labels before a vendor's domain mean. `shared`: they are the same for every customer.
 * `services`: the last names a service, and any before it the customer. `tenants`: any may name the customer.
 */
export type VendorLayout = "shared" | "services" | "tenants";

/** Each name stands for its domains under any ending: `github` is github.com and github.io. */
const VENDORS: Record<VendorLayout, string> = {
  shared: `amazon amazonwebservices awsstatic amazontrust microsoft microsoftonline windowsazure live office365 aka msft
    google gstatic gcr pkg goo googledomains googlemail gmail withgoogle yahoo hotmail icloud protonmail
    terraform hashicorp opentofu vaultproject nomadproject gruntwork runatlantis pulumi
    golang go gopkg uber grpc opentelemetry opencensus k8s x-k8s kubernetes helm cncf istio cert-manager coreos prometheus
    docker quay ghcr bitnami nginx apache python nodejs debian ubuntu canonical centos redhat alpinelinux openshift rancher
    githubusercontent githubapp bitbucket circleci buildkite cloudflare fastly akamai heroku digitalocean linode hetzner
    ovh ovhcloud scaleway vultr exoscale upcloud equinix ionos oracle ibm alibabacloud openstack vmware nutanix f5 cisco
    newrelic opsgenie splunk sumologic honeycomb elastic checklyhq pingdom launchdarkly keycloak doppler tailscale konghq
    snowflake redhatcloud cockroachlabs planetscale discord discordapp telegram zapier twilio sendgrid mailgun stripe hc-ping
    letsencrypt digicert sectigo globalsign w3 ietf iana xmlsoap json-schema oasis-open openapis swagger mozilla wikipedia
    npmjs pypi pythonhosted maven rubygems nuget crates jetstack fluxcd gitea envoyproxy traefik cilium postgresql mysql
    browser-intake-datadoghq nr-data loggly papertrailapp betterstack uptimerobot statuscake ifttt postmarkapp mailchimp
    linodeusercontent your-server dnsimple nsone gandi namecheap godaddy civo packet fly render railway neon openai
    anthropic paloaltonetworks fortinet zscaler netapp proxmox openid oauth schema spdx ntp apple facebook linkedin
    stackoverflow gravatar localhost cluster svc ec2 compute`,
  services: `amazonaws aws azure windows usgovcloudapi chinacloudapi googleapis gserviceaccount oraclecloud aliyuncs
    tencentcloudapi myhuaweicloud yandexcloud scw digitaloceanspaces myqcloud office outlook`,
  tenants: `linodeobjects appdomain found upstash clickhouse influxdata ondigitalocean awsapps cloudfront amazoncognito azureedge azurewebsites azurecr azurefd azmk8s azuredatabricks onmicrosoft
    visualstudio trafficmanager googleusercontent appspot spacelift github gitlab atlassian jfrog cloudflareaccess
    cloudflarestorage cfargotunnel akamaiapis edgekey netlify vercel herokuapp datadoghq pagerduty grafana sentry splunkcloud
    dynatrace elastic-cloud statuspage okta oktapreview auth0 onelogin 1password snowflakecomputing databricks mongodb
    confluent aiven aivencloud redislabs supabase slack salesforce zendesk service-now shopify example`,
};

const LAYOUTS = new Map(
  Object.entries(VENDORS).flatMap(([layout, names]) =>
    names.split(/\s+/).map((name) => [name, layout as VendorLayout]),
  ),
);

const EVERYWHERE = ["terraform", "hashicorp", "opentofu", "amazonaws", "googleapis", "github", "gitlab", "golang"];

export function vendorLayout(domain: string, label: string): VendorLayout | undefined {
  if (/^awsdns-|^azure-dns|\.(?:google|goog|microsoft|arpa)$|^registry\.example$/.test(domain)) return "shared";
  // Pages and managed clusters stand under these, and the vendor's own hosts under .com.
  if (/^(?:hashicorp\.cloud|fastly\.net)$/.test(domain)) return "tenants";
  // A torn line may start in the middle of a host that every log holds.
  if (label.length >= 5 && EVERYWHERE.some((name) => name !== label && name.endsWith(label))) return "shared";
  return LAYOUTS.get(label) ?? (domain.endsWith(".aws") ? "services" : undefined);
}

export function isVendorName(word: string): boolean {
  return LAYOUTS.has(word.toLowerCase());
}
