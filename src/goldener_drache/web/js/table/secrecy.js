/**
 * What a screen that several people share may show. The service sends it only what a spectator
 * knows; a seat's own stones, and all that tells of them, are here only while that seat peeks.
 */

/** @import { State } from "./state.js" */

/**
 * The seats of the people at this screen; none while the computer stands in for them all.
 * @param {State} state
 */
export function ownSeats({ latest: { holds, seats, is_over } }) {
  return is_over || holds.some((seat) => !seats[seat - 1].stand_in) ? holds : [];
}

/** @param {State} state */
export function isShared(state) {
  return ownSeats(state).length > 1;
}

/**
 * Whether the seat whose turn or question it is hides its holder from the others at this screen.
 * @param {State} state
 */
export function keepsSecrets(state) {
  const seat = state.seat ?? state.latest.mover;
  return isShared(state) && !(seat && state.latest.seats[seat - 1].open_holder);
}

/**
 * Whether the deciding seat must peek before anything may tell of its stones.
 * @param {State} state
 */
export function isCovered(state) {
  return keepsSecrets(state) && !state.peek;
}

/**
 * The table as the people at this screen may see it now.
 * @param {State} state
 */
export function seen({ peek, shown }) {
  return peek?.table ?? shown;
}

/**
 * Every state passes through here. A peek lasts for one decision, and takes its plan and its hint
 * along when it ends.
 * @param {State} state
 * @returns {State}
 */
export function withoutSecrets(state) {
  const { peek, seat, sending, latest } = state;
  const decided = peek?.table && (sending || peek.table.step !== latest.step);
  const lasts = peek?.seat === seat && !decided && isShared(state);
  const next = lasts ? state : { ...state, peek: null };
  // The next to decide may have an open holder, or the screen to themselves, and so no cover.
  const ended = peek && !lasts && !latest.seats[peek.seat - 1].open_holder;
  return ended || isCovered(next) ? { ...next, plan: null, hint: null, lifted: null } : next;
}
