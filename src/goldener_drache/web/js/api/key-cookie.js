/** On a server, a cookie keeps the owner keys too: Safari deletes all else after a week away. */

import { remember } from "../lib/settings.js";
import { bringKey } from "./bring-key.js";
import { request } from "./http.js";
import { storedKeys } from "./keys.js";

/** A browser with no key has nothing on its screen meanwhile. */
const ANSWER_WITHIN_MS = 5000;

/**
 * Give the browser's keys to the cookie, and take back those that the browser has lost.
 * @returns {Promise<boolean>} whether the current key has changed
 */
export async function renewCookie() {
  const body = JSON.stringify({ origin: location.origin, keys: storedKeys() });
  const sent = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  /** @type {{keys: string[]}} */
  const { keys } = await request("api/keys/cookie", sent, undefined, ANSWER_WITHIN_MS);
  if (!keys.length || storedKeys().includes(keys[0])) return false;
  // This key was made while the cookie could not be asked. If merging fails, the next visit does it.
  const [fresh] = storedKeys();
  if (fresh) await bringKey(fresh, keys[0]);
  remember("keys", [...new Set([...keys, ...storedKeys()])]);
  return true;
}
