// Keeps every file of the app, so that it starts with no network. Games and moves are the package's to keep.

/* global PRECACHE */
importScripts("precache.js");

const PREFIX = "tunnel-gems-";
const CACHE = PREFIX + PRECACHE.version;

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(PRECACHE.paths)).then(() => self.skipWaiting()));
});

// Open pages reload when a new version takes over, which loses no move.
addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== CACHE;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || new URL(request.url).origin !== location.origin) return;
  event.respondWith(caches.match(request, { cacheName: CACHE, ignoreSearch: true }).then((kept) => kept ?? fetch(request)));
});
