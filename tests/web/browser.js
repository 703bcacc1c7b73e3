/** As little of a browser as the page's pure parts need. A test file imports this first. */

import { readdirSync, readFileSync } from "node:fs";

const web = new URL("../../src/goldener_drache/web/", import.meta.url);
const stored = new Map();
const globals = {
  navigator: { languages: ["en"], onLine: true },
  document: Object.assign(new EventTarget(), {
    documentElement: { dataset: {} },
    baseURI: "http://localhost/",
  }),
  localStorage: { getItem: (name) => stored.get(name), setItem: stored.set.bind(stored) },
  matchMedia: () => ({ matches: false }),
  addEventListener() {},
  dispatchEvent() {},
  fetch: async (url) => new Response(readFileSync(url)),
};
for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
}
// The page reports a missing message this way.
console.error = (text) => {
  throw new Error(text);
};

const { loadMessages } = await import(new URL("js/lib/i18n.js", web));
await loadMessages(...readdirSync(new URL("messages", web)).map((file) => file.split(".")[0]));
