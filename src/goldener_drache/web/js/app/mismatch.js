/** What the app does when its server is of another version, or cannot be reached. */

import { Refused } from "../api/refusal.js";
import { retryDownload } from "./downloads.js";
import { status, tell, until } from "./status.js";
import { updateAtOnce } from "./updates.js";

/**
 * Whether the server is of no use to this app for now.
 * @param {unknown} error
 */
export function isOutage(error) {
  if (!(error instanceof Refused)) return false;
  return error.status === 0 || error.status >= 500 || error.refusal.code.startsWith("app_");
}

/**
 * @template T
 * @param {Promise<T>} asked of the server
 */
export async function heeded(asked, isAwaited = true) {
  try {
    return await asked;
  } catch (error) {
    throw error instanceof Refused ? heed(error, isAwaited) : error;
  }
}

/**
 * @param {Refused} refused by the server
 * @param {boolean} isAwaited a player waits for the server, so an update need not wait for them
 * @returns {Refused} the refusal as the app words it
 */
export function heed(refused, isAwaited = true) {
  const { refusal } = refused;
  const as = (/** @type {string} */ code) => new Refused({ ...refusal, code }, refused.status);
  if (refusal.code === "unreachable" && status.state.canStart) return as("needs_connection");
  if (refusal.code === "app_newer") tell({ mismatch: "newer" });
  if (refusal.code !== "app_older") return refused;
  if (status.state.mismatch !== "older") retryDownload();
  tell({ mismatch: refusal.params.is_offered ? "older" : "withdrawn" });
  if (isAwaited) updateOnThisScreen();
  return as(`app_${status.state.mismatch}`);
}

async function updateOnThisScreen() {
  const screen = location.hash;
  await until(({ update }) => update !== "none");
  if (location.hash === screen) await updateAtOnce();
}
