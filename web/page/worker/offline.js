// The service worker. It keeps one version of the page's own files, and leaves the tables alone.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites on this host share the storage.
const root = service.registration.scope;
const cacheName = `${root} ${SITE.version}`;

async function keepPage() {
  const cache = await caches.open(cacheName);
  const keep = async (/** @type {string} */ name, integrity = "") =>
    (await cache.match(name)) ?? cache.add(new Request(name, { cache: "no-cache", integrity }));
  // Some hosts redirect index.html to its folder, and add to its text.
  const others = Object.entries(SITE.files).filter(([name]) => name !== "index.html");
  await Promise.all([keep("."), keep("site.js"), ...others.map((file) => keep(...file))]);
}

async function dropOlderPages() {
  const older = (await caches.keys()).filter((it) => it.startsWith(`${root} `) && it !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
}

service.addEventListener("install", (event) => event.waitUntil(keepPage()));
service.addEventListener("activate", (event) => event.waitUntil(dropOlderPages()));
service.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const name = address.startsWith(root) ? address.slice(root.length) || "index.html" : "";
  if (name === "site.js" || Object.hasOwn(SITE.files, name)) {
    const kept = caches.match(name === "index.html" ? "." : name, { cacheName });
    event.respondWith(kept.then((response) => response ?? fetch(event.request)));
  }
});
