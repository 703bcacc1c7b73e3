/**
 * Which side drives a table.
 *
 * A household is at home once Python is on the device and has caught up with the server. Until
 * then the server plays the device's part. From then on it drives only the tables with a seat on
 * another device.
 */

/** @import { Whereabouts } from "../api/types.js" */

import { device } from "./carrier.js";
import { lastPosition } from "./positions.js";
import { status } from "./status.js";

/** @typedef {Whereabouts["on"]} Side */

/** @type {Map<string, Promise<Side>>} asked once for each visit of a screen */
const sides = new Map();
/** @type {Set<string>} those of them whose screen needs no server */
export const onDevice = new Set();
/** @type {Set<string>} each tab takes over by itself, since it has its own watches to move */
export const keysAtHome = new Set();

/** @param {string} key */
export function isAtHome(key) {
  const { trouble, isAlone } = status.state;
  const isBroken = trouble === "broken" || trouble === "no_memory";
  return !isBroken && (isAlone || keysAtHome.has(key));
}

/**
 * @param {string} table
 * @param {string} key
 * @returns {Promise<Side>}
 */
export async function sideOf(table, key) {
  if (!isAtHome(key)) return "server";
  return sides.get(table) ?? findSide(table, key);
}

/**
 * @param {string} table
 * @param {string} key
 * @param {Promise<unknown>} [step] which may change the answer
 */
export function findSide(table, key, step) {
  const found = Promise.allSettled([step]).then(async () => {
    // Python need not start for a table that is known to be the server's.
    const isKnown = await lastPosition(table);
    const { on } = isKnown ? { on: "server" } : await device.call("whereabouts", { table }, key);
    if (on === "device") onDevice.add(table);
    return /** @type {Side} */ (on);
  });
  sides.set(table, found);
  found.catch(() => sides.delete(table));
  return found;
}

/** @param {string} table */
export function moveToServer(table) {
  sides.set(table, Promise.resolve("server"));
  onDevice.delete(table);
}

export function forgetSides() {
  sides.clear();
  onDevice.clear();
}
