/**
 * The picture between two documents. Events say what went where, so the page can show the moves
 * one by one without judging any of them.
 */

/** @import { Arrow } from "../board/board.js" */
/** @import { GameEvent, Position, Seat } from "../types.js" */

/**
 * The position as drawn after a game event. It offers no action.
 * @template {Position} P
 * @param {P} position
 * @param {GameEvent} event
 * @returns {P}
 */
export function advance(position, event) {
  const { kind, dragon, source, target, stone } = event;
  const wind = stone?.wind;
  const laid = kind === "lay" && wind && { dragon, source, target, wind, flights: null };
  return {
    ...position,
    ...event.then,
    seats: position.seats.map((seat) => seatAfter(seat, event)),
    question: laid ? { ...laid, gold: false } : null,
    front: kind === "lay" || kind === "veto" ? wind : null,
    legal_actions: [],
    choices: [],
    refusals: {},
  };
}

/**
 * @param {Seat} seat
 * @param {GameEvent} event
 * @returns {Seat}
 */
function seatAfter(seat, { kind, mover, dragon, stone, freed, target }) {
  const after = { ...seat };
  if (seat.seat === mover) {
    if (kind === "storm") after.storms -= 1;
    if (kind === "pass") after.holder = [...seat.holder.slice(1), stone];
    if (kind === "fly") after.holder = [...seat.holder.slice(1), freed];
  }
  if (seat.seat === dragon) {
    if (kind === "veto") after.lightning -= 1;
    if (kind === "fly") Object.assign(after, { field: target, under: stone, flights: null });
  }
  return after;
}

/**
 * The game events that still stand: those that no undo has taken back.
 * @param {GameEvent[]} events
 */
export function standingEvents(events) {
  /** @type {GameEvent[]} */
  let kept = [];
  for (const event of events) {
    if (event.kind === "undo") kept = kept.filter(({ n }) => n <= (event.back_to ?? 0));
    else if (event.then) kept.push(event);
  }
  return kept;
}

/**
 * The flights of the last whole turn, and of the turn in progress.
 * @param {Position} position
 * @param {GameEvent[]} events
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
    .map(({ source, target }) => ({ source, target, kind: "trace" }));
}
