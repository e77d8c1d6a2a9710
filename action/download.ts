import { Problem } from "../lib/base/errors";
import { distinct } from "../lib/base/lists";
import { type Bytes, chunksOf } from "../lib/base/streams";

const LINK = /https:\/\/[^\s<>"'`()[\]]*[^\s<>"'`()[\].,;:!?*]/g;
const ATTACHMENT = /^https:\/\/github\.com\/(?:user-attachments|[\w.-]+\/[\w.-]+)\/files\/\d+\/[^/]+$/;
const GIST_PAGE = /^https:\/\/gist\.github\.com\/(?:[\w-]+\/)?([\da-f]{20,32})(?:\/([\da-f]{40}))?\/?$/;
const GIST_FILE = /^https:\/\/gist\.github(?:usercontent)?\.com\/([\w-]+\/[\da-f]{20,32}\/raw(?:\/.*)?)$/;
/** Where GitHub sends a request for an attachment or a gist. */
const STORAGE = /^https:\/\/(?:(?:objects|gist)\.githubusercontent\.com|codeload\.github\.com\/gist)\//;
const MOST_REDIRECTS = 4;
const TIMEOUT_MS = 120_000;

/** The addresses from which to download the attachments and gists that the text links to. */
export function downloadsIn(text: string): string[] {
  return distinct((text.match(LINK) ?? []).map(downloadOf));
}

/** Puts a name in place of each link to one of these downloads. */
export function withLinksNamed(text: string, names: ReadonlyMap<string, string>): string {
  return text.replace(LINK, (link) => names.get(downloadOf(link) ?? "") ?? link);
}

function downloadOf(link: string): string | undefined {
  // Parsed first, so that what is tested is what would be asked for.
  const url = URL.canParse(link) ? new URL(link) : undefined;
  const address = url ? url.origin + url.pathname : "";
  if (ATTACHMENT.test(address)) return address;
  const [, file] = GIST_FILE.exec(address) ?? [];
  if (file) return `https://gist.githubusercontent.com/${file}`;
  // As a zip, which has all of its files whole.
  const [, gist, revision = "HEAD"] = GIST_PAGE.exec(address) ?? [];
  return gist && `https://codeload.github.com/gist/${gist}/zip/${revision}`;
}

/** Sends no token, and follows a redirect only to GitHub's own storage. Throws a `Problem` that starts with `name`. */
export async function* download(name: string, address: string, get: typeof fetch): Bytes {
  const failure = (cause: string): Problem => new Problem("unreadable", `${name} could not be downloaded: ${cause}.`);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    for (let url = address, redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const response = await get(url, { redirect: "manual", signal });
      if (response.ok) return response.body ? yield* chunksOf(response.body) : undefined;
      await response.body?.cancel();
      const location = response.headers.get("location");
      if (!location) throw failure(`GitHub answered ${response.status}`);
      url = new URL(location, url).href;
      if (!STORAGE.test(url) && !ATTACHMENT.test(url)) break;
    }
  } catch (error) {
    throw error instanceof Problem ? error : failure("the connection failed");
  }
  throw failure("it leads away from GitHub's attachments");
}
