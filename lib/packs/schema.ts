// A pack comes from somebody else. So the format has no way to say "keep" of a credential or of a kind, and whatever
// reaches a shell, an environment or a link is held to characters that mean nothing there.
import * as v from "valibot";

export const PACK_FORMAT = 1;

const CREDENTIAL_KINDS = ["password", "key", "token", "cookie", "signature", "secret", "hash", "blob"] as const;
const VERSION = String.raw`\d{1,9}(?:\.\d{1,9}){0,2}(?:-[0-9A-Za-z]+(?:\.[0-9A-Za-z]+)*)?`;
const CONSTRAINT = `(?:[<>!]?=|[<>])? ?${VERSION}`;
/** Named for logging, and not Terraform's own level, the loader's switch or a place to write to. */
const DEBUG_VARIABLE =
  /^(?!TF_LOG(?:_CORE|_PROVIDER)?$|TF_CLI|TF_VAR|(?:DY)?LD_|.*(?:PATH|FILE|DIR|URL|HOST|PROXY|ENDPOINT))(?=(?:.*_)?(?:DEBUG|LOG|LOGGING|TRACE|VERBOSE)(?:_|$))[A-Z][A-Z0-9_]{0,79}$/;

type Text = v.GenericSchema<string>;

function shaped(pattern: RegExp, expected: string, description?: string): Text {
  const text = v.pipe(v.string(), v.maxLength(500), v.regex(pattern, `must be ${expected}`));
  return description ? v.pipe(text, v.description(description)) : text;
}

function prose(most: number, description: string): Text {
  return v.pipe(v.string(), v.minLength(1), v.maxLength(most), v.description(description));
}

function list<Item>(item: v.GenericSchema<Item>, most: number, description: string): v.GenericSchema<Item[]> {
  return v.pipe(v.array(item), v.maxLength(most), v.description(description));
}

const expression = (what: string): Text => prose(500, `An RE2 expression, searched for in ${what}.`);
const keyName = shaped(/^[A-Za-z][\w-]{1,79}$/, "the name of a key");
const kind = v.optional(v.pipe(v.picklist(CREDENTIAL_KINDS), v.description("What its placeholders are called.")));
const domain = shaped(
  /^[a-z0-9][a-z0-9-]*(?:\.\*|(?:\.[a-z][a-z0-9-]*){1,2})$/,
  'a domain, such as "acme.com" or "acme.*"',
);

const hosts = v.strictObject({
  shared: v.optional(list(domain, 500, "Domains whose hosts are the same for every customer.")),
  services: v.optional(
    list(domain, 500, "The label before the domain names a service, and any before that the customer."),
  ),
  tenants: v.optional(list(domain, 500, "Any label before the domain may name the customer.")),
});

const debug = v.strictObject({
  variables: v.optional(
    v.pipe(
      v.record(
        shaped(DEBUG_VARIABLE, "named with DEBUG, LOG, LOGGING, TRACE or VERBOSE, and name no file or address"),
        shaped(/^[A-Za-z0-9]{1,20}$/, "up to 20 letters and digits"),
      ),
      v.maxEntries(5),
      v.description("Environment variables. tfsift run sets them."),
    ),
  ),
  setting: v.optional(
    shaped(/^[a-z_]{1,60} = (?:\w{1,20}|"\w{1,20}")$/, 'such as "debug = true"', "A line for the provider's block."),
  ),
  note: v.optional(prose(300, "What else to know, as a sentence.")),
  writesFiles: v.optional(
    v.pipe(v.boolean(), v.description("The calls go to files of the provider's own, so tfsift run sets no variable.")),
  ),
});

const request = v.strictObject({
  method: v.optional(shaped(/^[A-Z]{3,10}$/, "a method in capitals")),
  path: v.optional(expression("the path and the query")),
  operation: v.optional(shaped(/^\w{1,100}$/, "the name of an operation")),
  status: v.optional(v.pipe(v.number(), v.integer(), v.minValue(100), v.maxValue(599))),
});

const when = v.strictObject({
  rule: v.optional(shaped(/^[a-z]+(?:-[a-z]+)*$/, "the id of a rule", "A finding of this rule.")),
  request: v.optional(v.pipe(request, v.minEntries(1, "must not be empty"))),
  error: v.optional(expression("an error's summary and detail, or a panic")),
  attribute: v.optional(
    shaped(/^\w+(?:\.[\w-]+)*$/, "a name, or a path with dots", "It changes, or a finding is about it."),
  ),
});

const knownIssue = v.strictObject({
  title: prose(200, "The bug in one line."),
  link: shaped(/^https:\/\/[a-z0-9.-]+(?:\/[\w.~%/?=&#+:-]*)?$/, "an https address", "Where it is tracked."),
  versions: v.optional(
    shaped(
      new RegExp(`^${CONSTRAINT}(?:, ?${CONSTRAINT})*$`),
      'constraints such as ">= 1.2.0, < 1.4.0"',
      "The provider's versions that have it. Without it, all before fixedIn.",
    ),
  ),
  fixedIn: v.optional(shaped(new RegExp(`^${VERSION}$`), "a version", "The first version without it.")),
  workaround: v.optional(prose(1000, "What to do until then.")),
  resourceType: v.optional(shaped(/^[a-z][a-z0-9_]*$/, "a resource type", "Only for resources of this type.")),
  when: v.pipe(
    when,
    v.minEntries(1, "must have a rule, a request, an error or an attribute"),
    v.description("All of these must hold, for one resource."),
  ),
});

export const PACK_SCHEMA = v.pipe(
  v.strictObject({
    $schema: v.optional(v.string()),
    tfsift: v.literal("pack"),
    format: v.literal(PACK_FORMAT),
    name: shaped(/^[a-z0-9][a-z0-9-]{0,59}$/, "lower-case letters, digits and hyphens"),
    version: v.optional(shaped(new RegExp(`^${VERSION}$`), "a version", "The pack's own version.")),
    providers: v.optional(
      list(
        shaped(/^[a-z][a-z0-9-]{0,59}$/, "a provider's short name"),
        20,
        "The providers that its debug switch and known issues are about. Without it, the one named like the pack.",
      ),
    ),
    secretKeys: v.optional(list(v.strictObject({ key: keyName, kind }), 200, "Keys whose values are credentials.")),
    containers: v.optional(list(keyName, 200, "Keys of maps and lists whose values are all secrets.")),
    tokens: v.optional(
      list(
        v.strictObject({ pattern: expression("each run of characters without spaces or quotes"), kind }),
        20,
        "The shapes of the vendor's credentials.",
      ),
    ),
    hosts: v.optional(v.pipe(hosts, v.description("The vendor's domains, which stay."))),
    words: v.optional(list(shaped(/^[A-Za-z][A-Za-z0-9]{1,39}$/, "one word"), 2000, "The vendor's words, which stay.")),
    debug: v.optional(v.pipe(debug, v.description("What it needs, besides TF_LOG=DEBUG, to log its calls."))),
    offline: v.optional(v.pipe(v.boolean(), v.description("It calls no API, so no traffic is asked for."))),
    knownIssues: v.optional(list(knownIssue, 200, "Bugs of the provider that are known already.")),
  }),
  v.title("A tfsift pack"),
);
