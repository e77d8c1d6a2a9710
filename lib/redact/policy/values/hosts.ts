import { parse } from "tldts";
import { isKnownText, isKnownWord, knownShare, REGION } from "../../../text/vocabulary/vocabulary";
import type { Claim } from "../../claim";
import { UUID } from "../looks";
import { type Layouts, vendorLayout } from "./vendors";

/** Endings that make a dotted word a host even outside a URL. Others are also file types or attribute names. */
const USUAL_ENDING =
  /\.(?:com|net|org|io|dev|co|ai|cloud|tech|biz|edu|gov|xyz|eu|uk|de|fr|nl|be|ch|at|se|no|dk|fi|es|pt|ie|cz|ca|au|nz|jp|cn|kr|br|mx|za|sg|hk|ru|ua|tv|internal|corp|lan|intranet|local)$/i;
const PRIVATE_ENDING = /\.(?:internal|corp|lan|intranet|local|localdomain|home|private|consul|test|example)$/i;
/** Endings that are also words, but which firms register under. */
const TRADE_ENDING =
  /\.(?:app|shop|store|studio|site|online|systems|services|solutions|software|digital|works|tools|team|company|media|health|finance|info|us|it|in|me|is)$/;
const FILE_TYPE = /\.(?:tf|go|py|sh|md|rs|zip|so|pl|pm|cc|mk|ml|ps|pub|java|mov|am|ac|properties)$/;
/** The start of an attribute's path or a module's name. */
const ADDRESS = /^(?:(?:module|var|each|self)\.|(?:data|local)\.[\w-]+$)/;
const CODE =
  /^(?:var|local|module|data|self|each|path|aws|sdk|provider|rpc|http|java|system|microsoft)\.[\w.-]*(?<!\.com|\.net|\.org|\.io)$/i;

/** `certain` says that it stands where only a host can. */
export function isHostName(name: string, certain: boolean): boolean {
  if (certain)
    return PRIVATE_ENDING.test(name) || (parse(name).isIcann === true && !/\.(?:tf|go|py|sh|md|rs|zip)$/.test(name));
  if (ADDRESS.test(name) || CODE.test(name) || /[a-z][A-Z][a-z]*$|\.[A-Z][a-z]+$/.test(name)) return false;
  if (USUAL_ENDING.test(name)) return true;
  const { isIcann, isPrivate, publicSuffix, domainWithoutSuffix } = parse(name, { allowPrivateDomains: true });
  if (isPrivate) return true;
  if (!isIcann || !publicSuffix || !domainWithoutSuffix) return false;
  if (publicSuffix.includes(".") || /^www\.|-.*\.(?:app|info|it|pl|in|us|me)$/.test(name)) return true;
  // Under any other ending, only a name that somebody made up.
  const attribute = FILE_TYPE.test(name) || (isKnownWord(publicSuffix) && !TRADE_ENDING.test(name));
  return !attribute && /^[a-z-]{5,}$/.test(domainWithoutSuffix) && !isKnownText(domainWithoutSuffix);
}

export interface HostParts {
  claims: Claim[];
  /** The labels whose words are the owner's wherever else they stand. */
  names: string[];
  /** The label that names a vendor's service. */
  service?: string;
}

const DASHED_ADDRESS = /^(?:ip-|ec2-)?\d{1,3}(?:-\d{1,3}){3}$/;

/** An own host goes whole. Of a vendor's host, only the labels that name the customer go. */
export function splitHost(claim: Claim, providers: ReadonlySet<string>, given?: Layouts): HostParts {
  const host = claim.value;
  const { domain, domainWithoutSuffix: owner, subdomain } = parse(host);
  if (!domain || !owner) return { claims: [], names: [] };
  const isHosted = parse(host, { allowPrivateDomains: true }).isPrivate === true;
  const layout =
    vendorLayout(domain, owner, given) ?? (isHosted || isProviders(owner, providers) ? "tenants" : undefined);
  const labels = subdomain ? host.slice(0, subdomain.length).split(".").filter(isNoRegion) : [];
  const part = (kind: Claim["kind"], reason: string, value: string): Claim => {
    return { ...claim, kind: UUID.test(value) && value.length === 36 ? "object-id" : kind, reason, value };
  };
  if (layout === "shared") return { claims: [], names: [] };
  if (layout) {
    const names = (layout === "services" ? labels.slice(0, -1) : labels).filter(isOwnLabel);
    const service = layout === "services" ? labels.at(-1) : undefined;
    const kind = /\.s3[.-]|\.storage\.googleapis/.test(host) ? "bucket" : "account";
    return { claims: names.map((name) => part(kind, "the customer's part of a vendor's host", name)), names, service };
  }
  // A DNS record names its host in full in one place and by its first labels in another. They must still agree.
  const names = labels.filter(isOwnLabel);
  const claims = [claim, part("domain", "an own domain", host.slice(-domain.length))];
  for (const name of names) claims.push(part("domain", "a label of an own host", name));
  if (isOwnLabel(owner)) claims.push(part("organisation", "the name of an own domain", owner));
  return { claims, names: [...names, owner] };
}

/** A provider is mostly named after its vendor, whose domain may add a syllable such as "hq". */
function isProviders(label: string, providers: ReadonlySet<string>): boolean {
  const name = label.replaceAll("-", "");
  const stem = name.replace(/(?:hq|apis?|app|cloud)$/, "");
  const isNamedAfter = (provider: string): boolean =>
    (stem.length >= 5 && provider.startsWith(stem)) ||
    (provider.length >= 5 && name.startsWith(provider) && isKnownWord(name.slice(provider.length)));
  return providers.has(name) || providers.has(stem) || [...providers].some(isNamedAfter);
}

function isNoRegion(label: string): boolean {
  return !REGION.test(label) && !REGION.test(label.replace(/-\d$/, "")) && !/^[a-z]{2}-[a-z]{3}(?:-?\d)?$/.test(label);
}

function isOwnLabel(label: string): boolean {
  if (label.length < 4 || label.startsWith("_") || /-(?:intake|api)$/.test(label) || DASHED_ADDRESS.test(label))
    return false;
  if (/^\d{6,}$/.test(label)) return true;
  // So short a generated label can be read as abbreviations and digits.
  if (/^[a-z\d]{5,}$/.test(label) && /\d[a-z]/.test(label) && knownShare(label) === 0) return true;
  return !isKnownText(label) || (label.length >= 10 && label.includes("-"));
}
