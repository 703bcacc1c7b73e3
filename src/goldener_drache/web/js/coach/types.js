/** The documents of replays, hints and reviews. See docs/coach.md. */

/** @import { Ending, GameEvent, Position, Wind } from "../types.js" */

/**
 * An action, with what it does on the board. Only a move and its answer have a flight.
 * @typedef {object} Step
 * @property {number} seat
 * @property {string} action
 * @property {number} dragon
 * @property {Wind} wind
 * @property {string} source
 * @property {string} target
 *
 * @typedef {Step & {chance: number, proven: "win" | "loss" | null}} Judged
 */

/**
 * @typedef {object} Advice
 * @property {number} seat
 * @property {number[]} chances of every seat
 * @property {{code: string, params: {seat?: number, wind?: Wind}}[]} reasons
 * @property {Step[]} plan the best action and the rest of the turn
 * @property {Judged[]} choices the best first
 *
 * @typedef {Advice & {
 *   index: number,
 *   round: number,
 *   action: string,
 *   kind: "forced" | "sound" | "mistake" | "missed win" | "proven win",
 *   cost: number,
 * }} Decision
 */

/**
 * @typedef {object} Replay
 * @property {number} players
 * @property {Position["board"]} board
 * @property {number} round_limit
 * @property {(string | null)[]} names
 * @property {(string | null)[]} levels
 * @property {string[]} actions the set-ups too
 * @property {Record<number, string>} comments by the index of the action that they follow
 * @property {number | null} winner
 * @property {Ending | null} ending
 * @property {boolean} assisted
 * @property {Position} start
 * @property {GameEvent[]} events one for each action after set-up
 */

export {};
