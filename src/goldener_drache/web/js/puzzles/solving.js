/** One puzzle being solved: its state, and how each answer of the service changes it. */

/** @import { GameEvent, Profile, PuzzleAnswer, PuzzleDocument, PuzzleNudge, PuzzleProgress } from "../api/types.js" */
/** @import { Position } from "../types.js" */

import { advance } from "../game/advance.js";

/**
 * @typedef {{position: Position, events: GameEvent[]}} Picture
 *
 * @typedef {object} Solving
 * @property {"task" | "busy" | "right" | "refuting" | "refuted" | "solved" | "replaying"} mode
 *   `busy` lasts until the service answers; `right`, `refuting` and `replaying` while a line is shown
 * @property {PuzzleDocument} puzzle
 * @property {Profile | null} player who gets the credit
 * @property {number} look of the solver's dragon
 * @property {string[]} actions the solver's right ones so far
 * @property {Picture} reached the position after those and the rivals' answers. "Try again" leads here
 * @property {Picture} shown
 * @property {PuzzleAnswer | null} answer to the last try
 * @property {PuzzleNudge | null} nudge for the step that is reached
 * @property {string[]} guide the rest of the solution, once the solver has asked for it
 * @property {PuzzleProgress | null} progress the latest
 * @property {number | null} strength the player's, before anything here changed it
 */

/** @type {(puzzle: PuzzleDocument, player: Profile | null) => Solving} */
export function opened(puzzle, player) {
  const look = player?.dragon ?? 1;
  const start = startOf({ puzzle, look });
  return {
    mode: "task",
    puzzle,
    player,
    look,
    actions: [],
    reached: start,
    shown: start,
    answer: null,
    nudge: null,
    guide: [],
    progress: null,
    strength: null,
  };
}

/** @type {(state: Solving) => Solving} */
export const tried = (state) => (state.mode === "task" ? { ...state, mode: "busy" } : state);

/** @type {(state: Solving) => Solving} */
export const retried = (state) => ({ ...state, mode: "task", shown: state.reached });

/** @type {(state: Solving, action: string, answer: PuzzleAnswer) => Solving} */
export function answered(state, action, answer) {
  const noted = { ...credited(state, answer.progress), answer };
  if (answer.verdict === "wrong") return { ...noted, mode: "refuting" };
  return {
    ...noted,
    mode: "right",
    actions: [...state.actions, action],
    reached: after(state, answer),
    nudge: null,
    // After a different right action, such as an early storm, the stored solution does not apply.
    guide: action === state.guide[0] ? state.guide.slice(1) : [],
  };
}

/** @type {(state: Solving, event: GameEvent) => Solving} */
export function stepped(state, event) {
  const { position, events } = state.shown;
  return { ...state, shown: { position: advance(position, event), events: [...events, event] } };
}

/**
 * The line has been acted out, or skipped.
 * @type {(state: Solving) => Solving}
 */
export function settled(state) {
  const { answer, reached } = state;
  if (answer?.verdict === "wrong")
    return { ...state, mode: "refuted", shown: after(state, answer) };
  return { ...state, mode: answer?.verdict === "solved" ? "solved" : "task", shown: reached };
}

/**
 * Back to the start of the refutation, or of the solution.
 * @type {(state: Solving) => Solving}
 */
export function rewound(state) {
  if (state.mode === "refuted") return { ...state, mode: "refuting", shown: state.reached };
  return { ...state, mode: "replaying", shown: startOf(state) };
}

/** @type {(state: Solving) => Solving} */
export function restarted({ puzzle, player, answer }) {
  const solved = puzzle.solved || answer?.verdict === "solved";
  return opened({ ...puzzle, solved, is_back: false }, player);
}

/**
 * Help is dropped if the solver has made another move since asking for it.
 * @param {Solving} state
 * @param {string[]} actions with which it was asked for
 * @param {PuzzleProgress} progress
 * @param {Partial<Pick<Solving, "nudge" | "guide">>} help
 * @returns {Solving}
 */
export function helped(state, actions, progress, help) {
  return actions === state.actions ? { ...credited(state, progress), ...help } : state;
}

/** @type {(state: Solving, progress: PuzzleProgress | null) => Solving} */
function credited(state, progress) {
  if (!progress) return state;
  const before = progress.player.id === state.player?.id ? state.strength : null;
  return { ...state, progress, player: progress.player, strength: before ?? progress.before };
}

/** @type {(state: Solving, answer: PuzzleAnswer) => Picture} */
function after(state, { position, events }) {
  return { position: dressed(state, position), events: [...state.reached.events, ...events] };
}

/** @type {(state: Pick<Solving, "puzzle" | "look">) => Picture} */
function startOf(state) {
  return { position: dressed(state, state.puzzle.position), events: [] };
}

/**
 * The solver always flies their own dragon, so that nobody has to ask which one they are.
 * @type {(state: Pick<Solving, "puzzle" | "look">, position: Position) => Position}
 */
function dressed({ puzzle, look }, position) {
  const swapped = { [look]: puzzle.seat, [puzzle.seat]: look };
  const seats = position.seats.map((one) => ({ ...one, look: swapped[one.seat] ?? one.seat }));
  return { ...position, seats };
}
