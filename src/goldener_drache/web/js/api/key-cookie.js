/** On a server, a cookie keeps the owner keys too: Safari deletes all else after a week away. */

import { remember } from "../lib/settings.js";
import { bringKey } from "./bring-key.js";
import { request } from "./http.js";
import { storedKeys } from "./keys.js";

/** A browser with no key has nothing on its screen meanwhile. */
const ANSWER_WITHIN_MS = 5000;

/** @type {Promise<unknown>} every call that is refused for an ended key asks for a renewal */
let latest = Promise.resolve();

/**
 * Give the browser's keys to the cookie, take back those that the browser has lost, and drop those
 * that have ended.
 * @returns {Promise<boolean>} whether the keys have changed so that the screen is out of date
 */
export function renewCookie() {
  const renewed = latest.then(renew, renew);
  latest = renewed;
  return renewed;
}

/** @returns {Promise<boolean>} */
async function renew() {
  const body = JSON.stringify({ origin: location.origin, keys: storedKeys() });
  const sent = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  /** @type {{keys: string[], ended: string[]}} */
  const { keys, ended } = await request("api/keys/cookie", sent, undefined, ANSWER_WITHIN_MS);
  if (ended.length) {
    const { dropKeys, tellTakenOff } = await import("../screens/key-ended.js");
    const wasCurrent = ended.includes(storedKeys()[0]);
    await dropKeys(ended);
    await Promise.all([renew().catch(console.warn), wasCurrent && tellTakenOff()]);
    return true;
  }
  if (!keys.length || storedKeys().includes(keys[0])) return false;
  // This key was made while the cookie could not be asked. If merging fails, the next visit does it.
  const [fresh] = storedKeys();
  if (fresh) await bringKey(fresh, keys[0]);
  remember("keys", [...new Set([...keys, ...storedKeys()])]);
  return true;
}
