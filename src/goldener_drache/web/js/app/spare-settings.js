/**
 * A copy of the settings beside the games. The owner keys are among them, and a browser that
 * lost only its `localStorage` would otherwise hold games that are nobody's.
 */

import { remember, setting, spare } from "../lib/settings.js";
import { answer, transact } from "./database.js";

const PREFIX = "drache.";

/**
 * Bring back what `localStorage` has lost, and keep the copy fresh from then on.
 * @returns {Promise<boolean>} whether the owner keys had been lost
 */
export async function keepSpareSettings() {
  const present = storedNames();
  present.forEach(keepInMemory);
  addEventListener("storage", () => storedNames().forEach(keepInMemory));
  addEventListener("setting", (event) => {
    const name = /** @type {CustomEvent} */ (event).detail;
    keepInMemory(name);
    copy([name]).catch(console.warn);
  });
  const [names, values] = await transact("readonly", ["settings"], (store) =>
    Promise.all([answer(store.getAllKeys()), answer(store.getAll())]),
  );
  const lostKeys = names.includes("keys") && !present.includes("keys");
  names.forEach((/** @type {any} */ name, index) => {
    // If the database was slow, the page has made a new key by now. The lost one goes before it.
    if (name === "keys") remember(name, allKeys(values[index], lostKeys));
    else if (!present.includes(name)) remember(name, values[index]);
  });
  copy(present.filter((name) => !names.includes(name))).catch(console.warn);
  return lostKeys;
}

/** @param {any} name */
function keepInMemory(name) {
  Object.assign(spare, { [name]: setting(name) });
}

/** @param {any[]} names */
function copy(names) {
  return transact("readwrite", ["settings"], async (store) => {
    for (const name of names) {
      const keys = name === "keys" && allKeys(await answer(store.get(name)));
      store.put(keys || setting(name), name);
    }
  });
}

/**
 * Keys are only ever added.
 * @param {string[]} copied
 */
function allKeys(copied = [], copiedFirst = false) {
  return [...new Set([...(copiedFirst ? copied : []), ...setting("keys"), ...copied])];
}

function storedNames() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  return names.map((name) => name.slice(PREFIX.length));
}
