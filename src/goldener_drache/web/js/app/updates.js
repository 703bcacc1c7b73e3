/**
 * Changing to a new version: only between games, and in all tabs together.
 *
 * A tab shares one lock for as long as it shows anything but the first screen. The change needs
 * that lock alone. A tab that then finds itself outdated reloads before it does anything else.
 */

/** @import { Release } from "./release.js" */

import { HOME, install, installedVersion, keepOnly, missing } from "./release.js";
import { tell } from "./status.js";

const IN_USE = `drache in use ${HOME}`;

/** @type {BroadcastChannel} */
let otherTabs;
/** @type {Release | undefined} */
let update;
/** @type {{end: () => void, ended: Promise<unknown>} | undefined} */
let share;
/** Whether the player has begun something on the first screen, which a reload would cut short. */
let touched = false;

function isFirstScreen() {
  return location.hash.length <= "#/".length;
}

export function isUntouchedFirstScreen() {
  return isFirstScreen() && !touched;
}

export function watchVersion() {
  otherTabs = new BroadcastChannel(IN_USE);
  otherTabs.onmessage = catchUp;
  // A sleeping tab hears nothing from the others.
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  for (const type of ["pointerdown", "keydown", "click"]) {
    addEventListener(type, () => (touched = true), { capture: true });
  }
  addEventListener("hashchange", followScreen);
  followScreen();
}

/** @param {Release} release whose files are all stored */
export function offerUpdate(release) {
  update = release;
  tell({ update: "ready" });
  catchUp();
}

export async function updateNow() {
  const release = update;
  if (!release) return;
  await navigator.locks.request(IN_USE, { ifAvailable: true }, async (lock) => {
    if (!lock) tell({ update: "blocked" });
    else if ((await missing(release.files)).length) tell({ update: "none" });
    else await changeTo(release);
  });
}

export async function updateAtOnce() {
  if (update) await changeTo(update);
}

/**
 * Change all tabs, whatever they show. Their games are stored.
 * @param {Release} release
 */
export async function changeTo(release) {
  await install(release);
  otherTabs.postMessage("updated");
  location.reload();
}

/**
 * Drop the files of versions that nobody runs any more.
 * @param {Release} running
 * @param {Release} latest
 */
export function tidyUp(running, latest) {
  return navigator.locks.request(IN_USE, { mode: "shared" }, async () => {
    if ((await installedVersion()) === running.version) await keepOnly(running, latest);
  });
}

async function followScreen() {
  touched = false;
  if (!isFirstScreen()) share ??= takeShare();
  else if (share) {
    const { end, ended } = share;
    share = undefined;
    end();
    await ended;
    otherTabs.postMessage("free");
  }
  await catchUp();
}

function takeShare() {
  let end = () => {};
  const over = new Promise((resolve) => (end = () => resolve(null)));
  const ended = navigator.locks.request(IN_USE, { mode: "shared" }, () =>
    catchUp().then(() => over),
  );
  return { end, ended };
}

async function catchUp() {
  const installed = await installedVersion();
  if (installed && installed !== document.documentElement.dataset.app) location.reload();
  else if (isUntouchedFirstScreen()) await updateNow();
}
