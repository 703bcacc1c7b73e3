/** Where people sit around a tablet that lies flat. */

/**
 * Clockwise, like the turns, and named as on a tablet that is upright. The short edges are used
 * first, since a square board leaves them free.
 * @type {Record<number, string[]>}
 */
const EDGES = {
  2: ["bottom", "top"],
  3: ["bottom", "left", "top"],
  4: ["bottom", "left", "top", "right"],
  5: ["bottom", "left-lower", "left-upper", "top", "right"],
};

/**
 * Each rematch moves everyone up one seat, and nobody gets up for that.
 * @param {number} players
 * @param {number} seat
 * @param {number} [rematches]
 */
export function edgeOf(players, seat, rematches = 0) {
  return EDGES[players][(seat - 1 + rematches) % players];
}
