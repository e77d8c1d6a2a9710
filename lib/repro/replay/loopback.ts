// Go sends a request for a loopback address past any proxy. So wherever a bundle names one, the proxy's own address
// takes its place: a reporter's local mock is answered for, and no service on the maintainer's machine is reached.

const HOST = String.raw`(?:127(?:\.\d{1,3}){3}|(?:[\w-]+\.)*localhost\.?|\[[0:]*:0*1\]|\[[0:]*:ffff:(?:127\.[\d.]+|7f[\da-f]{2}:[\da-f]+)\])`;
const IN_URL = new RegExp(String.raw`(?<=(?:https?:|^)\\?/\\?/(?:[^/\s@"]{0,200}@)?)${HOST}(?::\d*)?(?![\w.-])`, "gi");
const LEADING = new RegExp(String.raw`^\s*(?:${HOST}|[0:]*:0*1)(:\d+)?(?=$|[/\s])`, "i");
/** A name that the proxy gets to see, for a setting that gives its port apart. */
const STAND_IN = "loopback.invalid";

/** `proxy` is a host with its port. */
export function redirectUrls(text: string, proxy: string): string {
  return text.replace(IN_URL, proxy);
}

/** A provider's setting may also be a bare host. */
export function redirectSetting(text: string, proxy: string): string {
  return redirectUrls(text, proxy).replace(LEADING, (_, port) => (port ? proxy : STAND_IN));
}

/** Equal for hosts that are the same to a replay. */
export function hostKey(host: string): string {
  const name = host.toLowerCase().replace(/:(?:443|80)$/, "");
  return LEADING.test(name) || name.startsWith(STAND_IN) ? "localhost" : name;
}
