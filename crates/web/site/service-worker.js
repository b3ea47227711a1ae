/**
 * Keeps the whole site, so that it works offline. `assemble.js` writes VERSION and FILES above this text.
 *
 * Every file but the page itself lies in a folder that is named after the version, so files of two versions
 * never meet. The page comes from the network if it can, which is how a new version arrives.
 */

const PREFIX = `unriddle ${self.registration.scope} `;
/** A network that is slower than this is as good as none. */
const PATIENCE_MS = 3000;

// A version is taken whole or not at all: a host may be caught in the middle of an upload.
self.addEventListener("install", (event) => {
  const keep = async () => {
    const requests = FILES.map(
      (file) => new Request(file, { cache: file === "./" ? "no-cache" : "default" }),
    );
    const responses = await Promise.all(requests.map((request) => fetch(request)));
    const page = await responses[FILES.indexOf("./")].clone().text();
    if (!responses.every((response) => response.ok) || !page.includes(VERSION)) {
      throw new Error("the host does not have this version whole");
    }
    const cache = await caches.open(PREFIX + VERSION);
    await Promise.all(requests.map((request, index) => cache.put(request, responses[index])));
    await self.skipWaiting();
  };
  event.waitUntil(keep());
});

// A tab may still show the version before this one, so that stays until the next.
self.addEventListener("activate", (event) => {
  const clear = async () => {
    const older = (await caches.keys()).filter(
      (name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION,
    );
    await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
    await self.clients.claim();
  };
  event.waitUntil(clear());
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(self.registration.scope.length).replace(/[?#].*/, "");
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) {
    event.respondWith(page());
  } else if (request.method === "GET" && /^v-[0-9a-f]+\//.test(path)) {
    event.respondWith(
      caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)),
    );
  }
});

async function page() {
  const fresh = fetch("./", { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  if (response instanceof Response && response.ok && !response.redirected) {
    return response;
  }
  return (await caches.match("./", { cacheName: PREFIX + VERSION, ignoreVary: true })) ?? fresh;
}
