/** The documents that the server sends. See docs/http.md. */

/**
 * @typedef {"N" | "E" | "SE" | "S" | "SW" | "W"} Wind
 * @typedef {{id: number, wind: Wind | null, origin: number}} Stone
 * @typedef {{code: string, params: Record<string, any>, message: string}} Refusal
 * @typedef {"ask" | "never" | "gains"} Standing
 * @typedef {"gold" | "round_limit" | "resigned" | "abandoned"} Ending
 */

/**
 * The optional parts are there at a table, and missing from a bare position.
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string | null} field
 * @property {number | null} flights
 * @property {number} storms
 * @property {number} lightning
 * @property {Stone | null} under
 * @property {Stone[]} holder
 * @property {string | null} [name]
 * @property {"human" | "open" | "bot"} [kind]
 * @property {string | null} [level]
 * @property {string | null} [stand_in]
 * @property {boolean} [resigned]
 * @property {boolean} [ready]
 * @property {boolean} [connected]
 * @property {number} [wins]
 * @property {number} [dragon]
 * @property {string | null} [start]
 * @property {Standing} [standing]
 */

/**
 * What the front stone would do to one dragon.
 * @typedef {object} Choice
 * @property {number} dragon
 * @property {string} action
 * @property {string} source
 * @property {string | null} target
 * @property {boolean} gold
 * @property {[number, number] | null} flights
 * @property {Refusal | null} refusal
 */

/**
 * @typedef {object} Question
 * @property {number} dragon
 * @property {string} source
 * @property {string} target
 * @property {Wind} wind
 * @property {[number, number] | null} flights
 * @property {boolean} gold
 */

/**
 * @typedef {object} Turn
 * @property {number | null} to_act
 * @property {number | null} mover
 * @property {number} moves_left
 * @property {number} round
 * @property {boolean} stormed
 */

/**
 * @typedef {Turn & {
 *   players: number,
 *   board: {name: string | null, rows: string[]},
 *   round_limit: number,
 *   phase: "setup" | "play" | "over",
 *   winner: number | null,
 *   is_over: boolean,
 *   viewer: number | null,
 *   seats: Seat[],
 *   front: Wind | null,
 *   question: Question | null,
 *   legal_actions: string[],
 *   choices: Choice[],
 *   refusals: {pass?: Refusal, storm?: Refusal},
 * }} Position
 */

/**
 * Something that happened in the game or at the table. Which parts it has depends on its kind.
 * @typedef {object} GameEvent
 * @property {number} n
 * @property {string} kind
 * @property {number} seat
 * @property {string} action
 * @property {number} round
 * @property {number} mover
 * @property {number} dragon
 * @property {Stone} stone
 * @property {string} source
 * @property {string} target
 * @property {Stone} freed
 * @property {Turn} [then]
 * @property {string} [by]
 * @property {string} [level]
 * @property {boolean} [by_host]
 * @property {number} [back_to]
 * @property {number | null} [winner]
 * @property {Ending} [ending]
 * @property {number} [index]
 */

/**
 * @typedef {object} Options
 * @property {boolean} memory_aid
 * @property {boolean} open_holders
 * @property {boolean} hints
 * @property {number | null} lightning_seconds
 * @property {number | null} turn_seconds
 */

/**
 * @typedef {Position & {
 *   id: string,
 *   version: number,
 *   step: number,
 *   holds: number[],
 *   is_host: boolean,
 *   assisted: boolean,
 *   acting: number | null,
 *   options: Options,
 *   ending: Ending | null,
 *   can_undo: "action" | "turn" | null,
 *   undo_seat: number | null,
 *   timer: {seat: number, seconds_left: number, seconds: number, paused: boolean} | null,
 *   waiting_for_engine: boolean,
 *   next_table: string | null,
 *   events: GameEvent[],
 *   last_event: number,
 * }} Table
 */

/**
 * What a screen's `open` is given. `open` may return a function that redraws the screen; without
 * one, the screen is opened afresh when the language changes.
 * @typedef {object} Visit
 * @property {HTMLElement} root
 * @property {string} id the part of the address after the screen's name
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborts when the player leaves the screen
 */

export {};
