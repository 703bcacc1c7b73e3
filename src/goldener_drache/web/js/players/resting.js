/** A player's unfinished game against a rival, which comes before a new one against that rival. */

/** @import { ListedTable, TableDocument as Table } from "../api/types.js" */

import { call } from "../api/transport.js";
import { levelNamed } from "./rivals.js";

/**
 * @typedef {object} Pairing
 * @property {string} player
 * @property {string} level
 * @property {(table: Table, listed: ListedTable) => boolean} isSame whether a game that is still
 *   being set up is the one that is asked for
 */

/**
 * The game to go to. If the player chooses none, it fails with an `AbortError`.
 * @param {Pairing} pairing
 * @param {(gaveUp: boolean) => Promise<{id: string}>} create makes the new one
 */
export async function restingOrNew({ player, level, isSame }, create) {
  const from = location.hash;
  for (const listed of (await call("my_tables")).tables) {
    if (listed.damaged || listed.phase === "over" || listed.seats.length > 2) continue;
    const seat = listed.holds.find((held) => listed.seats[held - 1].player === player);
    if (!seat || !listed.seats.some((other) => levelNamed(other.level) === level)) continue;
    const table = await readListed(listed);
    if (table?.phase === "setup" && isSame(table, listed)) return table;
    if (!table?.seats[seat - 1].at_stake) continue;
    const { askAboutResting } = await import("./stakes.js");
    const answer = location.hash === from && (await askAboutResting(table, seat));
    if (!answer) throw new DOMException("No game was chosen", "AbortError");
    if (answer === "go_on") return table;
    await call("resign", { table: table.id, seat });
    return create(true);
  }
  return create(false);
}

/**
 * A listed game as it is now, or nothing if its log turns out to be damaged.
 * @param {{id: string}} listed
 */
export function readListed({ id }) {
  return call("read_table", { table: id }).catch((error) => {
    if (error.refusal?.code !== "table_damaged") throw error;
    return undefined;
  });
}
