/** A finished table's record, as a file. */

import { call } from "../api/transport.js";
import { download } from "../lib/download.js";

/**
 * Its date is that of the player's time zone, which need not be the server's.
 * @param {string} table
 */
export async function saveRecord(table) {
  const utc_offset = -new Date().getTimezoneOffset();
  const { name, text } = await call("record", { table, utc_offset });
  await download(name, text);
}
