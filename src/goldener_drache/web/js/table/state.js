/** The table screen's state, and every way in which it changes. All of it is pure. */

/** @import { FirstFlight, HintDocument, PlayerOutcome, RefusalDocument as Refusal, Study, TableDocument as Table, Wind } from "../api/types.js" */
/** @import { TableEvent } from "../types.js" */

import { advance, isPlayed } from "../game/advance.js";
import { swapped } from "../game/arranging.js";
import { isCovered, isShared, ownSeats, withoutSecrets } from "./secrecy.js";

/**
 * @typedef {(
 *   | "watching" | "curtain" | "arranging" | "ready"
 *   | "waiting" | "deciding" | "planning" | "sending"
 *   | "over" | "gone"
 * )} Mode see `modeOf`
 *
 * @typedef {{winds: Wind[], side?: string, revision?: number, flight?: FirstFlight}} Order the stone
 *   under the dragon, then the holder. The service keeps it as the seat's draft, by its revision,
 *   and answers with the flight that it would give
 * @typedef {{action: string, after: Study}} Ghost a planned move
 *
 * @typedef {object} State
 * @property {Mode} mode
 * @property {number | null} seat the seat at this screen from which something is wanted
 * @property {Table} latest the table as the service last sent it
 * @property {number} heardAt when that was
 * @property {Table} shown the table as it is drawn: behind `latest` while moves are acted out
 * @property {TableEvent[]} events those that have been shown
 * @property {TableEvent[]} queue those that have not
 * @property {boolean} online
 * @property {Refusal | null} gone why the table will not come back
 * @property {boolean} sending an action is on its way
 * @property {{seat: number, table: Table | null} | null} peek with the seat's own document; in
 *   set-up, where it is the open curtain, with none
 * @property {Record<number, Order>} orders by seat, until they are sent
 * @property {boolean} dealing every seat at this screen is being set up at once
 * @property {Wind | null} lifted the stone that the next tap swaps with another
 * @property {{open: boolean, ghosts: Ghost[], from?: Study} | null} plan once closed, its arrows
 *   stay. While a rival is asked, it goes on `from` the position in which they have allowed
 * @property {string | null} next another slow game that waits for this browser
 * @property {import("../api/types.js").Unnotified | null} unnotified as asked when the game came to rest
 * @property {{at: Table, advice?: HintDocument} | null} hint without advice while that is on its way
 * @property {string | null} code the seat's, which a guest is shown during set-up
 * @property {{roomy: boolean, flat: boolean}} tablet whether the window has room for a panel at
 *   each edge, and whether the players want that
 * @property {PlayerOutcome[] | null} outcomes of a game that is over, for this household's players
 * @property {{deadline: number, seconds: number} | null} clock while the table's timer runs
 */

/**
 * @param {Table} table
 * @param {number} now in milliseconds, like every time here
 * @returns {State}
 */
export function opened(table, now) {
  return changed({
    mode: "waiting",
    seat: null,
    latest: table,
    heardAt: now,
    shown: table,
    events: table.events,
    queue: [],
    online: true,
    gone: null,
    sending: false,
    peek: null,
    orders: {},
    dealing: false,
    lifted: null,
    plan: null,
    next: null,
    unnotified: null,
    hint: null,
    code: null,
    tablet: { roomy: false, flat: false },
    outcomes: null,
    clock: clockOf(table, now),
  });
}

/**
 * Every change goes through here, so that the seat, the secrets and the mode fit the rest.
 * @param {State} state
 * @param {Partial<State>} [changes]
 * @returns {State}
 */
export function changed(state, changes) {
  const next = { ...state, ...changes };
  const safe = withoutSecrets({ ...next, seat: wantedSeat(next) });
  return { ...safe, mode: modeOf(safe) };
}

/** @param {State} state */
function wantedSeat(state) {
  const { latest, shown, online } = state;
  const own = ownSeats(state);
  if (latest.phase === "setup") {
    return (online && !state.dealing && unreadySeats(state)[0]) || null;
  }
  return (shown === latest && own.find((seat) => seat === latest.acting)) || null;
}

/**
 * @param {State} state
 * @returns {Mode}
 */
function modeOf(state) {
  const { shown, seat } = state;
  if (state.gone) return "gone";
  if (shown.is_over) return "over";
  if (!ownSeats(state).length) return "watching";
  if (shown.phase === "setup") return !seat ? "ready" : isCovered(state) ? "curtain" : "arranging";
  if (!seat) return state.plan?.open && waitingMover(state) ? "planning" : "waiting";
  if (state.sending) return "sending";
  return state.plan?.open ? "planning" : "deciding";
}

// News

/**
 * @param {State} state
 * @param {Table} table with only the events that are new
 * @param {number} now
 */
export function received(state, table, now) {
  const { latest, shown, plan } = state;
  const upset =
    table.mover !== latest.mover ||
    table.events.some(({ kind }) => kind === "veto" || kind === "undo") ||
    (plan?.open ? table.step !== latest.step : `${restOf(table)}` !== `${restOf(latest)}`);
  const code = table.holds.length ? state.code : null;
  const changes = {
    latest: table,
    heardAt: now,
    clock: clockOf(table, now),
    plan: upset ? null : plan,
    code,
  };
  const queue = [...state.queue, ...table.events];
  const isStill = shown === latest && !queue.some(isPlayed);
  return isStill
    ? caughtUp({ ...state, ...changes, queue })
    : changed(state, { ...changes, queue });
}

/**
 * The first event of the queue has been acted out.
 * @param {State} state
 */
export function advanced(state) {
  const [event, ...queue] = state.queue;
  const shown = isPlayed(event) ? advance(state.shown, event) : state.shown;
  return changed(state, { shown, queue, events: [...state.events, event] });
}

/** @param {State} state */
export function caughtUp(state) {
  const { latest, events, queue } = state;
  return changed(state, { shown: latest, events: [...events, ...queue], queue: [] });
}

/**
 * @param {State} state
 * @param {boolean} online
 */
export function connected(state, online) {
  return online === state.online ? state : changed(state, { online });
}

/**
 * @param {State} state
 * @param {Refusal} gone
 */
export function lost(state, gone) {
  return changed(state, { gone, clock: null });
}

// Around a tablet

/**
 * @param {State} state
 * @param {Partial<State["tablet"]>} changes
 */
export function placed(state, changes) {
  return changed(state, { tablet: { ...state.tablet, ...changes } });
}

/**
 * The ending is for everyone at once, so it has no panels.
 * @param {State} state
 */
export function canSitAround(state) {
  return state.tablet.roomy && isShared(state) && state.mode !== "over";
}

/** @param {State} state */
export function sitsAround(state) {
  return canSitAround(state) && state.tablet.flat;
}

// The clock

/**
 * @param {Table} table
 * @param {number} now
 */
function clockOf({ timer }, now) {
  if (!timer || timer.paused) return null;
  return { deadline: now + timer.seconds_left * 1000, seconds: Math.ceil(timer.seconds_left) };
}

/**
 * @param {State} state
 * @param {number} now
 */
export function ticked(state, now) {
  const { clock } = state;
  if (!clock) return state;
  const seconds = Math.max(0, Math.ceil((clock.deadline - now) / 1000));
  return seconds === clock.seconds ? state : changed(state, { clock: { ...clock, seconds } });
}

/**
 * As in "1:05", or "23:59:00".
 * @param {number} seconds
 */
export function clockFace(seconds) {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const [first, ...rest] = parts[0] ? parts : parts.slice(1);
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

/**
 * The whole seconds until this screen may give a seat to the computer; null if waiting will not do.
 * @param {State} state
 * @param {number} seat
 * @param {number} now
 */
export function botWait({ latest, heardAt }, seat, now) {
  const wait = latest.seats[seat - 1].bot_wait;
  return wait === undefined ? null : Math.max(0, Math.ceil(wait - (now - heardAt) / 1000));
}

// Deciding

/**
 * The rest of a plan stays on the board while the player follows it.
 * @param {State} state
 * @param {string} action
 */
export function sending(state, action) {
  const [first, ...ghosts] = state.plan?.ghosts ?? [];
  const plan = first?.action === action ? { open: false, ghosts } : null;
  return changed(state, { sending: true, plan });
}

/**
 * @param {State} state
 * @param {State["peek"]} peek
 */
export function peeked(state, peek) {
  return peek === state.peek ? state : changed(state, { peek });
}

// Set-up

/**
 * The seats at this screen that have yet to set up.
 * @param {State} state
 */
export function unreadySeats(state) {
  const { seats } = state.latest;
  return ownSeats(state).filter((seat) => !seats[seat - 1].ready && !seats[seat - 1].stand_in);
}

/**
 * @param {State} state
 * @param {number} seat
 * @param {Order} order
 */
export function ordered(state, seat, { winds, side }) {
  const [own, kept] = [state.orders[seat]?.revision, state.latest.seats[seat - 1].draft_revision];
  return withOrder(state, seat, { winds, side, revision: Math.max(own ?? 0, kept ?? 0) + 1 });
}

/**
 * Whether the service has a later draft than this page: from before a reload, or from another tab.
 * @param {State} state
 * @param {number} seat
 */
export function lacksDraft({ orders, latest }, seat) {
  return (latest.seats[seat - 1].draft_revision ?? 0) > (orders[seat]?.revision ?? 0);
}

/**
 * @param {State} state
 * @param {Table["seats"][0]} own from the seat's own document
 */
export function drafted(state, { seat, draft, draft_revision: revision = 0 }) {
  if (!draft || revision <= (state.orders[seat]?.revision ?? 0)) return state;
  return withOrder(state, seat, { ...orderOf(draft), revision });
}

/**
 * @param {State} state
 * @param {number} seat
 * @param {Order} order
 */
function withOrder(state, seat, order) {
  return changed(state, { orders: { ...state.orders, [seat]: order }, lifted: null });
}

/**
 * An answer about an order that has changed since is dropped.
 * @param {State} state
 * @param {number} seat
 * @param {Order} order
 * @param {FirstFlight} flight
 */
export function flown(state, seat, order, flight) {
  if (state.orders[seat] !== order) return state;
  return changed(state, { orders: { ...state.orders, [seat]: { ...order, flight } } });
}

/**
 * The first tap lifts a stone, and the second swaps it with another.
 * @param {State} state
 * @param {number} seat
 * @param {Wind} wind
 */
export function tapped(state, seat, wind) {
  const { lifted, orders } = state;
  if (!lifted) return changed(state, { lifted: wind });
  return ordered(state, seat, {
    ...orders[seat],
    winds: swapped(orders[seat].winds, wind, lifted),
  });
}

/**
 * @param {string} start an action, such as "start N S SE SW E W left"
 * @returns {Order}
 */
export function orderOf(start) {
  const words = start.split(" ");
  return { winds: /** @type {Wind[]} */ (words.slice(1, 7)), side: words[7] };
}

/** @param {Order} order */
export function startOf({ winds, side }) {
  return ["start", ...winds, side].filter(Boolean).join(" ");
}

// Plans and hints

/**
 * @param {State} state
 * @param {Ghost[]} ghosts
 * @param {boolean} [open]
 * @param {Study} [from]
 */
export function planned(state, ghosts, open = true, from = state.plan?.from) {
  return changed(state, { plan: { open, ghosts, from } });
}

/**
 * The seat at this screen whose turn stands still for a rival's answer. It can send what follows.
 * @param {State} state
 */
export function waitingMover({ shown, latest }) {
  const { viewer, mover, question } = latest;
  return shown === latest && question && viewer === mover ? mover : null;
}

/**
 * What that seat has sent, and is not yet played.
 * @param {State} state
 */
export function sentRest(state) {
  return waitingMover(state) ? restOf(state.latest) : [];
}

/** @param {Table} table */
function restOf({ viewer, seats }) {
  return (viewer && seats[viewer - 1].then) || [];
}

/**
 * @param {State} state
 * @param {State["hint"]} hint
 */
export function hinted(state, hint) {
  return changed(state, { hint, plan: hint ? null : state.plan });
}

/**
 * The hint, while it is for the decision on the screen.
 * @param {State} state
 */
export function currentHint({ mode, hint, shown }) {
  return mode === "deciding" && hint?.at.step === shown.step ? hint : null;
}

/**
 * What is left of the hint's plan, for as long as the turn goes that way.
 * @param {State} state
 */
export function advisedSteps({ hint, events }) {
  if (!hint?.advice) return [];
  const { plan } = hint.advice;
  const since = events.filter(
    (event) => event.n > hint.at.last_event && (isPlayed(event) || event.kind === "undo"),
  );
  const followed = since.every((event, n) => isPlayed(event) && event.action === plan[n]?.action);
  return followed ? plan.slice(since.length) : [];
}
