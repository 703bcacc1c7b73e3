/** The picture between two documents. Events say what changed, so the page works nothing out. */

/** @import { GameEvent } from "../api/types.js" */
/** @import { Arrow } from "../board/board.js" */
/** @import { Position, TableEvent } from "../types.js" */

/**
 * Whether it happened in the game, and not merely at the table.
 * @param {TableEvent} event
 * @returns {event is GameEvent}
 */
export function isPlayed(event) {
  return "action" in event;
}

/**
 * The position as drawn after a game event. It offers no action.
 * @template {Position} P
 * @param {P} position
 * @param {GameEvent} event
 * @returns {P}
 */
export function advance(position, { then, seats: changed = [] }) {
  const seats = position.seats.map((old) => ({
    ...old,
    ...changed.find(({ seat }) => seat === old.seat),
  }));
  return { ...position, ...then, seats, legal_actions: [], choices: [], refusals: {} };
}

/**
 * The game events that still stand: those that no undo has taken back.
 * @param {TableEvent[]} events
 */
export function standingEvents(events) {
  /** @type {GameEvent[]} */
  let kept = [];
  for (const event of events) {
    if (event.kind === "undo") kept = kept.filter(({ n }) => n <= (event.back_to ?? 0));
    else if (isPlayed(event)) kept.push(event);
  }
  return kept;
}

/**
 * The flights of the last whole turn, and of the turn in progress.
 * @param {Position} position
 * @param {TableEvent[]} events
 * @returns {Arrow[]}
 */
export function traces(position, events) {
  const turnOf = (/** @type {{round: number, mover: number | null}} */ { round, mover }) =>
    round * position.players + (mover ?? 0);
  const played = standingEvents(events);
  const last = played.at(-1);
  if (!last) return [];
  const since = position.mover ? turnOf(position) - 1 : turnOf(last);
  return played
    .filter((event) => event.kind === "fly" && turnOf(event) >= since)
    .flatMap(({ source, target }) => (source && target ? [{ source, target, kind: "trace" }] : []));
}
