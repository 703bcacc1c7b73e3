/** Finding the lessons that one player can follow. The service says how deep those may be. */

/** @import { ActedLesson } from "../../api/types.js" */
/** @import { State } from "../state.js" */

import { FIRST_MATCH } from "../../api/ladder.js";
import { loadPlayers, playing } from "../../players/playing.js";

const MOST_LESSONS = 3;
/** Each look is a search. So only the costliest decisions get one, and no tiny slip. */
const MOST_LOOKS = 8;
const LEAST_COST = 0.02;

/**
 * The level that matches the seat's player, or else whoever is playing on this browser.
 * @param {State} state
 * @param {number} seat
 */
export async function levelOf(state, seat) {
  const { players } = await loadPlayers();
  const own = players.find(({ id }) => id === state.players[seat - 1]) ?? playing();
  return (own?.next_match ?? FIRST_MATCH).level;
}

/**
 * The costliest decisions that have a reason to show, and then the best move.
 * @param {Pick<State, "review">} state
 * @param {number} seat
 * @param {(index: number) => Promise<ActedLesson>} ask
 */
export async function seekLessons({ review }, seat, ask) {
  const costly = review.decisions
    .filter((one) => one.seat === seat && !one.stood_in && one.cost >= LEAST_COST)
    .sort((a, b) => b.cost - a.cost || b.index - a.index);
  const found = [];
  for (const { index } of costly.slice(0, MOST_LOOKS)) {
    const lesson = await ask(index);
    if (lesson.has_reason && !lesson.right) found.push(lesson);
    if (found.length === MOST_LESSONS) break;
  }
  const { best_move } = review.seats[seat - 1];
  const best = best_move ? await ask(best_move) : null;
  return best?.has_reason ? [...found, best] : found;
}
