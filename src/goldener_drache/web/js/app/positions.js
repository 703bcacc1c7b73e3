/** The last position of each table that the server drives, for when there is no connection. */

/** @import { TableDocument as Table } from "../api/types.js" */

import { http } from "../api/http.js";
import { HOME } from "./release.js";

const NO_EVENTS = 10 ** 9;

/**
 * A game goes on without its last position, as on a full device.
 * @template T
 * @param {(cache: Cache) => Promise<T>} work
 */
function inCache(work) {
  return caches.open(`positions ${HOME}`).then(work).catch(console.warn);
}

/** @param {string} table */
function addressOf(table) {
  return `${HOME}tables/${encodeURIComponent(table)}`;
}

/** @param {Table} table as this screen may show it */
export async function keepPosition(table) {
  if (table.is_over || !table.holds.length) return dropPosition(table.id);
  const text = JSON.stringify({ ...table, events: [], timer: null });
  await inCache((cache) => cache.put(addressOf(table.id), new Response(text)));
}

/**
 * @param {string} table
 * @param {string} key
 */
export async function fetchPosition(table, key) {
  await keepPosition(await http.call("read_table", { table, screen: true, after: NO_EVENTS }, key));
}

/** For a device whose seats have ended. */
export async function dropPositions() {
  await inCache(async (cache) => Promise.all((await cache.keys()).map((one) => cache.delete(one))));
}

/** @param {string} table */
export async function dropPosition(table) {
  await inCache((cache) => cache.delete(addressOf(table)));
}

/**
 * @param {string} table
 * @returns {Promise<Table | undefined>}
 */
export function lastPosition(table) {
  return inCache(async (cache) => (await cache.match(addressOf(table)))?.json());
}
