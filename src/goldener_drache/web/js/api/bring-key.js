/** Merging what was made under one owner key into another's household. */

import { remember, setting } from "../lib/settings.js";
import { call } from "./transport.js";

/**
 * @param {string} earlier
 * @param {string} key from now on also the key at the earlier one's tables
 */
export async function bringKey(earlier, key) {
  const { signal } = new AbortController(); // with many games it takes long
  await call("bring_players", { key: earlier }, { key, signal });
  const tables = Object.entries(setting("tables"));
  remember("tables", Object.fromEntries(tables.map(([id, at]) => [id, at === earlier ? key : at])));
  remember("brought", { ...setting("brought"), [earlier]: key });
}
