/**
 * Answers from what `release.js` has stored, and otherwise from the network. Shows notifications.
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
  const { method, url } = event.request;
  if (method === "GET" && !url.startsWith(`${HOME}api/`)) event.respondWith(answer(event.request));
});
worker.addEventListener("push", (/** @type {any} */ event) => {
  event.waitUntil(show(event.data.json()));
});
worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openGame(event.notification.data));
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

/**
 * Safari 18.4 and later show such a message by themselves. Every push must show a notification,
 * even while the game is open, or the browser ends the subscription.
 * @param {any} message in the form of Declarative Web Push
 */
function show({ notification: { title, body, lang, tag, navigate }, app_badge }) {
  const icon = `${HOME}icons/icon-192.png`;
  const options = { body, lang, tag, icon, renotify: true, data: navigate };
  return Promise.allSettled([
    worker.registration.showNotification(title, options),
    worker.navigator.setAppBadge?.(app_badge),
  ]);
}

/**
 * In a window that shows this game, or else in the one that was last used, or else in a new one.
 * @param {string} address
 */
async function openGame(address) {
  /** @type {any[]} */
  const windows = await worker.clients.matchAll({ type: "window" });
  const found = windows.find(({ url }) => url === address) ?? windows[0];
  if (!found) return worker.clients.openWindow(address);
  return Promise.all([found.focus(), found.url === address || found.navigate(address)]);
}
