// The service worker, which keeps the site for use offline.
//
// A new version's worker takes over only when every tab of the old one has closed, so it is then
// safe to drop the old version's files.

declare const self: ServiceWorkerGlobalScope;
declare const FILES: { light: string[]; heavy: string[] };

const SECONDS_TO_WAIT = 4;

const home = self.registration.scope;
const absolute = (url: string) => new URL(url, home).href;
const kept = () => caches.open(`matrixc ${home}`);

async function install(): Promise<void> {
  const cache = await kept();
  const had = new Set((await cache.keys()).map(({ url }) => url));
  await cache.addAll(FILES.light.map(absolute).filter((url) => !had.has(url)));
  await cache.add(new Request(home, { cache: "reload" }));
}

async function activate(): Promise<void> {
  const wanted = new Set([home, ...[...FILES.light, ...FILES.heavy].map(absolute)]);
  const cache = await kept();
  for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
  await self.clients.claim();
}

/** The page itself is the one file that changes under its name. */
async function page(): Promise<Response> {
  const signal = AbortSignal.timeout(1000 * SECONDS_TO_WAIT);
  const fresh = await fetch(home, { cache: "no-cache", signal }).catch(() => Response.error());
  return fresh.ok ? fresh : ((await (await kept()).match(home)) ?? fresh);
}

async function asset(event: FetchEvent): Promise<Response> {
  const cache = await kept();
  const had = await cache.match(event.request.url);
  if (had) return had;
  const fresh = await fetch(event.request);
  if (fresh.status === 200) event.waitUntil(cache.put(event.request.url, fresh.clone()));
  return fresh;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (url === home || url === `${home}index.html`) event.respondWith(page());
  else if (url.startsWith(`${home}assets/`)) event.respondWith(asset(event));
});

export {};
