/** What happened since this screen's last turn: which events those are, and their arrows. */

/** @import { GameEvent } from "../api/types.js" */
/** @import { Step } from "../board/steps.js" */
/** @import { Position, TableEvent } from "../types.js" */
/** @typedef {{round: number, mover: number | null}} Turn */

import { lookOf } from "../board/pieces.js";
import { standingEvents } from "./advance.js";

/**
 * @param {Turn} one
 * @param {Turn} other
 */
export function isSameTurn(one, other) {
  return one.round === other.round && one.mover === other.mover;
}

/**
 * How many flights nearer to gold an event has taken its dragon.
 * @param {GameEvent} event
 */
export function gain({ kind, flights }) {
  return kind === "fly" && flights ? flights[0] - flights[1] : 0;
}

/** @param {GameEvent} event */
export function isSetback(event) {
  return gain(event) < 0;
}

/**
 * The events since the last turn at this screen. People who share it, and those who only watch,
 * get at least the latest turn. There are none once a turn at this screen has begun.
 * @param {Position} position
 * @param {TableEvent[]} events
 * @param {number[]} own
 */
export function recent(position, events, own) {
  const played = standingEvents(events).filter(({ mover }) => mover);
  const isOwn = (/** @type {Turn} */ { mover }) => own.some((seat) => seat === mover);
  const last = played.at(-1);
  if (!last) return [];
  if (own.length && !isOwn(last)) return played.slice(played.findLastIndex(isOwn) + 1);
  const turn = played.filter((event) => isSameTurn(event, last));
  // In a slow game the mover was away when a veto cut their turn short.
  if (last.kind === "veto" && "pace" in position && position.pace === "slow") return turn;
  if (own.length === 1 || (isOwn(last) && isSameTurn(last, position))) return [];
  return turn;
}

/**
 * The flights among these events, numbered in their order.
 * @param {Position} position
 * @param {GameEvent[]} events
 * @returns {(Step & {mover: number})[]}
 */
export function trail(position, events) {
  return events
    .flatMap(({ kind, mover, source, target }) =>
      kind === "fly" && mover && source && target ? [{ mover, source, target }] : [],
    )
    .map((flight, index) => ({
      ...flight,
      number: index + 1,
      look: lookOf(position, flight.mover),
    }));
}

/**
 * The position with each dragon where it was before these events.
 * @param {Position} position
 * @param {GameEvent[]} events they end at this position
 * @returns {Position}
 */
export function rewound(position, events) {
  const seats = position.seats.map((seat) => {
    const first = events.find(({ kind, dragon }) => kind === "fly" && dragon === seat.seat);
    return first
      ? { ...seat, field: first.source, flights: first.flights?.[0] ?? null, under: null }
      : seat;
  });
  return { ...position, seats, winner: null, question: null, choices: [] };
}
