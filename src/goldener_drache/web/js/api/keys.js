/** The secret keys by which this browser is known as the owner of its games and boards. */

import { remember, setting } from "../lib/settings.js";

/** @param {unknown} key */
export function isKey(key) {
  return typeof key === "string" && /^[\w-]{32,128}$/.test(key);
}

/** The page makes it, so that a request which is sent twice still adds one board or player. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return [...bytes].map((byte) => "abcdefghijklmnopqrstuvwxyz234567"[byte % 32]).join("");
}

export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** As `ownerKeys`, but a browser that has none is given none. */
export function storedKeys() {
  return setting("keys").filter(isKey);
}

/** The keys under which this browser's games and boards are kept, the current one first. */
export function ownerKeys() {
  if (!storedKeys().length) adoptKey(newKey());
  return storedKeys();
}

/**
 * Earlier keys stay, so that a link with a key can never take anyone's games away.
 * @param {string} key
 */
export function adoptKey(key) {
  remember("keys", [key, ...setting("keys").filter((other) => other !== key)]);
}

/**
 * The server takes an owner key as the token of everyone who sat down with it.
 * @param {string} table
 */
export function keyFor(table) {
  const known = setting("tables")[table];
  return isKey(known) ? known : ownerKeys()[0];
}

/**
 * Stay with this key at this table, even when the browser is given another.
 * @param {string} table
 * @param {string} [key]
 */
export function keepKey(table, key = ownerKeys()[0]) {
  remember("tables", { [table]: key, ...setting("tables") });
}

/**
 * These tables are in this key's list. One that was brought along is in an earlier key's too.
 * @param {string[]} tables
 * @param {string} key
 */
export function keepListed(tables, key) {
  const [found, known] = [Object.fromEntries(tables.map((id) => [id, key])), setting("tables")];
  remember("tables", key === ownerKeys()[0] ? { ...known, ...found } : { ...found, ...known });
}
