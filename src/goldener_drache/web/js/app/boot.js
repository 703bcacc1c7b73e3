/**
 * Starts the app, and gets out of a version that cannot start.
 *
 * Every visit runs the stored version, and that version is what looks for updates. So one that is
 * broken, or has lost files, would stay for ever. This file imports nothing that could break it.
 */

const HOME = new URL("../../../", import.meta.url).href;
const PAGE_FILES = new URL("../../", import.meta.url).href;

/** If the host answers, forget the stored page and take the host's. Games and Python's files stay. */
async function takeHostsPage() {
  const { version } = await (await fetch(`${HOME}release.json`, { cache: "no-store" })).json();
  if (!version) return;
  const cache = await caches.open(`drache ${HOME}`);
  const stored = (await cache.keys()).filter(({ url }) => url.startsWith(PAGE_FILES));
  // This file stays: if the tab is closed now, the stored page has nothing else to get out with.
  await Promise.all(stored.map((file) => file.url === import.meta.url || cache.delete(file)));
  const [visit] = /** @type {any[]} */ (performance.getEntriesByType("navigation"));
  const mayHelp = version !== document.documentElement.dataset.app || visit?.type !== "reload";
  if ((await cache.delete(HOME)) && mayHelp) location.reload();
}

import("./start.js")
  .then(({ start }) => start())
  .catch((error) => {
    console.error(error);
    const again = document.querySelector(".unloaded button");
    Object.assign(again ?? {}, { hidden: false, onclick: () => location.reload() });
    takeHostsPage().catch(console.warn);
  });
