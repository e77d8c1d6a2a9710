import ipaddr from "ipaddr.js";
import type { Find } from "./find";
import { isHostName } from "./hosts";
import type { Shape, ShapeContext } from "./shape";

/** Any address, loopback, netmasks, multicast, and those that are the same in every cloud or for every resolver. */
const COMMON_IPV4 =
  /^(?:(?:0|127|22[4-9]|23\d|255)\.|169\.254\.(?:169\.25[34]|170\.2)$|(?:8\.8\.8\.8|8\.8\.4\.4|1\.1\.1\.1|1\.0\.0\.1|9\.9\.9\.9|168\.63\.129\.16|128\.0\.0\.0)$)/;
const PRIVATE_IPV4 =
  /^(?:10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|169\.254\.|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.)/;
const PRIVATE_IPV6 = /^f[cde]/i;

function ipv4(find: Find, { text, standing }: ShapeContext): Find[] {
  const [address, prefix] = find.value.split("/");
  const octets = address.split(".").map(Number);
  if (octets.some((octet) => octet > 255) || COMMON_IPV4.test(address)) return [];
  if (PRIVATE_IPV4.test(octets.join("."))) return [{ ...find, kind: "private-address" }];
  const product = /[A-Z][a-z]+\/$/.test(text.slice(Math.max(0, find.from - 12), find.from)) && !text.startsWith("/");
  const small = octets.every((octet) => octet < 30) && /^[a-z\0]+\/$/i.test(text.slice(0, find.from));
  const version =
    small || standing === "harmless" || (octets[3] === 0 && octets[0] < 30) || (product && octets[3] === 0);
  return version && prefix === undefined ? [] : [find];
}

function ipv6(find: Find): Find[] {
  const [address] = find.value.split("/");
  if (!/^[23f][0-9a-f]{3}:/i.test(address) || /^(?:ff|fe80::1?$)/i.test(address) || !ipaddr.IPv6.isValid(address))
    return [];
  return [PRIVATE_IPV6.test(address) ? { ...find, kind: "private-address" } : find];
}

function host(find: Find, { text, standing }: ShapeContext): Find[] {
  const before = text.slice(Math.max(0, find.from - 3), find.from);
  const certain =
    before === "://" ||
    (standing === "host" && find.from <= 2) ||
    /^:\d{2,5}(?!\d)/.test(text.slice(find.to, find.to + 7));
  // Go names its packages after hosts.
  if (
    before !== "://" &&
    /^\/[\w./-]{0,200}(?:@v\d|\.go\b|\.\(\*|\.[A-Za-z]\w*\()/.test(text.slice(find.to, find.to + 300))
  )
    return [];
  return isHostName(find.value, certain) ? [find] : [];
}

export const EMAIL: Shape = {
  detector: "email",
  kind: "email",
  reason: "an email address",
  hint: /@/,
  pattern:
    /(?<![\p{L}\d_.+-])[\p{L}\d_][\p{L}\d_.+-]{0,63}(?:#EXT#)?@(?:[\p{L}\d-]{1,63}\.){1,8}[a-z]{2,24}(?![\w-])/giu,
  refine: (find) =>
    /^git@|@odata\./.test(find.value) || !isHostName(find.value.slice(find.value.indexOf("@") + 1), true) ? [] : [find],
};

export const NETWORK_SHAPES: Shape[] = [
  {
    detector: "address",
    kind: "public-address",
    reason: "an IPv4 address",
    hint: /\d\.\d+\.\d+\.\d/,
    pattern: /(?<![A-Za-z\d]|\d\.)\d{1,3}(?:\.\d{1,3}){3}(?:\/(?:3[0-2]|[12]?\d)(?![\w.]))?(?![A-Za-z\d]|\.\d)/g,
    refine: ipv4,
  },
  {
    detector: "address",
    kind: "public-address",
    reason: "an IPv6 address",
    hint: /[0-9a-f]{4}:[0-9a-f]{0,4}:/i,
    pattern: /(?<![A-Za-z\d])[0-9a-f]{4}(?::[0-9a-f]{0,4}){2,7}(?<![0-9a-f]:)(?:\/\d{1,3})?(?![\w])/gi,
    refine: ipv6,
  },
  {
    detector: "host",
    kind: "domain",
    reason: "a host name",
    hint: /\.[a-z]{2}/i,
    // An underscore may join a host to the other parts of an id, as in `Z123_www.example.com_A`.
    pattern:
      /(?:(?<![\w-]|[\w-]\.)(?:(?<!\0)_)?|(?<=[A-Z\d]{2}_))[A-Za-z\d][A-Za-z\d-]{0,62}\.(?:_?[A-Za-z\d][A-Za-z\d-]{0,62}\.){0,11}[A-Za-z]{2,24}(?![A-Za-z\d(-]|_(?![A-Z]+\b)|\.[A-Za-z\d\0])/g,
    refine: host,
  },
];
