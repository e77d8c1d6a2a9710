import ipaddr from "ipaddr.js";
import { slice } from "../../../source/passage";
import { isHostName } from "../values/hosts";
import { noteParts } from "../values/identifiers";
import { type Hit, type Shape, textBefore } from "./shape";

/** Any address, loopback, netmasks, multicast, and those that are the same in every cloud or for every resolver. */
const COMMON_IPV4 =
  /^(?:(?:0|127|22[4-9]|23\d|255)\.|169\.254\.(?:169\.25[34]|170\.2)$|(?:8\.8\.8\.8|8\.8\.4\.4|1\.1\.1\.1|1\.0\.0\.1|9\.9\.9\.9|168\.63\.129\.16|128\.0\.0\.0)$)/;
const PRIVATE_IPV4 =
  /^(?:10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|169\.254\.|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.)/;
const PRIVATE_IPV6 = /^f[cde]/i;

/** A network is claimed with the length of its prefix, so that its stand-in can hold those of its addresses. */
function claimIpv4({ findings, shape, value }: Hit, network: string): boolean {
  const octets = network.split("/")[0].split(".").map(Number);
  if (octets.some((octet) => octet > 255)) return false;
  if (COMMON_IPV4.test(octets.join(".")) || octets[0] >= 240) return true;
  const cause = PRIVATE_IPV4.test(octets.join(".")) ? { ...shape, kind: "private-address" as const } : shape;
  findings.claim(cause, value, "words", network);
  return true;
}

function ipv4(hit: Hit): boolean {
  const { text, from, role, value } = hit;
  const octets = value.text.split(".").map(Number);
  const isProduct = /[A-Z][a-z]+\/$/.test(textBefore(hit)) && !text.startsWith("/");
  const isSmall = octets.every((octet) => octet < 30) && /^[a-z\0]+\/$/i.test(text.slice(0, from));
  const isVersion = isSmall || role === "trace" || (octets[3] === 0 && (octets[0] < 30 || isProduct));
  return (isVersion && !value.text.includes("/") && !PRIVATE_IPV4.test(value.text)) || claimIpv4(hit, value.text);
}

/** It is left in the text, where it may be one label of a host. */
function dashedIpv4(hit: Hit): boolean {
  claimIpv4(hit, hit.value.text.replaceAll("-", "."));
  return false;
}

function ipv6({ findings, shape, value }: Hit): boolean {
  const [address] = value.text.split("/");
  if (!/^[23f][0-9a-f]{3}:/i.test(address) || !ipaddr.IPv6.isValid(address)) return false;
  if (/^(?:ff|fe80::1?$)/i.test(address)) return true;
  findings.claim(PRIVATE_IPV6.test(address) ? { ...shape, kind: "private-address" } : shape, value, "words");
  return true;
}

function host(hit: Hit): boolean {
  const { findings, shape, value, text, from, to, role } = hit;
  const inUrl = textBefore(hit, 3) === "://";
  const isCertain = inUrl || (role === "host" && from <= 2) || /^:\d{2,5}(?!\d)/.test(text.slice(to, to + 7));
  // Go names its packages after hosts.
  const isPackage = !inUrl && /^\/[\w./-]{0,200}(?:@v\d|\.go\b|\.\(\*|\.[A-Za-z]\w*\()/.test(text.slice(to, to + 300));
  if (isPackage || !isHostName(value.text, isCertain)) return false;
  findings.claim(shape, value, "words");
  return true;
}

function email({ findings, shape, value }: Hit): boolean {
  const at = value.text.indexOf("@");
  if (/^git@|@odata\./.test(value.text) || !isHostName(value.text.slice(at + 1), true)) return false;
  findings.claim(shape, value, "words");
  findings.claim({ kind: "domain", reason: "the domain of an email address" }, slice(value, at + 1), "words");
  noteParts(findings, value, value.text.slice(0, at));
  return true;
}

export const EMAIL: Shape = {
  kind: "email",
  reason: "an email address",
  hint: /@/,
  pattern:
    /(?<![\p{L}\d_.+-])[\p{L}\d_][\p{L}\d_.+-]{0,63}(?:#EXT#)?@(?:[\p{L}\d-]{1,63}\.){1,8}[a-z]{2,24}(?![\w-])/giu,
  take: email,
};

export const NETWORK_SHAPES: readonly Shape[] = [
  {
    kind: "public-address",
    reason: "an IPv4 address",
    hint: /\d\.\d+\.\d+\.\d/,
    pattern: /(?<![A-Za-z\d]|\d\.)\d{1,3}(?:\.\d{1,3}){3}(?:\/(?:3[0-2]|[12]?\d)(?![\w.]))?(?![A-Za-z\d]|\.\d)/g,
    take: ipv4,
  },
  {
    kind: "public-address",
    reason: "an IPv6 address",
    hint: /[0-9a-f]{4}:[0-9a-f]{0,4}:/i,
    pattern: /(?<![A-Za-z\d])[0-9a-f]{4}(?::[0-9a-f]{0,4}){2,7}(?<![0-9a-f]:)(?:\/\d{1,3})?(?![\w])/gi,
    take: ipv6,
  },
  {
    kind: "public-address",
    reason: "an IP address in a host's name",
    hint: /\d-\d+-\d+-\d/,
    pattern: /\b(?:ip|ec2)-(\d{1,3}(?:-\d{1,3}){3})(?![\d-])|(?<![\w-])(\d{1,3}(?:-\d{1,3}){3})(?=\.[a-z]{2,20}\.)/dg,
    take: dashedIpv4,
  },
  {
    kind: "domain",
    reason: "a host name",
    hint: /\.[a-z]{2}/i,
    // An underscore may join a host to the other parts of an id, as in `Z123_www.example.com_A`.
    pattern:
      /(?:(?<![\w-]|[\w-]\.)(?:(?<!\0)_)?|(?<=[A-Z\d]{2}_))[A-Za-z\d][A-Za-z\d-]{0,62}\.(?:_?[A-Za-z\d][A-Za-z\d-]{0,62}\.){0,11}[A-Za-z]{2,24}(?![A-Za-z\d(-]|_(?![A-Z]+\b)|\.[A-Za-z\d\0])/g,
    take: host,
  },
];
