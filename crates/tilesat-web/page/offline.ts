// The service worker: it keeps a copy of the site, for when there is no network.
//
// The page itself comes from the network whenever that answers, so an update arrives with the next
// load. It names its other files with their version, so a kept copy of those is never out of date.

declare const self: ServiceWorkerGlobalScope;
declare const VERSION: string;
declare const VERSIONED_FILES: string[];

const PAGE = "index.html";
const NOTICES = "licences.txt";
/** A network that has not answered by then counts as none. */
const NETWORK_PATIENCE_MS = 4000;

const { scope } = self.registration;
/** Other sites, and other copies of this one, may share the origin. */
const CACHE_PREFIX = `tilesat ${scope} `;
const CACHE = CACHE_PREFIX + VERSION;

async function keepCopy(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(VERSIONED_FILES);

  for (const file of [PAGE, NOTICES]) {
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) {
      throw new Error(`${file} is missing`);
    }
    // A response that came by a redirect may not answer a navigation, but its content may.
    await cache.put(file, new Response(await response.blob(), { headers: response.headers }));
  }
  await self.skipWaiting();
}

async function takeOver(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function networkFirst(request: Request, file: string): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const kept = await caches.match(file, { cacheName: CACHE });
  if (!kept) {
    return fresh;
  }

  const late = new Promise<Response>((resolve) => setTimeout(resolve, NETWORK_PATIENCE_MS, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}

async function copyFirst(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepCopy()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) {
    return;
  }

  const [file] = request.url.slice(scope.length).split("#");
  const name = file.split("?")[0] || PAGE;
  if (VERSIONED_FILES.includes(file)) {
    event.respondWith(copyFirst(request));
  } else if (name === PAGE || name === NOTICES) {
    event.respondWith(networkFirst(request, name));
  }
});

export {};
