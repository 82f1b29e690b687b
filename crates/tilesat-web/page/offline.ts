// The service worker: it keeps a copy of the site, so that a reload works with no network.

declare const self: ServiceWorkerGlobalScope;
declare const VERSION: string;
declare const FILES: string[];

/** Other sites, and other copies of this one, may share the origin. */
const OWN = `tilesat ${self.registration.scope} `;

async function dropOlderCopies(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(OWN) && name !== OWN + VERSION);
  await Promise.all(older.map((name) => caches.delete(name)));
}

self.addEventListener("install", (event) => {
  const fresh = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(OWN + VERSION).then((cache) => cache.addAll(fresh)));
});

self.addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));

self.addEventListener("fetch", (event) => {
  const kept = caches.match(event.request, { cacheName: OWN + VERSION, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});

export {};
