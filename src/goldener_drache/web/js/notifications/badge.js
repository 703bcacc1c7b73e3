/** The games that wait for this household, and their number on the app's icon. A push sets it too. */

/** @import { ListedTable, TableList } from "../api/types.js" */

/** @param {ListedTable} game */
export function isWaiting({ your_turn, seats, holds }) {
  return your_turn && seats.some(({ kind }, index) => kind !== "bot" && !holds.includes(index + 1));
}

/** @param {TableList["tables"]} games */
export function showWaiting(games) {
  const { length } = games.filter((game) => !game.damaged && isWaiting(game));
  navigator.setAppBadge?.(length).catch(() => {}); // an iPhone refuses it without notifications
}
