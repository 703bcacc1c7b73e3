/** Gets the whole app onto the device, however often the network fails, and then looks for updates. */

/** @import { AppFile, Release } from "./release.js" */
/** @import { Stoppage } from "./status.js" */

import {
  download,
  dropSnapshot,
  dropSpoiled,
  HOME,
  install,
  installedVersion,
  latestRelease,
  missing,
  runningRelease,
  STALLED_MS,
} from "./release.js";
import { lacksFiles, status, tell, until } from "./status.js";
import { changeTo, offerUpdate, tidyUp } from "./updates.js";

const RETRY_MS = [1000, 3000, 10000, 30000];
const UPDATE_MS = 3600000;
/** @type {Record<string, Stoppage>} by an error's name; any other is the network's */
const STOPPAGES = {
  QuotaExceededError: "full",
  SecurityError: "refused",
  NotSupportedError: "refused",
  WrongFile: "wrong_files",
};

/** @type {Release | undefined} the one that this code belongs to */
let running;
let wake = () => {};

export async function keepDownloading() {
  addEventListener("online", retryDownload);
  document.addEventListener("visibilitychange", () => document.hidden || retryDownload());
  for (let failures = 0; ; ) {
    const woken = new Promise((resolve) => (wake = () => resolve(null)));
    let whole = true;
    try {
      running ??= await runningRelease();
      await complete(running);
    } catch (error) {
      whole = false;
      tell({ download: STOPPAGES[/** @type {Error} */ (error).name] ?? "cut_off" });
    }
    // Also after a failure: the host may have replaced the files that are still missing.
    await fetchUpdate().catch(() => {
      whole = false;
    });
    failures = whole ? 0 : failures + 1;
    const wait = whole ? UPDATE_MS : RETRY_MS[Math.min(failures, RETRY_MS.length) - 1];
    await Promise.race([woken, new Promise((resolve) => setTimeout(resolve, wait))]);
  }
}

export function retryDownload() {
  wake();
}

/** @returns {Promise<Release>} resolves when a game can start */
export async function startable() {
  await until(({ canStart }) => canStart);
  return /** @type {Release} */ (running);
}

/** A browser may take stored files away at any time. Fetch again what has gone. */
export async function checkFiles() {
  const absent = running ? await survey(running).catch(() => []) : [];
  if (!absent.length || status.state.download !== "ready") return;
  tell({ download: "downloading" });
  wake();
}

/** Something has failed, and a stored file may be to blame. Replace all that may be. */
export async function mendFiles() {
  if (running) await Promise.allSettled([dropSnapshot(running), dropSpoiled(running)]);
  await checkFiles();
}

/**
 * Give up the 30 MB that only make a start quicker.
 * @returns {Promise<boolean>} whether that has made room
 */
export async function makeRoom() {
  return running ? dropSnapshot(running) : false;
}

async function register() {
  const { serviceWorker } = navigator;
  const isRegistered = (await serviceWorker.getRegistration(HOME))?.scope === HOME;
  if (!isRegistered) await inTime(serviceWorker.register(`${HOME}service-worker.js`));
}

/** The worker's files are on the host only in packed form, so it needs the service worker. */
async function serveFromStore() {
  const { serviceWorker } = navigator;
  if (serviceWorker.controller) return;
  const claimed = new Promise((resolve) => (serviceWorker.oncontrollerchange = resolve));
  serviceWorker.ready.then(({ active }) => active?.postMessage("claim"));
  await inTime(claimed);
}

/** @param {Promise<unknown>} step */
function inTime(step) {
  const late = new Promise((_, reject) => setTimeout(reject, STALLED_MS, new Error("stalled")));
  return Promise.race([step, late]);
}

/** @param {Release} release */
async function complete(release) {
  const arrived = (/** @type {number} */ bytes) =>
    tell({ download: "downloading", stored: status.state.stored + bytes });
  const absent = await survey(release);
  const fetchAll = async (/** @type {(file: AppFile) => boolean} */ wanted) => {
    const files = absent.filter(wanted);
    if (files.length) await download(release, files, arrived);
  };
  await register();
  // Also after a failure, so that the screens which have arrived can be opened.
  await fetchAll((file) => !file.late).finally(serveFromStore);
  if (!(await installedVersion())) await install(release);
  await survey(release);
  // The engine may have arrived, even if an icon has not.
  if (absent.length) await fetchAll((file) => file.late).finally(() => survey(release));
  if (status.state.stored < status.state.total) throw new Error("files have gone again");
  tell({ download: "ready" });
}

/**
 * Tell what is on the device.
 * @param {Release} release
 * @returns {Promise<AppFile[]>} what is not
 */
async function survey(release) {
  const absent = await missing(release.files);
  const [total, forPython] = [bytesOf(release.files), Object.values(release.python)];
  tell({
    total,
    stored: total - bytesOf(absent),
    canStart: navigator.serviceWorker.controller !== null && absent.every(({ late }) => late),
    hasEngine: !absent.some(({ address, late }) => late && forPython.includes(address)),
  });
  return absent;
}

async function fetchUpdate() {
  const latest = await latestRelease();
  if (!latest) return;
  if (running) await tidyUp(running, latest);
  const { app, edition, server } = document.documentElement.dataset;
  // An older edition could not read what this one has stored.
  if (latest.version === app || (server !== undefined && latest.edition < Number(edition))) return;
  await download(latest, await missing(latest.files), () => {});
  offerUpdate(latest);
  // The host no longer has the files that this version lacks, so waiting for them would never end.
  until((now) => lacksFiles(now) && now.download === "wrong_files").then(() => changeTo(latest));
}

/** @param {AppFile[]} files */
function bytesOf(files) {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}
