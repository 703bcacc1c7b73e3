/** The replay screen's state, and each way in which it changes. */

/** @import { ActedLesson, AdviceDocument, DecisionDocument, GameEvent, Highlights, KeptPuzzle, RefusalDocument as Refusal, Replay, ReviewSliceDocument, SeatMoments } from "../api/types.js" */
/** @import { Position } from "../types.js" */
/** @import { Lesson } from "./lessons/state.js" */

import { advance } from "../game/advance.js";
import { hasMessage } from "../lib/i18n.js";
import { levelNamed } from "../players/rivals.js";

/**
 * @typedef {object} State
 * @property {"looking" | "playing" | "trying" | "task" | "busy" | "comparing"} mode
 *   "playing" steps on by itself. The last three are a lesson's; "busy" fetches a good try's lines
 * @property {Replay} replay
 * @property {Position[]} positions position `n` is the one after `n` events
 * @property {number} at the position that is drawn
 * @property {number} wanted the position that was asked for, which is ahead during an animation
 * @property {Review} review
 * @property {Tried[]} tried while trying moves: from the replay's position on
 * @property {boolean} sending whether a tried move is on its way
 * @property {number[]} own the seats that this browser had at the game's table
 * @property {(string | undefined)[]} players by seat, the ids of the household's players at that table
 * @property {boolean} inviting nobody has begun to browse, so a lesson may open by itself
 * @property {number | null} linked the position of the lesson that the address names
 * @property {number | null} learner the seat whose lessons are shown
 * @property {Record<number, ActedLesson[]>} lessons by seat, once they have been sought
 * @property {number | null} opening the position of the lesson that is on its way
 * @property {Lesson | null} lesson the open one, on the position that is drawn
 * @property {Record<number, boolean>} done by position: whether the lesson's better action was found
 * @property {KeptPuzzle[]} puzzles those that were made from the missed wins of this household
 *
 * @typedef {object} Review
 * @property {DecisionDocument[]} decisions the one that follows each position
 * @property {number[][]} chances every seat's, in each position that has been judged
 * @property {Highlights | null} highlights
 * @property {number[]} costliest
 * @property {SeatMoments[]} seats
 * @property {number | null} next the index of the action to judge next; null when all is done
 * @property {Refusal | null} refusal why it has stopped
 *
 * @typedef {object} Tried
 * @property {string[]} actions all that lead here
 * @property {GameEvent[]} events
 * @property {Position} position
 * @property {AdviceDocument | Refusal} [advice]
 */

/**
 * @param {Replay} replay
 * @returns {State}
 */
export function opened(replay) {
  const played = [replay.start];
  for (const event of replay.events) played.push(advance(played[played.length - 1], event));
  const positions = played.map((position, at) => seated(position, replay, replay.players + at));
  if (replay.ending) {
    const end = { phase: "over", is_over: true, winner: replay.winner, mover: null, to_act: null };
    Object.assign(positions[positions.length - 1], end);
  }
  const found = { decisions: [], chances: [], highlights: null, costliest: [], seats: [] };
  return {
    mode: "looking",
    replay,
    positions,
    at: 0,
    wanted: 0,
    review: { ...found, next: replay.players, refusal: null },
    tried: [],
    sending: false,
    own: [],
    players: [],
    inviting: false,
    linked: null,
    learner: null,
    lessons: {},
    opening: null,
    lesson: null,
    done: {},
    puzzles: [],
  };
}

/**
 * A position with the people and computers of the replay's seats.
 * @param {Position} position
 * @param {Replay} replay
 * @param {number} [played] the number of the game's own actions that lead to it
 * @returns {Position}
 */
export function seated(
  position,
  { names, levels, looks, resignations, hide_numbers },
  played = -1,
) {
  const seats = position.seats.map((seat, index) => {
    // A record may name any bot, and the page has words only for its own.
    const bot = levelNamed(levels[index]);
    const level = hasMessage(`level.${bot}`) ? bot : null;
    return {
      ...seat,
      name: names[index] ?? (level ? null : levels[index]),
      level,
      kind: levels[index] ? /** @type {const} */ ("bot") : undefined,
      look: looks[index],
      hide_numbers: hide_numbers[index],
      resigned: resignations.some((one) => one.seat === seat.seat && one.after <= played),
    };
  });
  return { ...position, seats };
}

/**
 * @param {State} state
 * @param {Partial<State>} changes
 * @returns {State}
 */
export function changed(state, changes) {
  return { ...state, ...changes };
}

/**
 * Ask for a position. Choosing one ends playing, trying and a lesson.
 * @param {State} state
 * @param {number} to
 * @param {State["mode"]} [mode]
 */
export function wanting(state, to, mode = "looking") {
  const wanted = Math.max(0, Math.min(state.replay.events.length, to));
  return changed(paused(state), { mode, wanted, tried: [], lesson: null });
}

/**
 * Stop playing, and let no lesson open by itself.
 * @param {State} state
 */
export function paused(state) {
  const mode = state.mode === "playing" ? "looking" : state.mode;
  return changed(state, { mode, inviting: false, opening: null });
}

/**
 * @param {State} state
 * @param {Tried[]} tried none to go back to the game
 */
export function trying(state, tried) {
  return changed(paused(state), { mode: tried.length ? "trying" : "looking", tried });
}

/**
 * Advice for a position that has been left meanwhile changes nothing.
 * @param {State} state
 * @param {string[]} actions
 * @param {Tried["advice"]} advice
 */
export function advised(state, actions, advice) {
  const tried = state.tried.map((one) => (one.actions === actions ? { ...one, advice } : one));
  return changed(state, { tried });
}

/**
 * @param {State} state
 * @param {ReviewSliceDocument} slice
 */
export function reviewed(state, { decisions: more, last_chances, ...rest }) {
  const decisions = [...state.review.decisions, ...more];
  const chances = decisions.map((decision) => decision.chances);
  if (last_chances) chances.push(last_chances);
  return changed(state, { review: { ...rest, decisions, chances, refusal: null } });
}

/**
 * @param {State} state
 * @param {Refusal | null} refusal null when the review is taken up again
 */
export function reviewStopped(state, refusal) {
  return changed(state, { review: { ...state.review, refusal } });
}

/**
 * The game on the screen: the replay's own, or the one that is being tried.
 * @param {State} state
 * @returns {Tried}
 */
export function shownGame({ tried, replay, positions, at }) {
  const actions = replay.actions.slice(0, replay.players + at);
  return tried.at(-1) ?? { actions, events: replay.events.slice(0, at), position: positions[at] };
}

/**
 * Whether the rules allow an action on the screen, as they do after a resignation.
 * @param {State} state
 * @param {Tried} [game]
 */
export function canGoOn(state, { events } = shownGame(state)) {
  return state.replay.start.phase === "play" && events.at(-1)?.then?.to_act !== null;
}

/**
 * The review's key decisions, each with the position in which it was taken.
 * @param {State} state
 */
export function moments({ review, replay }) {
  const places = review.highlights?.moments.map(({ index }) => index - replay.players) ?? [];
  return places.map((at) => ({ at, decision: review.decisions[at] }));
}

/** @param {State} state */
export function shareReviewed({ review, positions }) {
  return review.decisions.length / positions.length;
}

/**
 * The seat to offer for playing on: this browser's, or else a person's, whatever has been tried.
 * @param {State} state
 */
export function likelySeat({ own, positions, at }) {
  const { seats, to_act } = positions[at];
  const people = own.length ? own : seats.flatMap(({ seat, kind }) => (kind ? [] : [seat]));
  return people.find((seat) => seat === to_act) ?? people[0] ?? to_act ?? 1;
}

/**
 * The replay's game with these actions, as a request carries it.
 * @param {Replay} replay
 * @param {string[]} actions
 */
export function gameRequest(replay, actions) {
  const { players, board, round_limit, cards, memory_aid, open_holders } = replay;
  const rows = board.rows.join("\n");
  return { players, board: rows, round_limit, cards, memory_aid, open_holders, actions };
}
