/** The page's own types. Those of the service's documents are generated, in api/types.d.ts. */

/** @import * as api from "./api/types.js" */

/**
 * @typedef {api.SeatDocument & Partial<api.TableSeat>} Seat of a table or of a bare position
 * @typedef {Omit<api.PositionDocument, "seats"> & {seats: Seat[]}} Position
 * @typedef {api.GameEvent | api.Notice} TableEvent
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
