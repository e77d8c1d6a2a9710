// What errors say, in the words of many APIs.

/** A pattern that ignores case, from alternatives. A space stands for any one separator or none, as in `NotFound`. */
export function anyOf(...phrases: string[]): RegExp {
  return new RegExp(phrases.join("|").replaceAll(" ", "[ _.-]?"), "i");
}

export const NOT_FOUND = anyOf(
  "not found",
  "no such(?! host| file)",
  "(?:does not|doesn't|do not|not) exist",
  "no longer exists",
  "non existent",
  "(?:could not|couldn't|cannot|can't|unable to|failed to|did not|didn't) (?:be )?(?:find|found|locate|resolve to)",
  "(?:was|has been) (?:already )?deleted",
  String.raw`\bno\s(?:\S+\s){0,5}(?:found|exists?|match(?:es|ed|ing)?)\b`,
  "(?:empty|no|zero) results?",
);

export const THROTTLED = anyOf(
  "throttl",
  "too many (?:requests|calls)",
  "rate limit(?! (?:rule|polic|config|setting)|[_s]|[\"']?:\\s?[\\d{])",
  "rate exceeded",
  "requests? (?:rate|limit) (?:exceeded|is too)",
  String.raw`\bslow down`,
  "(?:quota|limit).{0,120}(?:requests|queries|calls) per (?:second|minute|hour|user|100)",
  "abuse detection",
  "ProvisionedThroughputExceeded",
  "exceeded (?:the |your )?(?:api )?(?:rate|request|call) (?:limit|quota)",
);

export const ALREADY_EXISTS = anyOf(
  "already (?:been )?(?:exist|taken|registered|present|created|owned|a member|reserved)",
  "exists already|exists with|(?:name|key|id|object|resource|entity|record|entry) exists",
  String.raw`(?:named|called)\s\S+\sexists`,
  String.raw`already (?:been )?(?:defined|configured|installed|added|assigned|claimed|found|in use at)|already\sin\sthe\s(?!process|middle)`,
  "conflicts? with (?:an |the |another )?(?:existing|other)",
  String.raw`\b(?:name|email|slug|username)\b.{0,60}(?:is in use|has been taken)`,
  "re use a name",
  String.raw`(?:name|email|slug|key|identifier|address|login|domain|alias)\b.{0,80}already (?:in use|used|being used)`,
  "duplicate",
  "needs to be imported",
  "(?:must be|is not|isn't|not) unique",
  "unique(?:ness)? (?:constraint|violation|error)",
  "(?:with|has) (?:the )?(?:same|that|this) (?:name|key|id)",
  "name (?:is )?(?:taken|not available|unavailable|conflict)",
  String.raw`[a-z]Exists(?:Exception|Fault|Error)\b`,
);

export const IN_USE = anyOf(
  "dependen(?:cy|t|cies)",
  "depends? on",
  String.raw`\bin use|InUse(?![a-z])`,
  "(?:being|still|currently|is|are) (?:used|referenced|associated|assigned|bound|linked|mounted|granted)",
  String.raw`(?:used|referenced|required|needed) (?:by|in|from)|references?(?:\(s\))? (?:from|to)`,
  String.raw`\b(?:delete|remove|detach|unassign|move)\s(?:them|all|its|these|those|any)\b.{0,80}\b(?:first|before)\b`,
  String.raw`\b(?:has|have)\s\d+\s[a-z]|\b(?:that|which)\s(?:owns|has|contains)\s|\bcontains\s|there\s(?:is|are)\sstill\s`,
  "attached",
  "(?:not|non|must be) empty",
  "must (?:first )?(?:be )?(?:detach|remove|delete|unassign|disassociate)",
  String.raw`\b(?:has|have|contains?)\s(?:\S+\s){0,3}(?:active|associated|child|existing|nested|running|members|children|references)`,
  "still (?:has|have|contains?|exist)",
  "foreign key",
  String.raw`\b(?:because|while|as\slong\sas)\sit\s(?:has|contains|holds)\s(?!been|already|not?\b|expired|(?:an?\s)?(?:pending|lock|operation|ongoing))`,
  "DeleteConflict",
  String.raw`\b(?:containing|with)\s(?:\S+\s)?(?:objects|members|children|resources|items)\b`,
);

export const RETIRED =
  /\bdeprecated\b|no longer (?:supported|available)|\b(?:sunset|retired|discontinued|decommissioned)\b/i;

export const CONCURRENT = anyOf(
  "concurrent(?:ly)? (?:modif|updat|operat|chang|request|access|polic|writ|transact|edit)",
  "concurrency",
  "(?:modified|updated|changed) (?:concurrently|by another|by someone|since)",
  "stale (?:version|object|revision|data)|another request is",
  "(?:can't|cannot|could not|unable to|failed to) (?:acquire |obtain |get )?(?:the |a )?lock\\b",
  "(?:operation|update|change|request|action|deployment|task|job|transaction|modification)s? (?:is |are )?(?:already |currently |still )?(?:in progress|pending|running|ongoing)",
  "(?:another|other|conflicting|pending|ongoing|prior) (?:conditional )?(?:operation|update|transaction|process|task|action)",
  "prior request not complete",
  "has a pending|resourceNotReady",
  "object has been modified",
  "(?:version|etag|fingerprint|revision) (?:conflict|mismatch|does not match)",
  "optimistic lock",
  "deadlock",
  String.raw`\b(?:is|was) (?:currently )?locked|\bbusy\b(?!["=-])`,
  String.raw`\b(?:is|are) (?:currently |already |still )?being (?:modified|updated|changed|configured|processed)`,
  String.raw`is at \S+ but expected`,
);

export const HTML =
  /invalid character '<'|<!doctype html|<html[\s>]|\\u003c(?:!doctype )?html|(?:content|response).type.{0,30}text\/html|text\/html.{0,40}(?:not supported|unsupported|unexpected)|TextConsumer.{0,120}text\/html|(?:received|got|returned) (?:an? )?HTML\b|unexpected token '?<|expected element type <\w+> but have <html>/i;

export const UNDECODABLE = anyOf(
  "(?:cannot|can't|could not|couldn't|unable to|failed to|error|failure) (?:to )?(?:json )?(?:unmarshal|deseriali[sz])",
  "(?:unmarshal+ing|deseriali[sz]ation) (?:failed|error|response|json)",
  String.raw`(?:decod|pars)(?:e|ing)\s(?:\S+\s){0,3}(?:response|body)|decod(?:e|ing)\sJSON`,
  String.raw`UnmarshalJSON|error\sfound\sin\s#\d+\sbyte|proto:.{0,40}unknown field`,
  // A generated client's enumeration, which is named like a Go type.
  String.raw`\sis\snot\sa\svalid\s\w+(?:Status|State|Type|Enum|Kind|Mode)\b`,
  "invalid character '.{1,6}' (?:looking for|after|in )",
  "unexpected end of JSON",
  'parsing time "',
  "decoding.{0,200}expected type '.{1,40}', got unconvertible",
  "'\\w[^']{0,80}' expected type '.{1,40}', got unconvertible",
  "data (?:failed to match|matches more than one) schema",
  "no value given for required property",
  "json: (?:unknown field|invalid use of)",
  "XML syntax error",
  String.raw`strconv\.(?:Parse\w+|Atoi):`,
);

export const WAITED_IN_VAIN = anyOf(
  "(?:time out|timed out|deadline exceeded|gave up|giving up|retries|attempts) (?:reached |exceeded |after \\S+ )?(?:while |when )?(?:waiting|polling)",
  `unexpected (?:state ['"]|stat(?:e|us).{0,80}(?:wanted|while waiting))`,
  String.raw`(?:time out|timed out).{0,120}(?:last|current) stat(?:e|us)\b(?! code)`,
  String.raw`\bstill\s(?:\S+\s){1,3}after\s\d`,
  "wait(?:ing|er|ed|With\\w+)?\\b.{0,300}(?:deadline exceeded|timed out|time out (?:exceeded|reached|after)|exceeded max)",
  "polling.{0,300}deadline (?:has been )?exceeded",
  "exceeded max(?:imum)? wait time",
  "waiting for .{0,200}: time out$",
  "waiting for rollout",
  "polling (?:reached|exceeded|hit) .{0,40}(?:limit|max)",
  String.raw`failed to reach \S+, got`,
  "(?:did not|didn't|failed to|never) (?:become|reach|became|reached) .{0,100}(?:within|after|in time|time out)",
);

export const STATE_LOCK =
  /Error (?:acquiring|releasing) the state lock|Error (?:un)?locking (?:\w+ )?state|Failed to (?:un)?lock state/i;

export const BROKEN_PLAN =
  /Provider (?:produced|returned) (?:an? )?(?:inconsistent|invalid|unexpected|null)\b|diffs didn't match during apply/i;

export const PLUGIN_LOST =
  /Plugin did not respond|plugin crashed|rpc error: code = (?:Unavailable desc = (?:transport is closing|error reading from server: EOF|connection error: .{0,80}dial unix))|connection is shut down/;

/** The run was stopped, or a wrapper says that it failed. */
export const CANCELLED =
  /^(?:Process completed with exit code|(?:Terraform|OpenTofu) exited with code|exit status \d+$)|^Request cancelled|context canceled|execution halted|operation canceled/i;

/** A body or an operation that reports a failure, as an error quotes it. */
export const FAILED_BODY =
  /"(?:success|ok)": ?false|"errors": ?\[\s*\{|(?:status|state)[ =:]{1,3}"?Failed\b|polling failed/;

/** A waiter's word that what it waited for has failed. The API had accepted it. */
export const FAILED_OPERATION =
  /polling failed: the \w+ API returned|[Ll]ong.running operation (?:terminated|failed)|[Ww]aiting (?:for|to) .{0,300}(?:: Error code \d+, message:|\bin (?:an? )?(?:FAILED|ERROR|[Ff]ailed) stat(?:e|us)|\b(?:operation|job|task)(?: \S+)? (?:has )?failed\b)/;

const CHANGE = "(?:chang|modif|updat|edit|alter|renam|mutat)";
export const IMMUTABLE = anyOf(
  "immutable",
  "unchangeable",
  "read only(?! (?:file|mode|replica|token|key|user|access|transaction|scope))",
  "create only|write once|only be set once|fixed at creat",
  `does not support ${CHANGE}|must not change`,
  "requires? (?:recreat|re creat|replac)",
  String.raw`(?:cannot|can't|unable to) (?:change|update|modify)\s.{0,80}(?:of an existing|once (?:it|created|set)|after (?:it|creat))`,
  `(?:cannot|can't|can not|may not|must not|could not|not allowed to) be ${CHANGE}`,
  `(?:cannot|can't|can not|may not|not (?:allowed|possible|permitted) to) (?:change|modify|alter|rename)`,
  `(?:not|non) ${CHANGE}\\w*ble`,
  `${CHANGE}(?:ing|e|es|ication|ying)\\b.{0,80}(?:is|are) (?:not (?:supported|allowed|permitted)|forbidden|prohibited|unsupported)`,
  "only be (?:set|specified) (?:at|on|during|when) creat",
  "(?:cannot|can't) update (?:the )?(?:field|attribute|property|parameter)",
  "PropertyChangeNotAllowed",
);

export const CODING_ERROR = anyOf(
  "Value Conversion Error",
  "Unable to (?:Upgrade Resource|Read Previously Saved|Move Resource) State",
  "Missing Resource (?:State|Identity) After",
  "Provider Returned No Resource State",
  "Invalid address to set",
  "Unexpected (?:Resource |Data Source )?(?:Configure Type|Identity Change)",
  "InternalValidate",
  "Invalid Path Expression for Schema|The Terraform Provider unexpectedly",
  "expected type '[^']+', got unconvertible type.{0,80}value: ",
  "source data must be an array or slice",
  "set item just set doesn't exist",
  "always (?:an? )?(?:error|issue|problem|bug) (?:in|with) the (?:terraform )?(?:provider|plugin framework)",
  "(?:this is|indicates) (?:always )?an? (?:bug|error) (?:in|with) the (?:terraform )?provider",
);

export const BAD_STATEMENT =
  /SQL compilation error(?!.{0,200}does not exist)|error in your SQL syntax|syntax error (?:at (?:or near|end of input)|line \d+ at position)|Incorrect syntax near|\bSQLSTATE\W{0,3}42(?:601|703|883)|PARSE_SYNTAX_ERROR|\bORA-009[0-3]\d|DB::Exception: Syntax error|Syntax error: failed at position|line \d+:\d+:? (?:no viable alternative|mismatched input)|near "[^"]{0,80}": syntax error|\b(?:pq|ERROR): (?:(?:column|function) .{1,120} does not exist|unrecognized [\w ]{0,30}(?:option|parameter|type)|zero-length delimited|unterminated quoted)|Unknown column '|Invalid column name '/i;

export const PROVISIONER_FAILED =
  /^\S+ provisioner error|^Error running command '|^error executing "\S+": Process exited/;

/** The summaries of errors about the configuration, whose words would be mistaken for those of an API. */
export const BAD_CONFIGURATION =
  /^(?:Duplicate (?:resource|variable|output|local|module|provider|object key|required|data|argument|\w+ block|(?:set|list) (?:element|value))|Unsupported (?:argument|attribute|block)|Reference to undeclared|Missing required|No value for required variable|Invalid (?:reference|index|function|for_each|count|value for|template|expression|resource type|data source|combination of arguments|Attribute (?:Value|Combination))|Incorrect attribute value type|Conflicting configuration arguments|(?:Insufficient|Too many) \w+ blocks|Error in function call|Resource already managed|(?:Resource|Module output value) (?:pre|post)condition|Cycle:|Instance cannot be destroyed|Attribute redefined|Module not installed|expected (?:length of )?\S+ to be (?:one of|in the range|at (?:least|most)))/;
