/**
 * A copy of the settings beside the games. The owner keys are among them, and a browser that
 * lost only its `localStorage` would otherwise hold games that are nobody's.
 */

import { remember, setting } from "../lib/settings.js";
import { answer, transact } from "./database.js";

const PREFIX = "drache.";

/** Bring back what `localStorage` has lost, and keep the copy fresh from then on. */
export async function keepSpareSettings() {
  addEventListener("setting", (event) => {
    copy([/** @type {CustomEvent} */ (event).detail]).catch(console.warn);
  });
  const [names, values] = await transact("readonly", ["settings"], (store) =>
    Promise.all([answer(store.getAllKeys()), answer(store.getAll())]),
  );
  const present = storedNames();
  names.forEach((/** @type {any} */ name, index) => {
    if (name === "keys") remember(name, allKeys(values[index]));
    else if (!present.includes(name)) remember(name, values[index]);
  });
  await copy(present.filter((name) => !names.includes(name)));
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

/** @param {string[]} spare keys are only ever added */
function allKeys(spare = []) {
  return [...new Set([...setting("keys"), ...spare])];
}

function storedNames() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  return names.map((name) => name.slice(PREFIX.length));
}
