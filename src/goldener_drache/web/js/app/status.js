/** How far the app is with its download, its start and an update, and what the player waits for. */

import { Store } from "../lib/store.js";

/**
 * @typedef {object} Status
 * @property {"checking" | "downloading" | Stoppage | "ready"} download
 * @property {number} stored bytes of the download
 * @property {number} total
 * @property {boolean} canStart the page, Python and the game are stored
 * @property {boolean} hasEngine so is all that hints and the higher levels need
 * @property {boolean} started Python is running
 * @property {Trouble | null} trouble what the app could not mend by itself
 * @property {boolean} asking this screen has asked the service something, or watches a table
 * @property {boolean} needsEngine the service is waiting for the engine's files
 * @property {"mending" | "for_good" | null} unloaded a part of the page that the last press needed
 * @property {"none" | "ready" | "blocked"} update "blocked" while another tab is in a game
 * @property {boolean} installed on the home screen, or as an app of the system
 * @property {boolean} atHome the device has the household, and no server plays its part
 * @property {boolean} isAlone the server has failed before that, so the device does what it can
 * @property {string | null} copy why the server keeps none; "" if it does, null with no server
 * @property {"older" | "newer" | "withdrawn" | null} mismatch why the server refuses this app
 *
 * @typedef {"cut_off" | "wrong_files" | "full" | "refused"} Stoppage why the download has stopped
 * @typedef {"slow" | "slow_database" | "no_database" | "no_memory" | "broken"} Trouble
 */

/** @type {Status} */
const FIRST = {
  download: "checking",
  stored: 0,
  total: 0,
  canStart: false,
  hasEngine: false,
  started: false,
  trouble: null,
  asking: false,
  needsEngine: false,
  unloaded: null,
  update: "none",
  installed: matchMedia("(display-mode: standalone)").matches,
  atHome: true,
  isAlone: false,
  copy: null,
  mismatch: null,
};

export const statusChanges = new EventTarget();
export const status = new Store(
  FIRST,
  () => statusChanges.dispatchEvent(new Event("change")),
  new AbortController().signal,
);

/** @param {Partial<Status>} news */
export function tell(news) {
  const isNew = Object.entries(news).some(([name, is]) => Reflect.get(status.state, name) !== is);
  if (isNew) status.update((state) => ({ ...state, ...news }));
}

/**
 * Resolves as soon as the status meets this condition.
 * @param {(status: Status) => boolean} holds
 */
export async function until(holds) {
  while (!holds(status.state)) {
    await new Promise((resolve) =>
      statusChanges.addEventListener("change", resolve, { once: true }),
    );
  }
}

/**
 * Whether the player is waiting for files that are not on the device.
 * @param {Status} status
 */
export function lacksFiles({ canStart, hasEngine, started, asking, needsEngine, unloaded }) {
  return (!canStart && (unloaded !== null || (asking && !started))) || (needsEngine && !hasEngine);
}
