// Adds what the reporter's environment gave the provider: credentials, the account, and the API's address and region.
import { isPlaceholder } from "../../text/placeholders";
import type { RecordedCall } from "../calls";
import { isHazardousSetting } from "../hazards";
import type { Project, Provider, Resource } from "../project";
import { at, entriesOf, type Fields, mapTexts, type Value } from "../value";
import { isHidden } from "./fits";
import { hostKey, redirectSetting, redirectUrls } from "./loopback";
import { conform, DUMMY_SECRET, isArgument } from "./schema";
import { DUMMY_UUID } from "./sign-in";

export interface Circumstances {
  /** The output of `providers schema -json`. */
  schemas: Value | undefined;
  calls: readonly RecordedCall[];
  /** The names of the variables that the maintainer gives. */
  variables: readonly string[];
  /** The proxy's host and port. */
  proxy: string;
}

/**
 * Ways to sign in, of which the first that a provider's schema has is used. A schema calls them optional, since any
 * one will do. Those that need no exchange for a token come first.
 */
const SIGN_INS = [
  ["access_key", "secret_key"],
  ["api_token"],
  ["access_token"],
  ["token"],
  ["auth_token"],
  ["api_key", "secret_key"],
  ["api_key", "app_key"],
  ["api_key"],
  ["auth"],
  ["client_id", "client_secret", "tenant_id"],
  ["client_id", "client_secret"],
  ["username", "password"],
  ["user", "password"],
];
const SECRET_NAME = /(?:^|_)(?:token|secret|password|passphrase|key|apikey|auth|credentials?|pat)$/i;
const ADDRESS_NAME = /^(?:(?:api|base|server|host)_)?(?:address|url|uri|endpoint|host|hostname|server)$/;
const REGION = /(?<![a-z\d])[a-z]{2}(?:-gov)?-[a-z]+-\d(?![a-z\d])/;
/** Settings that choose the account, and where a request's path shows their value. */
const SCOPES = new Map([
  ["project", /\/projects\/([^/:]+)/],
  ["subscription_id", /^\/subscriptions\/([^/]+)/],
  ["owner", /\/orgs\/([^/]+)$/],
]);
/** These check the length of their token. */
const TOKEN_LENGTHS = new Map([["hcloud", 64]]);

export function completeProject({ providers, resources }: Project, circumstances: Circumstances): Project {
  const schemaOf = (provider: string): Value | undefined =>
    entriesOf(at(circumstances.schemas, "provider_schemas")).find(([source]) => source.endsWith(`/${provider}`))?.[1];
  return {
    providers: providers.map((provider) => ({
      ...provider,
      blocks: provider.blocks.map(({ alias, settings }) => ({
        alias,
        settings: completeSettings(provider, settings, at(schemaOf(provider.name), "provider", "block"), circumstances),
      })),
    })),
    resources: resources.map((resource) => {
      const kind = resource.mode === "data" ? "data_source_schemas" : "resource_schemas";
      return completeResource(
        resource,
        at(schemaOf(resource.provider), kind, resource.type, "block"),
        circumstances.proxy,
      );
    }),
  };
}

function completeResource(resource: Resource, block: Value | undefined, proxy: string): Resource {
  const { arguments: given, stored, ignored, importId } = resource;
  const redirected = (fields: Fields): Fields => mapTexts(fields, (text) => redirectUrls(text, proxy));
  return {
    ...resource,
    arguments: given && redirected(conform(given, block, stored?.attributes)),
    ignored: ignored.filter((name) => isArgument(name, block)),
    importId: importId && redirectUrls(importId, proxy),
    stored: stored && { ...stored, attributes: redirected(stored.attributes) },
  };
}

function completeSettings(
  { name }: Provider,
  given: Fields,
  block: Value | undefined,
  { calls, variables, proxy }: Circumstances,
): Fields {
  const own = calls.filter(({ provider = name, host }) => provider === name && host !== "");
  const origin = own[0] && `${/^http:/i.test(own[0].url) ? "http" : "https"}://${own[0].host}`;
  const region = own.map(({ host }) => REGION.exec(host)?.[0]).find(Boolean);
  const scopeOf = (setting: string): string | undefined =>
    own.map(({ path }) => SCOPES.get(setting)?.exec(path)?.[1]).find(Boolean);
  const dummyText = (setting: string): string => {
    const scope = scopeOf(setting);
    if (scope) return scope;
    if (ADDRESS_NAME.test(setting) && origin) return /host/.test(setting) ? own[0].host : origin;
    if (setting === "region") return region ?? "us-east-1";
    if (/^(?:tenant|subscription|client)_id$/.test(setting)) return DUMMY_UUID;
    return setting.includes("email") ? "user@example.com" : "d".repeat(TOKEN_LENGTHS.get(name) ?? DUMMY_SECRET.length);
  };

  const isGiven = (setting: string): boolean =>
    given[setting] !== undefined || variables.some((it) => isVariableFor(it, name, setting));
  const texts = entriesOf(at(block, "attributes")).flatMap(([setting, it]) =>
    at(it, "type") === "string" ? [setting] : [],
  );
  const signIns = SIGN_INS.filter((settings) => settings.every((it) => texts.includes(it)));
  const hasSecret = texts.some((it) => SECRET_NAME.test(it) && isGiven(it));
  const sensitive = texts.filter(
    (it) => at(block, "attributes", it, "sensitive") === true && !isHazardousSetting(it, "x"),
  );
  const signIn = hasSecret
    ? signIns.find((it) => it.some((setting) => SECRET_NAME.test(setting) && isGiven(setting)))
    : (signIns[0] ?? sensitive.slice(0, 1));
  const hasOwnHost =
    own.some(({ host }) => isOwnersHost(host)) && !texts.some((it) => ADDRESS_NAME.test(it) && isGiven(it));
  const wanted = [
    ...(signIn ?? []),
    ...texts.filter((it) => (it === "region" && region) || scopeOf(it)),
    ...texts.filter((it) => hasOwnHost && ADDRESS_NAME.test(it)).slice(0, 1),
  ];

  const added = wanted.filter((setting) => !isGiven(setting)).map((setting) => [setting, dummyText(setting)]);
  const settings = conform({ ...given, ...Object.fromEntries(added) }, block, undefined, dummyText);
  // A placeholder rarely has the form that a provider demands of a credential.
  return mapTexts(settings, (text, key) =>
    SECRET_NAME.test(key) && isHidden(text) ? dummyText(key) : redirectSetting(text, proxy),
  );
}

/** One that no provider has as its default. */
function isOwnersHost(host: string): boolean {
  return hostKey(host) === "localhost" || /\.example(?::\d+)?$/.test(host) || isPlaceholder(host.replace(/:\d+$/, ""));
}

/** By the usual naming: `GITHUB_OWNER` for `owner`, `VAULT_ADDR` for `address`, `AWS_DEFAULT_REGION` for `region`. */
function isVariableFor(variable: string, provider: string, setting: string): boolean {
  const prefix = provider.startsWith("azure") ? "arm" : provider.split("-")[0];
  const name = variable
    .toLowerCase()
    .replace("_default_", "_")
    .replace(/_addr$/, "_address");
  return name === `${prefix}_${setting}`;
}
