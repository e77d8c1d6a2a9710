import type { IdentifierKind } from "../../kinds";
import { claimIdentifier } from "../values/identifiers";
import type { Shape } from "./shape";

function pathShape(kind: IdentifierKind, reason: string, hint: RegExp, pattern: RegExp): Shape {
  return { kind, reason, hint, pattern, take: ({ findings, shape, value }) => claimIdentifier(findings, shape, value) };
}

function after(collections: string): RegExp {
  return new RegExp(`(?<![\\w.-])(?:${collections})/([A-Za-z0-9][\\w.-]{1,100})(?![\\w.@\\0-])`, "dgi");
}

export const HOME_FOLDER = pathShape(
  "user",
  "the name of a home folder",
  /home|Users/,
  /(?:(?<![\w.])|\/mnt\/c|\/var|\/export)\/(?:home|Users)\/([\p{L}\d_][\p{L}\d_.@-]{0,60})|[A-Za-z]:(?:\\{1,8}|\/)Users(?:\\{1,8}|\/)([\p{L}\d_][\p{L}\d_.@~-]{0,60}(?: [\p{L}\d_.-]{1,30}(?=[\\/]))?)/dgu,
);

export const PATH_SHAPES: readonly Shape[] = [
  pathShape(
    "account",
    "an AWS account",
    /\d{12}/,
    /arn:[\w-]{3,12}:[\w-]{1,40}:[\w-]{0,30}:(\d{12})|(?<![\w-])(\d{12})\.dkr\.|amazonaws\.com\/(\d{12})(?!\d)/dg,
  ),
  pathShape(
    "bucket",
    "a bucket",
    /:::|[s3]:\/\/|\/b\/|buckets\/|amazonaws\.com\/|storage\.googleapis/,
    /(?:arn:[\w-]{3,12}:s3:::|\b(?:s3|gs|oss):\/\/|\/b\/|\/buckets\/|\/\/s3[\w.-]{0,30}\.amazonaws\.com\/(?!doc\/)|\/\/storage\.googleapis\.com\/)([a-z0-9][\w.-]{2,100})(?![\w.\0-])/dg,
  ),
  pathShape(
    "user",
    "a user in a path",
    /users?\/|collaborators|memberships|assumed-role/i,
    /(?::user(?:\/[\w-]{1,40}){0,4}|:assumed-role\/[\w+=,.@\0-]{1,64}(?=\/[a-z.]+(?![\w-]))|\/(?:users|collaborators|memberships)|(?<=[\da-f\0]{12})\/user)\/([A-Za-z0-9][\w.-]{1,100})(?![\w.@%|\0-])/dg,
  ),
  pathShape(
    "organisation",
    "an organisation in a path",
    /orgs\/|organi[sz]ations\/|repos\/|enterprises\/|\/app\//i,
    after("orgs|organi[sz]ations|repos|enterprises|app\\.terraform\\.io/app"),
  ),
  pathShape(
    "account",
    "an account or a project in a path",
    /(?:projects|accounts|tenants|subscriptions|folders|customers|namespaces|realms)\//i,
    after("projects|(?:billing|storage|database)?accounts|tenants|(?<!/var/)folders|customers|namespaces|realms"),
  ),
  pathShape(
    "organisation",
    "the owner of a repository",
    /\.git|repo:|\/gh\//,
    /(?:github\.com|gitlab\.com|bitbucket\.org)[:/](?!terraform-)([\w-]{2,60})\/[\w./-]{1,200}\.git\b|(?:raw\.githubusercontent\.com|\/project\/gh)\/([\w-]{2,60})\/|\brepo:([\w-]{2,60})\/[\w.*-]{1,100}:/dg,
  ),
  pathShape(
    "account",
    "an account in a vendor's name for an object",
    /acs:|uin\/|\.(?:com|cloud|dev)\/|\.goog/,
    /\bacs:\w{1,20}:[\w-]{0,30}:(\d{12,20})|\buin\/(\d{6,20})|(?:registry\.digitalocean\.com|rg\.[\w-]{1,10}\.scw\.cloud|dev\.azure\.com|docker\.pkg\.dev)\/([A-Za-z\d][\w-]{2,60})(?![\w\0-])|(?<![\w\0-])([a-z][a-z\d-]{5,29})\.svc\.id\.goog/dg,
  ),
  pathShape(
    "user",
    "the user before an address",
    /@\d/,
    /(?<![\w.:%+-])([a-z][\w.-]{2,30})@\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)/dg,
  ),
  pathShape(
    "object-id",
    "a user's temporary folder on macOS",
    /\/var\/folders/,
    /\/var\/folders\/\w{2}\/([\w+-]{8,40})/dg,
  ),
  pathShape("account", "a tenancy's namespace", /\/n\//, /\/n\/(\w{4,40})\/b\b/dg),
  {
    kind: "object-id",
    reason: "an object's id in a vendor's format",
    hint: /-[0-9a-f]{8}|A[IRGN][DOP]A|ocid1|do:|S-1-5-21/,
    pattern:
      /(?<![\w-])[a-z]{1,12}-(?:(?:attach|assoc|rtb|svc)-)?(?:[0-9a-f]{17}|(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{8})(?![\w-])|\b(?:AIDA|AROA|AGPA|ANPA|AIPA|ASCA)[A-Z0-9]{16,17}\b|ocid1\.\w{1,40}\.\w{1,10}\.[\w-]{0,30}\.(?:\w{0,10}\.)?([a-z0-9]{20,})|\bdo:[a-z]{2,20}:(\d{6,20})\b|\bS-1-5-21-(\d{6,10}-\d{6,10}-\d{6,10})/dg,
  },
  {
    kind: "object-id",
    reason: "a hardware address or a key's fingerprint",
    hint: /[:-][0-9a-f]{2}[:-][0-9a-f]{2}[:-]|\.[0-9a-f]{4}\./i,
    pattern:
      /(?<!\w|(?<!\w)[0-9a-f]{1,4}:|::)(?:[0-9a-f]{2}:){5,31}[0-9a-f]{2}(?![\w:])|(?<![\w.-])(?=[\d.-]{0,16}[a-f])(?:(?:[0-9a-f]{2}-){5}[0-9a-f]{2}|(?:[0-9a-f]{4}\.){2}[0-9a-f]{4})(?![\w-]|\.\w)/dgi,
  },
];
