/** Names under which vendors and public services answer, with any ending: `github` is github.com and github.io. */
const VENDORS = new Set(
  `amazon amazonaws amazonwebservices aws awsapps awsstatic cloudfront amazontrust amazoncognito
  azure azureedge azurewebsites azurecr azurefd azmk8s azuredatabricks microsoft microsoftonline onmicrosoft windows
  windowsazure live office office365 outlook visualstudio trafficmanager aka usgovcloudapi chinacloudapi msft
  google googleapis gserviceaccount googleusercontent gstatic gcr pkg goo appspot googledomains googlemail gmail withgoogle
  terraform hashicorp opentofu vaultproject consul nomadproject gruntwork runatlantis spacelift pulumi
  golang go gopkg uber grpc opentelemetry opencensus k8s x-k8s kubernetes helm cncf istio cert-manager coreos prometheus
  docker quay ghcr bitnami nginx apache python nodejs debian ubuntu canonical centos redhat alpinelinux openshift rancher
  github githubusercontent githubapp gitlab bitbucket atlassian circleci jfrog buildkite
  cloudflare cloudflareaccess cloudflarestorage cfargotunnel fastly akamai akamaiapis edgekey netlify vercel heroku herokuapp
  digitalocean digitaloceanspaces linode hetzner ovh ovhcloud scaleway scw vultr exoscale upcloud equinix ionos
  oracle oraclecloud ibm aliyuncs alibabacloud tencentcloudapi myhuaweicloud yandexcloud openstack vmware nutanix f5 cisco
  datadoghq newrelic pagerduty opsgenie grafana sentry splunk splunkcloud sumologic dynatrace honeycomb elastic elastic-cloud
  checklyhq statuspage pingdom launchdarkly okta oktapreview auth0 onelogin keycloak 1password doppler tailscale
  snowflakecomputing snowflake databricks mongodb confluent aiven aivencloud redislabs cockroachlabs planetscale supabase
  slack discord discordapp telegram zapier twilio sendgrid mailgun stripe salesforce zendesk service-now shopify hc-ping
  letsencrypt digicert sectigo globalsign w3 ietf iana xmlsoap json-schema oasis-open openapis swagger mozilla wikipedia
  stackoverflow gravatar example localhost in-addr ip6 cluster svc ec2 compute`.split(/\s+/),
);

export function isVendorDomain(domain: string, label: string): boolean {
  return (
    VENDORS.has(label) || /^awsdns-|^azure-|\.(?:aws|google|goog|azure|microsoft)$|^registry\.example$/.test(domain)
  );
}

export function isVendorName(word: string): boolean {
  return VENDORS.has(word.toLowerCase());
}
