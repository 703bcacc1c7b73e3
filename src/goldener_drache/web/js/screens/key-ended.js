/** This browser has been taken off its household. It goes on alone, under a new key. */

import { adoptKey, newKey, storedKeys } from "../api/keys.js";
import { closeDialogs, Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { loadMessages, t } from "../lib/i18n.js";
import { offline } from "../lib/offline.js";
import { remember, setting } from "../lib/settings.js";
import { button } from "../lib/widgets.js";

/**
 * The app keeps what is on the device. The keys go last, so that a later visit can begin again.
 * @param {string[]} ended
 */
export async function dropKeys(ended) {
  const heir = ended.includes(storedKeys()[0]) ? newKey() : storedKeys()[0];
  if (offline.app) {
    const { device } = await import("../app/carrier.js");
    const { signal } = new AbortController(); // with many games it takes long
    for (const key of ended) await device.call("bring_players", { key }, heir, signal);
    await (await import("../app/positions.js")).dropPositions();
    // Else the server, which knows nothing of the heir yet, would answer for the device.
    const { keysAtHome } = await import("../app/sides.js");
    if (ended.some((key) => keysAtHome.has(key))) keysAtHome.add(heir);
  }
  if (!storedKeys().some((key) => ended.includes(key))) return; // another tab was faster
  adoptKey(heir);
  const lives = (/** @type {string} */ key) => !ended.includes(key);
  const tables = Object.entries(setting("tables")).filter(([, key]) => lives(key));
  remember("tables", Object.fromEntries(tables));
  const atHome = setting("at_home").map((key) => (lives(key) ? key : heir));
  remember("at_home", [...new Set(atHome)]);
  remember("keys", storedKeys().filter(lives));
  dispatchEvent(new Event("rekeyed"));
}

/** Resolves when it has been read. */
export async function tellTakenOff() {
  await loadMessages("common", "devices");
  closeDialogs();
  await new Dialog(
    () => t("taken_off.title"),
    (self) => [
      h("p", null, t(offline.app ? "taken_off.app" : "taken_off.page")),
      h("p.muted", null, t("taken_off.back")),
      button(t("pairing.done"), () => self.close(), { class: "primary", "data-focus": true }),
    ],
  ).closed;
}
