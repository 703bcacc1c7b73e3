/**
 * Starts the app, and gets out of a version that cannot start.
 *
 * Every visit runs the stored version, and that version is what looks for updates. So one that is
 * broken, or has lost files, would stay for ever. This file imports nothing that could break it.
 */

const HOME = new URL("../../../", import.meta.url).href;

/** Forget the stored page, if the host has another version. Games and downloads stay. */
async function changeToLatest() {
  const { version } = await (await fetch(`${HOME}release.json`, { cache: "no-store" })).json();
  if (!version || version === document.documentElement.dataset.app) return;
  if (await (await caches.open(`drache ${HOME}`)).delete(HOME)) location.reload();
}

import("./start.js")
  .then(({ start }) => start())
  .catch((error) => {
    console.error(error);
    changeToLatest().catch(console.warn);
  });
