/**
 * Answers from what `release.js` has stored, and otherwise from the network.
 *
 * It knows no versions. Every file's address holds a hash, except the page's own, so the stored
 * page alone decides which version runs. The build copies this file to the top of the app.
 */

const worker = /** @type {any} */ (globalThis);
const HOME = worker.registration.scope;
/** An installed app relies on these addresses. Each version stores its own copy in its folder. */
const UNHASHED = /^(manifest\.webmanifest$|icons\/)/;

worker.addEventListener("install", () => worker.skipWaiting());
// A page asks for this at a first visit, and after a forced reload.
worker.addEventListener("message", (/** @type {any} */ event) => {
  event.waitUntil(worker.clients.claim());
});
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

/** @param {Request} request */
async function answer(request) {
  const [address] = request.url.split(/[?#]/);
  // Looking for an update with no network is no error.
  if (address === `${HOME}release.json`) {
    return fetch(request).catch(() => new Response(null, { status: 204 }));
  }
  // A store that cannot be read must not hide the host, whose page can say what is wrong.
  const stored = await storedAt(address).catch(() => null);
  return stored ?? fetch(request);
}

/** @param {string} address */
async function storedAt(address) {
  const find = (/** @type {string} */ url) => caches.match(url, { cacheName: `drache ${HOME}` });
  const path = address.slice(HOME.length);
  if (!UNHASHED.test(path)) return find(path === "index.html" ? HOME : address);
  const version = (await find(HOME))?.headers.get("App-Version");
  return find(`${HOME}static-${version}/${path}`);
}
