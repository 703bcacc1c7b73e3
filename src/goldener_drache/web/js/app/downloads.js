/** Gets the whole app onto the device, however often the network fails, and then looks for updates. */

/** @import { AppFile, Release } from "./release.js" */

import {
  download,
  HOME,
  install,
  installedVersion,
  latestRelease,
  missing,
  runningRelease,
} from "./release.js";
import { status, tell } from "./status.js";
import { offerUpdate, tidyUp } from "./updates.js";

const RETRY_MS = [1000, 3000, 10000, 30000];
const UPDATE_MS = 3600000;
/** @type {Record<string, "full" | "refused">} by an error's name; any other is the network's */
const TROUBLES = {
  QuotaExceededError: "full",
  SecurityError: "refused",
  NotSupportedError: "refused",
};

/** @type {Record<string, (release: Release) => void>} */
const announce = {};
/** @type {Promise<Release>} kept once a game can start */
export const gameStored = new Promise((resolve) => Object.assign(announce, { game: resolve }));
/** @type {Promise<Release>} kept once the engine is there as well */
export const allStored = new Promise((resolve) => Object.assign(announce, { all: resolve }));

export async function keepDownloading() {
  /** @type {Release | undefined} */
  let running;
  for (let failures = 0; ; ) {
    const woken = nextChance();
    let whole = true;
    try {
      running ??= await runningRelease();
      await complete(running);
    } catch (error) {
      whole = false;
      tell({ download: TROUBLES[/** @type {Error} */ (error).name] ?? "cut_off" });
    }
    // Also after a failure: the host may have replaced the files that are still missing.
    await fetchUpdate(running).catch(() => {
      whole = false;
    });
    failures = whole ? 0 : failures + 1;
    const wait = whole ? UPDATE_MS : RETRY_MS[Math.min(failures, RETRY_MS.length) - 1];
    await Promise.race([woken, new Promise((resolve) => setTimeout(resolve, wait))]);
  }
}

/** @param {Release} release */
async function complete(release) {
  const { serviceWorker } = navigator;
  if (!serviceWorker.controller) await serviceWorker.register(`${HOME}service-worker.js`);
  const absent = await missing(release.files);
  const total = bytesOf(release.files);
  tell({ total, stored: total - bytesOf(absent) });
  const arrived = (/** @type {number} */ bytes) =>
    tell({ download: "downloading", stored: status.state.stored + bytes });
  const [early, late] = [false, true].map((is) => absent.filter((file) => file.late === is));
  await download(release, early, arrived);
  if (!(await installedVersion())) await install(release);
  tell({ canStart: true });
  announce.game(release);
  await download(release, late, arrived);
  announce.all(release);
  await serviceWorker.ready;
  tell({ download: "ready" });
}

/** @param {Release | undefined} running */
async function fetchUpdate(running) {
  const latest = await latestRelease();
  if (!latest) return;
  if (running) await tidyUp(running, latest);
  if (latest.version === document.documentElement.dataset.app) return;
  await download(latest, await missing(latest.files), () => {});
  offerUpdate(latest);
}

/** @param {AppFile[]} files */
function bytesOf(files) {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}

let chance = new AbortController();

/** The network is back, or the player is. */
function nextChance() {
  chance.abort();
  chance = new AbortController();
  const { signal } = chance;
  return new Promise((resolve) => {
    addEventListener("online", resolve, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || resolve(null), {
      signal,
    });
  });
}
