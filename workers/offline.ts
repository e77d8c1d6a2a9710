// The service worker. It keeps the app's own files for offline use, and never sees anything of a log.

// Filled in by the build.
declare const VERSION: string;
declare const ASSETS: string[];

// TypeScript's service worker types cannot be loaded beside the DOM's.
interface LastingEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: LastingEvent) => void): void;
};

/** How long a visit waits for the host before it takes the stored page. */
const PATIENCE_MS = 4000;

const { scope } = self.registration;
const prefix = `tfsift ${scope} `;
const cacheName = prefix + VERSION;

async function storeFiles(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll([new Request(scope, { cache: "reload" }), ...ASSETS]);
}

// A new version is activated only when no tab runs the old one, which may still have screens to load.
async function takeOver(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The host's page if it answers, so that each visit picks up the newest version. */
async function page(request: Request): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), tooLate]);
  if (response && response.status < 500) return response;
  return (await caches.match(scope, { cacheName })) ?? fresh;
}

/** Scripts and styles are named after their contents, so a copy that any version stored will do. */
async function asset(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(storeFiles()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  if (request.mode !== "navigate") event.respondWith(asset(request));
  else if (/^(index\.html)?([?#]|$)/.test(request.url.slice(scope.length))) event.respondWith(page(request));
});

export {};
