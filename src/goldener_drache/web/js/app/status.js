/** How far the app is with its download, its start and an update. */

import { Store } from "../lib/store.js";

/**
 * @typedef {object} Status
 * @property {"checking" | "downloading" | "cut_off" | "full" | "refused" | "ready"} download
 * @property {number} stored bytes of the download
 * @property {number} total
 * @property {boolean} canStart Python and the game are stored, if not yet the engine
 * @property {"none" | "ready" | "blocked"} update "blocked" while another tab is in a game
 * @property {"python" | "download" | null} waitingFor what the player's last wish is held up by
 * @property {boolean} installed on the home screen, or as an app of the system
 */

/** @type {Status} */
const FIRST = {
  download: "checking",
  stored: 0,
  total: 0,
  canStart: false,
  update: "none",
  waitingFor: null,
  installed: matchMedia("(display-mode: standalone)").matches,
};

export const statusChanges = new EventTarget();
export const status = new Store(
  FIRST,
  () => statusChanges.dispatchEvent(new Event("change")),
  new AbortController().signal,
);

/** @param {Partial<Status>} news */
export function tell(news) {
  status.update((state) => ({ ...state, ...news }));
}
