/** Words of logs, protocols, infrastructure and businesses that any text may hold. */
const WORDS = new Set(
  `able about accept access account acl acme action activate active add address admin administrator after agent alarm alert
  alias all allow alpha already also always analytic and anonymous another any api apigateway app application apply approle
  archive area argument array artifact asia asset assign assume async attach attempt attribute audit australia auth
  authenticate authentication author authority authorization auto automation autoscale available azure azureuser back backend
  backup bad balance balancer bank base basic bastion batch bearer been before begin best beta big bill bin binary blob block blog
  blue board body book boolean boot bootstrap bot box branch broker bucket build builder bundle business but byte cache call
  can canada canary cancel cannot capacity card case catalog cdn center central centre cert certificate chain change channel
  chart chat check child china class classic clean cli client close cloud cloudapp cloudformation cloudresourcemanager cloudtrail
  cloudwatch cluster code cognito collector column com command comment commit common company complete component compute condition
  config configuration configure conflict connect connection console consumer contact container content context contributor
  control controller cookie copy core corp cosmos cost could count create credential cron current custom customer daily
  dashboard data db database datacenter date day deadline debug decode decrypt default define delete delivery demo deny deploy
  deployer deployment describe description design desktop destroy detail dev develop developer development device devop diff
  digital direct directory disable discovery disk display distribution dkr dns doc docker document does domain done down download
  draft driver dual dualstack dummy dump duration dynamic dynamodb each east ecr ecs edge editor eks elastic elasticache
  elasticloadbalancing elb element email empty enable encode encrypt encryption end endpoint engine engineering enterprise entity
  entry env environment error europe event example exceed exec execute exist expect expire export external fail failure fake
  false fast feature fetch field file filter final finance find firewall first flag flow folder for forbidden form format
  forward found free from front frontend full function gateway general generate generic get git global good gov graph graphql
  green group guest handler has hash have head header health hello help here high history hold home hook host hour http https hub
  iam id ip identifier identity idp image import inc include index info infra infrastructure ingest ingress init input insert
  install instance integration interface internal internet intranet invalid invoice invoke issue issuer item its jenkins job
  json just kafka key kind kinesis kms known kube kubernetes lab label lambda large last latest launch layer lease legacy
  level library license lifecycle limit line link linux list live load local localhost location lock log logging login long
  lookup low ltd machine mail main maintainer manage management manager manual map mariadb market master max media medium member
  memory message meta metadata method metric micro migrate migration min minute mirror miss mobile mock mode model module mongo
  monitor more mount multi must mysql name namespace native need net network new next nginx nightly node non none nonprod normal
  north northeast northwest not note notification notify now null number oauth object off office oidc old once one online only
  open operation operator ops option optional oracle order org organisation organization origin other our out output over
  override owner package page parameter parent parse partner pass password patch path payload payment peer pending permission
  personal ping pipeline plain plan platform plugin pod point policy pool port portal post postgres postgresql premium prepare
  preprod present preview primary principal priority private privatelink process prod product production profile project
  property protect protocol provide provider provision provisioner proxy pub public publish pubsub pull push put query queue quota
  rabbitmq random range rate raw rds read reader readonly ready receive record red redis reference refresh refuse region
  regional register registry reject release remote remove replace replica replication repo report repository request require
  reset resolve resolver resource response rest result retrieve retry return review robot role root rotate rotation route router
  row rule run runner runtime safe sale sample sandbox save scale scan schedule scheduler schema scope script sdk search second
  secondary secret secretmanager secretsmanager secure security select self send sensitive sent server serverless service
  serviceaccount servicebus serviceusage session set setting setup share shell shop short should sign signal signature signin
  simple single site size skip slow small smtp snapshot sns software solution some source south southeast southwest space spec
  sql sqladmin sqs src ssh ssl ssm sso stable stack staff stage staging standard start state static stats status step still stop
  storage store stream string struct studio sts subnet subscription success successful sudo suite super support svc switch sync
  system table tag target task team tech telemetry temp template temporary tenant terraform terragrunt test text tfstate than
  that the then there this thing ticket tier time timeout tls tmp tofu token too tool top topic total trace track traffic
  transfer transit trigger true trust try tunnel two type uat ubuntu unable unauthorized unavailable unexpected unit unknown
  unlock unset until update upgrade upload upstream url usage use user username vagrant valid validate validation value var
  variable vault vendor verify version view viewer virtual volume vpc vpn vsts wait want warehouse warn warning was watch web
  webhook website week west when where which while will window with without word work worker workflow workload workspace
  world write writer wrong www xml yaml year yes yet you your zero zone`.split(/\s+/),
);

const ENDING = /(?:s|es|ed|d|ing)$/;

export function isCommonWord(word: string): boolean {
  const lower = word.toLowerCase();
  if (WORDS.has(lower) || (WORDS.has(lower.slice(0, -1)) && /[sd]$/.test(lower))) return true;
  const stem = lower.replace(ENDING, "");
  return stem !== lower && (WORDS.has(stem) || WORDS.has(`${stem}e`) || WORDS.has(stem.replace(/i$/, "y")));
}
