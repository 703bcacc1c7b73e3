/** Keeps the device's households in step with the server. `service/in_step.py` says what is sent. */

/** @import { Stepped } from "../api/types.js" */

import { http } from "../api/http.js";
import { ownerKeys } from "../api/keys.js";
import { Refused } from "../api/refusal.js";
import { remember, setting } from "../lib/settings.js";
import { askQuietly } from "./carrier.js";
import { dropPosition, fetchPosition } from "./positions.js";
import { HOME } from "./release.js";
import { tell, until } from "./status.js";

const EVERY_MS = 30000;
/** After a change, further ones may follow. */
const SOON_MS = 1500;
const ANSWER_WITHIN_MS = 20000;
const TURN_MS = 30000;
/** The slowest line that a long parcel is given time for. */
const BYTES_PER_MS = 10;

let wake = () => {};
let timer = 0;

/** @param {(key: string) => Promise<void>} round has caught up with the server, or failed */
export async function keepInStep(round) {
  for (const type of ["online", "hashchange", "rekeyed"]) addEventListener(type, () => wake());
  document.addEventListener("visibilitychange", () => wake());
  await until(({ started }) => started);
  for (;;) {
    const woken = new Promise((resolve) => (wake = () => resolve(null)));
    for (const key of ownerKeys()) await round(key).catch(unlessRefused);
    const pause = document.hidden ? [] : [new Promise((end) => setTimeout(end, EVERY_MS))];
    await Promise.race([woken, ...pause]);
  }
}

export function stepSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => wake(), SOON_MS);
}

/**
 * Take steps until neither side has anything new.
 * @param {string} key
 */
export async function catchUp(key) {
  let [last, hasNews] = [/** @type {Stepped | null} */ (null), false];
  try {
    while (!last || last.has_more) {
      last = await step(key);
      hasNews ||= last.has_news;
    }
    return last;
  } finally {
    if (hasNews) dispatchEvent(new Event("household"));
  }
}

/**
 * One at a time, in all tabs. A tab that sleeps in the middle of one loses its turn.
 * @param {string} key
 * @returns {Promise<Stepped>}
 */
export function step(key) {
  const [lock, signal] = [`drache step ${HOME} ${key.slice(0, 8)}`, AbortSignal.timeout(TURN_MS)];
  let hasBegun = false;
  const work = () => {
    hasBegun = true;
    return exchange(key);
  };
  return navigator.locks
    .request(lock, { signal }, work)
    .catch((error) =>
      hasBegun ? Promise.reject(error) : navigator.locks.request(lock, { steal: true }, work),
    );
}

/** @param {string} key */
async function exchange(key) {
  const { text: file } = await askQuietly("begin_step", {}, key);
  const patience = AbortSignal.timeout(ANSWER_WITHIN_MS + file.size / BYTES_PER_MS);
  const { text: answer } = await http.call("take_step", { file }, key, patience);
  /** @type {Stepped} */
  const stepped = await askQuietly("finish_step", { file: answer }, key);
  if (key === ownerKeys()[0] && setting("copy") !== stepped.refuses) noteCopy(stepped.refuses);
  for (const [table, isAway] of Object.entries(stepped.away)) {
    (isAway ? fetchPosition(table, key) : dropPosition(table)).catch(unlessRefused);
  }
  // A server that was restored from a backup has forgotten this.
  for (const device of stepped.is_first ? setting("taken_off") : []) {
    await http.call("take_device_off", { device }, key).catch(unlessRefused);
  }
  return stepped;
}

/** The device first gets all that only the server has. */
export async function deleteCopy() {
  const [key] = ownerKeys();
  const { partner } = await catchUp(key);
  const { signal } = new AbortController(); // with many games it takes long
  await http.call("delete_copy", { partner }, key, signal);
  noteCopy("no_copy");
}

export async function keepCopy() {
  await http.call("keep_copy", {}, ownerKeys()[0]);
  noteCopy("");
  wake();
}

/** @param {string} copy */
function noteCopy(copy) {
  remember("copy", copy);
  tell({ copy });
}

/** @param {unknown} error */
function unlessRefused(error) {
  if (!(error instanceof Refused)) console.warn(error);
}
