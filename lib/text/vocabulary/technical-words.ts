/**
 * Words of protocols, APIs, clouds and messages. None tells whose log it is, so they stay unless the log uses one in a
 * name. Inflections need not be listed; things and trades that people name projects after are left out on purpose.
 */

const MESSAGES = `
abort absolute abstract accessible accord accurate acknowledge acquire across act actual adapt additional adjust admit
advance advise affect ago agree ahead alive allocate allow almost alone along alter alternate alternative although
ambiguous among amount anonymous answer anymore anything anyway apparent appear append applicable appropriate approval
approve approximate arbitrary around arrive ask assert assign associate assume assumption asynchronous attach automatic
automatically availability available avoid await aware away back background backward based become begin began begun
behalf behave behavior behaviour behind belong benefit best better beyond big bind blank bound boundary break brief bring
broke broken brought bug built busy bypass calculate came capability capable care careful carry case catch caught certain
chance check choice choose chose chosen claim clean cleanup clear clone close collect collision combination combine come
common communicate compare comparison compatibility compatible compile completion complex comply compose compress
concurrency concurrent condition conditional confirm conform consider consist consistency consistent constraint construct
consume contact contain continue continuous contradict control copy correct correspond corrupt cover critical cross
current cycle dangling deal decide decision declare decline decrease deduplicate deep defer define definition degrade
delay deliver demand depend dependent deprecate derive describe description desire despite destination detach determine
differ different direct direction disallow disappear discard disconnect discover discovery dismiss display distinct
divide document documentation due duplicate duration dynamic earlier early easy edit effect effective eligible embed emit
encounter enforce enough ensure enter entire entry equal equivalent escape especially establish estimate evaluate even
eventual eventually ever everyone everything exact examine except excess exclude exclusive execute exhaust existence
expand expansion expiration expire expiry explain explicit expose express expression extend extension extra extract fall
fallback far fast feature fetch fewer fill finalize finalizer fine finish fit fix flag flatten flush follow forever
forgot formal former forward free frequency frequent fresh full further future gather gave general generic give given
going good graceful grant great greater guarantee guess guide half halt handle happen hard healthy heavy help helper hide
high higher highest hint hit hold however huge human idempotency idempotent identical identify idle ignore illegal
immediate impact implement implicit imply important impossible improve inaccessible include inclusive incoming
incompatible incomplete incorrect increase increment indeed independent indirect individual ineligible infer infinite
inform information inherit initial initialise initialize initiate inject inline inner insecure insert inside inspect
install instead instruct insufficient intend intent interact interactive intermediate interrupt interval introduce
invalidate invoke involve irreversible issue itself join keep kept know lack large larger largest late later latest
launch lead leak learn leave let lifetime light likely listen little live load locate logic logical long longer look loop
loose lose loss lost low lower lowest made maintain major make malformed manage mandatory manual mark marshal matter
maximum maybe mean meaning meant measure meet mention merge met middle migrate minimal minimum minor misconfigure mismatch
miss mistake mix moment multiple mutable mutual mutually narrow native natural near necessary negative negotiate nest
newer newest newly nobody nonexistent normal normalize note nothing notice notify numeric obey observe obsolete obtain
occur occurrence offer official often okay older oldest omit ones open operate optimize optional order ordinary origin
original orphan otherwise outdated outer outgoing overall overflow overlap overload override overridden overwrite
overwritten own pad pair parallel parallelism part partial particular past pause people perhaps period periodic permanent
permit persist persistent person personal physical pick piece please point poll populate portion position positive
possible possibly potential practice precede precise predefined prefer preference preliminary prepare prerequisite
presence preserve prevent preview print probable probably proceed prohibit prompt propagate proper propose protect provide
prune publish pull purge purpose push quick quiet quit quite quote raise ran rather raw reach reachable reader real
reason recent recognise recognize recommend reconcile recover recovery recursive reduce redundant refer reflect regard
regardless register regular reject relate relative release relevant reliable rely remain remainder remember remote removal
render repair repeat reply report represent reproduce rerun reserve reside resolution resolve respect respond rest restore
restrict resume retain retrieve return reveal reverse revert review revoke right risk rotate round routine rule safe
safety said satisfy save saw say scan search second see seek seem seen sense separate sequence sequential serialize
serious serve settle setup several severe shape share short shorter shown shrink shut shutdown side significant silent
similar simple simply simultaneous single situation size skip sleep slow small smaller soft solution solve someone
something sometimes soon sorry sort space speak special specific specification specify speed spend spent split stable
stale stand standard static stay steady straight strict strip strong stuck submit subsequent subset substitute succeeded
sufficient suggest suit suitable supply suppose suppress sure suspend switch symptom synchronize synchronous syntax take
taken talk tell temporarily temporary terminal terminate termination thank therefore thing think third though three
through throughout throw thrown thus tidy today together told took top touch toward track transfer transform transient
transition translate transmit treat trim trouble troubleshoot truncate trust try tried turn twice typical unable
unauthenticated undefined underlying understand undo unhandled unhealthy unify unimplemented unique unlike unlimited
unnecessary unprocessable unreachable unrecognized unset unspecified unsupported unused upon upper usage useful usual
utilize vary various verbose verbosity verification verify view violate visibility visible visit wake walk watch way weak
well went whatever whenever whether whole wide wipe wish won work workaround world worth wrap write writer written wrong
demand disposition fully legal overhead pattern requirement gate wall round requester
announce attention candidate diagnose disagree eliding elided fact functionality helpful improper like limiter pointless
reduction remind retriable spuriously subgraph transcription transitive under vanish yield checkout spread misconfiguration
wrote zero four five six seven eight nine ten hundred thousand million minute hour day week month year daily hourly weekly
monthly yearly annual nightly mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday jan
feb mar apr jun jul aug sep oct nov dec january february march april june july august september october november
december gmt utc cet cest est edt pst pdt bst
`;

const PROGRAMMING = `
abs ack adapter alg algo algorithm alias align alloc alpha alphanumeric amd analysis analyze analyzer anchor annotation
apis app arch architecture archive arg argument argv arm array artifact ascii asm assertion async atomic attr auto
autoload backoff backtrace badge balance base basetypes baseline bash bat batch beta bin binary bit bitmap blockchain
bootstrap branch buf buffer bufio build builder builtin bulk bundle byte cache callback camel canonical capacity capture
cascade cast category cfg cgo chain chan changelog channel char checkpoint checksum child children chmod chunk class
classic clause clock closure cmd codec col collation collection colon color colour column com comma comment commit
compiler component composite compression concat conf conn const constant constructor consumer container contract
contrib contributor controller convention coordinate cpu crc criteria cron csv ctx curl cursor daemon darwin dash
datasource datetime debugger decimal decoder decompress decrypt def delegate delimiter delta demo dep depth dereference
desc descriptor deserialize desktop dest dev develop developer development diag dial dialer dict dictionary diff digest
digit dimension dir directive directory dirty disk dispatch dispatcher dist distribute distribution dll doc dot double
download draft drain driver drop dry dst dummy echo editor elem emulator encode encoder engine entity enum env envelope
environ environment epoch errno eval evaluator event exe exec executable executor exp experiment experimental export expr
ext factor factory fake family fd field file filename filepath filesystem fingerprint flex flow fmt fn folder font
footer fork formatter fqdn fragment frame freebsd func function fw fwserver fwschema garbage gc gen generation generator
git glob global gob gocty goexit golang gopark gopath graph greedy grep grid group guid gz handler handshake hclog heap
heartbeat height heredoc hex hierarchy history home homepage hook icon identifier identity idx image impl indent inf
infra insensitive inst instance instantiate instrument integer integration integrity interceptor interface interpolate
interpreter intersect invocation io iso iter iterate iteration iterator java javascript jdbc odbc gnu dotnet ios android infinity jitter job jq js jsonencode
jsondecode jsonapi kb keyword kill label lambda lang language latency latin layer layout lazy leaf len letter lib library
licence license lifecycle linux lint listener literal loader locale localhost lockfile logger logout lookahead lowercase
mac machine macos macro maintainer malloc manager manifest mapper markdown marker markup mask master matcher math matrix
max mb md media medium mem member memory menu meta metadata middleware migration millis millisecond mime min minus mirror
misc mkdir mock mod mode model modifier mount ms msgpack multi multiline multipart mutate mutex namespace nan nano
nanosecond net netpoll newline node nodejs nonce noop notation notification ns nullable num obj observer octet offline
offset oid online op opaque operand operator opt opts orchestration os oss outcome overview owner ownership pack package
pagination paginate pane panel param parameter parent parser partition passthrough payload pc pdf percent percentage
perf performance perl phase php pid pin pipe pipeline pixel pkg placeholder platform plus png pointer poller pool pop
portable posix powershell pprof pragma pre precedence precision predicate prefix preflight preset prettify pretty prev
primary primitive priority proc procedure processor prod producer product production profile program project prop
property protobuf protocol prototype provision provisioner ps ptr pub pwd pwsh py python qa qualifier qualify quantity
queue quota race ram rand random range rank ratio readme readonly readiness realm receiver recipient record recv redirect
ref reference regex regexp registration rel relation relationship repo repository representation resolver responder
retryable retryablehttp rev revision rfc rollback rollout row ruby runner rust rw sample sandbox scalar scale scenario
schedule scheduler scheme scope score scratch screen script sec secondary section sed seed segment sel selection selector
sem sema semantic semaphore semver sender sentinel separator seq serial serializer series session setting sh shard shell
shim sig sigabrt sigbus sigint sigkill sigpanic sigquit sigsegv sigterm simulate singleton sink slash slot slug snake
snapshot snippet socket software source sp span sparse spawn spec sql src stage staging standalone startup stat
stateful stateless statement statistic stats std stdin storage store str strategy stream strconv struct structure stub
style sub subcommand subject submodule subprocess subscribe subscriber substring subsystem subtype sudo suffix suite sum
super svc svg swagger swap sweep symlink sync sys syscall syslog system systemd tab table tag tail tar target task temp
template term tests tester textual tfplugin tfprotov tfrc tfsdk tftypes tgz theme thread threshold tick tier timeline
timer timezone title tmp tmpl toggle toml tool toolchain topic topology touch tpl traceback tracer trail trailer trait
transaction transformer transport traversal traverse tree trigger ts tty tune tutorial tx txn txt typed typescript tz ui
uid uint unary unicode union unit universal unix upgrade downgrade upload uppercase upsert upstream downstream uptime usr
util utility uuid ux validator validity variant variation vars vcs vector vendor venv ver vertex vertices viewer virtual
visitor void volatile waiter walker warm wasm watcher web weight whitespace widget width wiki wildcard win window
wire wizard workdir worker workflow workload wrapper xhtml xmlns xsd xsi yaml yamux yml zip zlib zstd br deflate
`;

const NETWORKS_AND_SECURITY = `
aaaa aad acl acme acs ad adfs admin administrator administration administrative advertise aes affinity age agreement alarm
alert allowlist alpn alt altsvc anycast apex apikey approle arp asn assertion asymmetric attest audience aud audit auth
authenticate authentication authenticator authn authorise authoritative authorize authorizer authz autodiscover bandwidth
bastion bgp bidirectional blacklist blocklist bot bridge broadcast broker browser burst byok ca caa captcha cbc cdn cert
chacha challenge chrome cidr cipher circuit cleartext cn cname compliance compliant confidential connect connectivity
connector consent cors cred credential crl crt crypto cryptographic csp csr csrf curve cve ddos denylist der device dh
dhcp dhe dkim dmarc dmz dn dnat dns dnssec domainkey downtime drbg ds dsa dscp dual dualstack ec ecc ecdh ecdhe ecdsa ed
edge egress email encrypt encryption endpoint enrol enroll entitlement entropy ephemeral esp ethernet expires external
failover federate federation fido fips firefox firewall flood forwarder frontend ftp gcm geo geolocation geoip gid gpg
gre grantee guard guest ha hijack hkdf hmac hop hostname hsm hsts htaccess httponly hub icmp idp ids iat ike imap
impersonate inbound inet ingress insight inspection internet intranet intrusion ip ips ipsec ipv irule isolate isolation
isp iss issuer iv jit jti jwk jwks jwt kdf keepalive kerberos kex keychain keypair keyring keystore keytab kid kubeconfig
lan lax lb ldap ldaps lease letsencrypt linklocal loadbalancer login logon loopback mail mailto malware mesh mfa mitigate
monitor mozilla mss mtls mtu multicast mx nameserver naptr nat nbf neighbor nel netmask network nic nosniff noreply ntlm
ntp oauth ocsp oidc okta opener openid openssh openssl ospf otp ou outbound overlay packet passcode passphrase passwd
passwordless pat pem perimeter pfs pfx pgp phishing phone ping pkce pkcs pki plaintext policy pong port portal posture
preload preshared principal privacy private privilege probe protection proxiable proxy psk public pubkey qos quarantine
quic radius rbac rdp realtime referer referrer reflection region regional registrar relay renew renewal replay reputation
revalidate revocation rewrite ring roaming role route router routing rr rrdata rrset rsa rtt ruleset safari salt sameorigin
samesite saml san sasl scim sctp seal secure security self sftp sha shield sign signer signin signup site smb smime sms
smtp snat sni sniff snmp soa soap spf spoke spoof srv ssh sshfp ssl sso starttls stateful steering stickiness sticky
subdomain subnet subnetwork supernet symmetric syn tenancy tenant threat ticket thumbprint tlsa tld totp traffic transit
trunk truststore ttl tunnel udp unicast uplink upn urn userinfo username vary vhost vip vlan vnet vpc vpn vrf vulnerability
vxlan waf wan webauthn webhook webkit websocket website whitelist whois wifi wireguard ws wss www xss zone zonal
`;

const CLOUDS = `
aa abac accelerate accelerator accessor accesslog acm acr activate activation activity addon adhoc advisor agentless
aggregate aggregation ai aks alb allocation amazon amazonaws ami amplify amqp amz amzn analytics anomaly anthos aoss
apigateway apigee apim appconfig appengine appliance appmesh apprunner appsync arc area arn artifactregistry asg
assessment asset assignee assignment association athena attachment aurora author autogenerate autolink automate automation
autopilot autoscale autoscaler autoscaling autoupgrade aws awscurrent awspending awsprevious awsvpc az azapi azcore azure
azuread azuredevops azurerm azurewebsites backup balancer bare basic bedrock bigquery bigtable bill billing binding blue
blueprint board boot bottlerocket budget burstable business calendar campaign canary capacity card catalog cd cell center
centre centos charge chart chat ci cicd classification client cloud cloudapp cloudbuild cloudformation cloudfront
cloudfunctions cloudkms cloudresourcemanager cloudrun cloudsql cloudtrail cloudwatch cluster cmek cmk codebuild codecommit
codedeploy codeowners codepipeline codespaces cognito cold coldline collaborator collector commitment community company
compute configmap configure connectors consumption containerd cool coordinator coredns correlation cos cosmos cosmosdb cost
country coverage crawler crd creator credit cronjob csi currency customer customize daemonset dashboard database
databricks datacenter dataflow datalake dataplane dataproc dataset datastore db dbs ddl deactivate dead deadletter debian
dedicated defender deletion delivery deploy deployment deprovision deregister detector devops diagnostics digital
disaster disassociate discount discussion dlq dms docdb docker dockercfg dockerconfigjson dockerfile dr drive durable
dynamodb ebs ecr ecs edition efs eip eks elastic elasticache elasticbeanstalk elasticloadbalancing elasticsearch elb elbv
emr enclave encryptor enhance eni enterprise entra entrypoint escalate escalation essential etcd eventbridge eventgrid
eventhub evict eviction exchange exporter fabric fargate feed feedback fifo filestore firebase firehose firestore firmware
flavor fleet flexible floating forecast foundation freeze frontdoor frozen fsx gallery gb gbps gce gcloud gcp gcr gcs
geoproximity ghcr gib gist gke glacier glue goog google googleapis googleusercontent gov governance gp gpu grace graviton
green grs gserviceaccount guardduty guardrail gvnic gzrs hardware hdd health healthcheck healthz helm hibernate
hibernation horizontal hosted hostedzone hot hpa hvm hybrid hyper hypervisor ia iam iap imds incident indexer inference
ingest ingestion innodb insights inspector installation intel intelligent inventory invitation invite invoice invoker iops
iot issuance item jenkins kafka kernel keyvault kib kinesis kms knative kube kubectl kubelet kubernetes kustomize kv kvm
lake latitude launchpad leader learning lightsail lineage linked liveness locality logs longitude lrs lts ltm lun mailbox
maintenance managed management mariadb marketplace maven mbps mdm membership memcached memorystore messaging metal meter
metric mgmt mib micro microservice microsoft microsoftonline milestone ml mobile mongo mongodb monitoring mq mqtt msi msk
mssql multiaz mysql nearline neptune nfs nginx nitro nlb nodegroup nodepool notebook npm nsg nuget nvidia nvme
observability oci ocid odata offering olap onboard oncall ondemand opensearch openshift opentelemetry operational ops
oracle orchestrator organisation organization organizational orgs oslogin otel outage outpost overage pager paid
partner pay payer payment pd peering pg pitr placement plane playbook pod postgres postgresql power preemptible premium
prepaid price pricing pro profiler prometheus promote promotion protected publisher pubsub purchase pv pvc pypi quorum
rabbitmq rack ragrs rds reboot rebase redis redshift redundancy reimage remediation replica replicaset replicate
replication reservation resize resourcegroup resourcemanager responder retention retire reviewer rg rhel robot rolling
rotation runbook saas sagemaker sas savings scaler scaleset scanner scp seat secretmanager secretsmanager securityhub
serverless serviceaccount servicebus servicecatalog servicenetworking serviceusage ses severity sfn shared shielded
sidecar siem sku sla sli slo smart snapshotter sns spanner spark spot sqladmin sqlite sqlserver sqs squash sse ssd ssm
stackdriver stackset standby star statefulset steward streaming sts studio subscription subscriptions surge survey suse
synapse synthetic taggable taint tb team telemetry terms throughput tib tiering toleration tracing training transcode trial
tumbling ubuntu uefi ultra unmanaged usage userdata vcpu vertical video vm vms vmss vmware vnic vol volume vsphere wafv
warehouse watchdog webapp webserver windows workbook workgroup workspaces worm xen xlarge xray zrs
`;

const PROVIDERS = `
aiven akamai alicloud aliyun aliyuncs ansible apache argo argocd artifactory atlantis atlas atlassian auth0 bigip
bitbucket boundary buildkite cf chef circleci cisco citrix civo clickhouse cloudflare cloudinit cloudstack cockroach
confluent consul coralogix datadog datadoghq dd digitalocean dnsimple dynatrace equinix exoscale f5 fastly flux fortios
gitea github githubusercontent gitlab gophercloud grafana gruntwork harbor harness hcloud hcp heroku hetzner honeycomb
huawei huaweicloud ibm infoblox ionos jfrog jira juniper keycloak kibana kong launchdarkly libvirt linode mailgun minio
mongodbatlas netbox netlify newrelic nexus nomad nsxt nutanix octopus onelogin openai openapi openstack opsgenie
oraclecloud ovh packer pagerduty panos pingdom proxmox pulumi puppet rancher relic restapi resty salesforce scaleway
sendgrid sentry servicenow slack smithy snowflake sonarqube spacelift splunk stainless statuscake statuspage stripe
sumologic tailscale teleport tencentcloud tfc tfe tiny twilio upcloud varnish varset vault vcd vcl vercel vultr yandex
zendesk zscaler envoy haproxy istio traefik tomcat gunicorn werkzeug iis awselb gfe esf scaffolding uploadserver
zclconf terraformrc tofurc svchost statemgr backendrun fwschemadata tflog goarch goos apiclient logr logfmt fcntl flock
serde noserde insync awsdns dkr xvda sda akia asia aida aroa apn ua vnd cdata cgi eot eof rm dsn dag gitlabhq devstorage
readwrite clouddns ndev hostedtoolcache endgroup nocache kvv shamir tmos clientssl serverssl mcall gowrap gomaxprocs
sdkv ipam cflb cfruid cfduid xmlschema getproviders providercache cbd pos pb fixup snap bios ipc runtimeconfig composer
ray ratelimit requestid ms co cloudfunction gopkg azureuser vagrant vsts privatelink corp inc ltd preprod nonprod uat
`;

const REGIONS = `
af africa america americas ap apac asia au australia brazil ca canada central china cn de east eastern emea eu europe
france fr germany il in india israel italy japan jp korea me mexico mx na north northeast northern northwest norway
pacific poland qatar sa south southeast southern southwest spain sweden switzerland uae uk us usa west western en gb
northamerica southamerica australiacentral australiaeast australiasoutheast brazilsouth canadacentral canadaeast
centralindia centralus eastasia eastus francecentral francesouth germanynorth germanywestcentral israelcentral italynorth
japaneast japanwest koreacentral koreasouth mexicocentral newzealandnorth northcentralus northeurope norwayeast norwaywest
polandcentral qatarcentral southafricanorth southcentralus southeastasia southindia spaincentral swedencentral
switzerlandnorth switzerlandwest uaenorth uksouth ukwest westcentralus westeurope westindia westus ams fra lon nyc sfo sgp
`;

/** Rules and readers look for these, so a finding would be lost with them. */
const READ_BY_RULES = `
misbehave connectex plantimestamp deallocate sunset decommission discontinue doctype sqlstate delimit argon pbkdf bcrypt
scrypt crypt scram compartment subtree descendant faultstring soapaction cbor gosnowflake urlencode cacert stmt sanitize
roundtrip cont acc proof became trash viable adopt keeper abuse forceful excerpt
`;

/** They say what an id is of, and stay before its placeholder. */
const ID_PREFIXES = `
i sg sgr vpc vpce igw eigw vgw cgw tgw rtb rtbassoc aclassoc eni eipalloc eipassoc pcx dopt lt pl fs fsmt snap vol ws prj
ot ou sv cv usr grp
`;

/** The top of the Filesystem Hierarchy Standard. */
const SYSTEM_FOLDERS = `
bin boot dev etc home lib media mnt opt proc root run sbin srv sys tmp usr var
`;

export const TECHNICAL_WORDS =
  SYSTEM_FOLDERS +
  ID_PREFIXES +
  READ_BY_RULES +
  MESSAGES +
  PROGRAMMING +
  NETWORKS_AND_SECURITY +
  CLOUDS +
  PROVIDERS +
  REGIONS;
