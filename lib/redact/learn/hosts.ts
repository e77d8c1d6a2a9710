import { parse } from "tldts";
import type { Sighting } from "../sighting";
import { isKnownWord, strangeWords } from "./known-words";
import { isCommonplace, REGION } from "./looks";
import { isDistinctive } from "./secret-values";
import { vendorLayout } from "./vendors";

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
  return !attribute && /^[a-z-]{5,}$/.test(domainWithoutSuffix) && strangeWords(domainWithoutSuffix).length > 0;
}

export interface HostParts {
  /** What is private in it. */
  sightings: Sighting[];
  /** The label that was registered, if the domain is the user's own. */
  owner?: string;
}

/** An own host goes whole. Of a vendor's host, only the labels that name the customer go. */
export function splitHost(sighting: Sighting, providers: ReadonlySet<string>): HostParts {
  const host = sighting.value;
  const { domain, domainWithoutSuffix: label, subdomain } = parse(host);
  if (!domain || !label) return { sightings: [] };
  const hosted = parse(host, { allowPrivateDomains: true }).isPrivate === true;
  const layout = vendorLayout(domain, label) ?? (hosted || isProviders(label, providers) ? "tenants" : undefined);
  if (!layout) {
    const registered = { ...sighting, value: host.slice(-domain.length), reason: "an own domain", spans: undefined };
    return { sightings: subdomain ? [sighting, registered] : [sighting], owner: label };
  }
  const labels =
    layout === "shared"
      ? []
      : host
          .slice(0, subdomain?.length)
          .split(".")
          .filter((it) => !REGION.test(it.replace(/(?<=[a-z]{6})-\d$/, "")) && !REGION.test(it));
  const tenants = (layout === "services" ? labels.slice(0, -1) : labels).filter(isTenantLabel);
  const kind = /\.s3[.-]|\.storage\.googleapis/.test(host) ? "bucket" : "account";
  const reason = "the customer's part of a vendor's host";
  return { sightings: tenants.map((value) => ({ ...sighting, kind, value, reason, spans: undefined })) };
}

/** A provider is mostly named after its vendor, whose domain may add a syllable such as "hq". */
function isProviders(label: string, providers: ReadonlySet<string>): boolean {
  const name = label.replaceAll("-", "");
  const stem = name.replace(/(?:hq|apis?|app|cloud)$/, "");
  return (
    providers.has(name) || providers.has(stem) || (stem.length >= 5 && [...providers].some((it) => it.startsWith(stem)))
  );
}

function isTenantLabel(label: string): boolean {
  return (
    label.length >= 4 &&
    !label.startsWith("_") &&
    (isDistinctive(label) || !isCommonplace(label)) &&
    !label.endsWith("-intake") &&
    !isKnownWord(label)
  );
}
