/**
 * The words that a log is read by: its heads, plans, HTTP, and the phrases of errors. They stay
 * even where one is also the name of something. Inflections need not be listed.
 */
export const STRUCTURE_WORDS = `
a an the and or nor but not no yes if then else when while until unless because since so as at by for from in into of off
on onto out over to up down with within without via per than that this these those there here it its is are was were be
been being am has have had do does did done can cannot could may might must shall should will would won don doesn didn
isn wasn aren couldn hasn haven ve ll re you your we our us they their them me my what which who whose where why how all
any both each every either neither few many much more most less least some such none one two other another same only also
too very just still yet already again never always now once before after during between above below about against
eq ne gt ge lt le true false null nil empty default unknown known sensitive redacted masked hidden example word custom encoded
terraform opentofu tofu terragrunt hashicorp tfsift tf tfstate tfvars tfplan hcl provider plugin sdk framework proto
registry backend module resource data output input variable var local root state plan apply destroy init validate import
refresh show console workspace lock unlock version cli command args go runtime grpc rpc stdio stdout stderr mux core
trace debug info warn warning error err fatal panic crash goroutine signal stack log level message msg timestamp time
caller diagnostic severity summary detail attribute block element value key name id type kind address addr index
create read update replace replacement delete move forget remove add change modify modification destruction creation
complete elapsed force place action perform following used selected generate execution indicate symbol unchanged
taint depose drift outside detect object configuration config infrastructure match difference need found find
inconsistent result produce unexpected new old present absent final invalid valid legacy tolerate problem cause confusing
downstream operation planned prior computed non count want cty val string number bool boolean int float list set map tuple
http https request req response res resp body header method url uri path query host status code content length transfer
encoding chunked accept agent user authorization bearer basic cookie location retry attempt json xml html form urlencoded
text plain application charset utf gzip get head post put patch options send sent receive trans api detail dump call
ok accepted created bad unauthorized forbidden allowed conflict gone precondition failed failure fail internal server
gateway service unavailable timeout timed rate limit exceed throttle deny denied permission access exist missing require
success succeed successful pending running progress wait ready active inactive enable disable cancel context deadline
connection reset refuse peer eof dial tcp tls certificate authority token password secret signature hash blob account org
bucket domain page next previous total item first last filter slice format line gap left main test this start end stop
exit process step run pass schema convert conversion decode unmarshal parse character expect got support immutable
use dependency violation exception fault lookup such graphql mutation href link self etag date exec auto approve color transport cache origin
describe search fetch scan select check mget insert register allocate deploy provision terminate deregister release purge
assume login logout signin authenticate oauth edit resize attach detach batch jsonrpc target job task whoami identity
mon tue wed thu fri sat sun jan feb mar apr jun jul aug sep oct nov dec gmt utc
queued building curl jq sign begin outgoing try live traffic give endpoint verb payload parameter respond unable truncate
`;

/** These say nothing of a name's owner, so they stay even inside a name. */
export const PLAIN_WORDS = `
a an the and or not no of for to in on at by from with is are as
prod production dev development test staging stage qa uat sandbox preprod nonprod default main example tmp temp old new
db app api web www tf terraform opentofu tofu terragrunt managed created true false none null
`;
