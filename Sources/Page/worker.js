// Keeps the page's files, so that it opens with no signal. It keeps no data. The server puts `edition` and `files` in
// front of this, so each upgrade makes a new worker, which fetches all files before it takes over.
/* global edition, files */

addEventListener("install", (event) => {
  event.waitUntil(
    caches
      .open(edition)
      .then((cache) => cache.addAll(files))
      .then(() => self.skipWaiting()),
  );
});

async function takeOver() {
  const stale = (await caches.keys()).filter((name) => name !== edition);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (!files.some((name) => new URL(name, location.href).href === address)) return;
  event.respondWith(caches.match(address, { cacheName: edition }).then((kept) => kept || fetch(event.request)));
});
