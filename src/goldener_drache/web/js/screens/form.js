/** The state of the new-game form: who plays, who starts, on which board, with which options. */

/** @import { About, Calls, NewSeatSent, OptionsSent, PlayerDocument as Player, Profile, TableDocument as Table } from "../api/types.js" */
/** @import { Draft, Kept, Shelf } from "../workshop/shelf.js" */

import { FIRST_MATCH } from "../api/ladder.js";
import { HANDICAPS, HOUSEHOLD } from "../api/limits.js";
import { LOOKS } from "../board/pieces.js";
import { findByName, isSameName } from "../players/playing.js";
import { lookFor, playableLevels } from "../players/rivals.js";
import { CLASSIC } from "../players/usual.js";
import { rowsOf } from "../workshop/sheet.js";

/**
 * @typedef {object} FormSeat
 * @property {number} id
 * @property {string} who "human", "open" or a level
 * @property {string} name
 * @property {string} [player] the id of the household's player who sits here
 * @property {string} [unnamed] the id of the unnamed player who was seated here, and gets a new name
 * @property {boolean} [guest] whether the person on this screen is said to be no player
 * @property {number} dragon
 * @property {number} handicap an index into `HANDICAPS`
 *
 * @typedef {Kept & {from?: "file" | "draft"}} Offered
 *
 * @typedef {"open_holders" | "hints"} Help
 *
 * @typedef {object} Form
 * @property {"ready" | "board_gone"} mode a board that is gone is never replaced unasked
 * @property {FormSeat[]} seats
 * @property {Player[]} household
 * @property {string} first a seat's id, or "lot"
 * @property {OptionsSent} options those that can only be for the whole table
 * @property {Partial<Record<Help, string>>} helps "none", "all" or a seat's id
 * @property {"live" | "slow"} pace it holds only while a seat is on another device
 * @property {number} days a slow game's clock, or 0
 * @property {Offered[]} boards
 * @property {string} board the chosen one's id
 * @property {string[]} levels
 * @property {boolean} hasEngine without it there are no hints to give
 */

export const [FEWEST, MOST] = [2, LOOKS.length];
export const DAYS = [0, 1, 2, 3, 7, 14];

/** @type {(name: string) => Form} */
export const newForm = (name) => ({
  mode: "ready",
  seats: [
    { id: 1, who: "human", name, dragon: 1, handicap: 0 },
    { id: 2, who: "human", name: "", dragon: 2, handicap: 0 },
  ],
  household: [],
  first: "1",
  options: { memory_aid: true },
  helps: {},
  pace: "live",
  days: 0,
  boards: [],
  board: CLASSIC,
  levels: [],
  hasEngine: false,
});

/**
 * What the next form opens with. Only a board from a file has to be kept whole.
 * @param {Form} form
 */
export function usualOf({ seats, first, options, helps, pace, days, boards, board }) {
  const chosen = boards.find(({ id }) => id === board);
  const { id, name, from } = chosen ?? {};
  const saved = { id: from === "draft" ? id?.replace(/-changed$/, "") : id, name };
  return { seats, first, options, helps, pace, days, board: from === "file" ? chosen : saved };
}

/**
 * The form as it was last sent, without whoever and whatever is gone since.
 * @param {Form} form a new one, with its household, levels and boards
 * @param {Record<string, any>} usual
 * @param {boolean} canInvite
 * @returns {Form}
 */
export function asUsual(form, { seats, first, options, helps, pace, days, board }, canInvite) {
  const isWhole = (/** @type {any} */ seat) =>
    typeof seat?.name === "string" && LOOKS.includes(seat.dragon) && seat.handicap in HANDICAPS;
  if (!(Array.isArray(seats) && seats.length >= FEWEST && seats.every(isWhole))) return form;
  const possible = ["human", ...form.levels, canInvite && "open"];
  /** @type {(seat: FormSeat) => FormSeat} */
  const present = (seat) => {
    const known = form.household.find(({ id, former_ids }) =>
      [id, ...former_ids].includes(seat.player ?? ""),
    );
    if (known) return { ...seat, player: known.id };
    const isGone = seat.player || !possible.includes(seat.who);
    return isGone ? { ...seat, ...NOBODY, who: "human", name: "" } : seat;
  };
  const next = {
    ...form,
    seats: seats.slice(0, MOST).map(present),
    first,
    options: { ...form.options, ...options },
    helps: { ...helps },
    pace: pace === "slow" ? pace : form.pace,
    days: DAYS.includes(days) ? days : 0,
  };
  if (Array.isArray(board?.rows)) return withFile(next, `${board.name}`, board.rows);
  return next.boards.some(({ id }) => id === board?.id) ? onBoard(next, board.id) : next;
}

/**
 * The shipped and saved boards, and the unsaved changes to one if the editor asked for them.
 * @param {Shelf} shelf
 * @param {Map<string, Draft>} drafts
 * @param {string | null} wanted
 * @returns {Offered[]}
 */
export function offeredBoards({ shipped, own }, drafts, wanted) {
  const saved = own.find(({ id }) => wanted === `${id}-changed`);
  const draft = saved && drafts.get(saved.id);
  if (!draft) return [...shipped, ...own];
  const [name, rows] = [draft.name.trim() || saved.name, rowsOf(draft.sheet)];
  return [...shipped, ...own, { id: `${wanted}`, name, rows, from: "draft" }];
}

/** @type {(form: Form, offered: Offered[], about: About) => Form} */
export function withChoices(form, offered, { has_engine }) {
  const boards = [...offered, ...form.boards.filter(({ from }) => from === "file")];
  const levels = playableLevels(has_engine);
  return onBoard({ ...form, boards, levels, hasEngine: has_engine }, form.board);
}

/** @type {(form: Form, names: string[]) => Form} */
export function withOwnBots(form, names) {
  return { ...form, levels: [...new Set([...form.levels, ...names])] };
}

/** @type {(form: Form, board: string) => Form} */
export function onBoard(form, board) {
  const mode = form.boards.some(({ id }) => id === board) ? "ready" : "board_gone";
  return { ...form, mode, board };
}

/** @type {(form: Form, name: string, rows: string[]) => Form} */
export function withFile(form, name, rows) {
  const id = `file ${form.boards.filter(({ from }) => from === "file").length}`;
  return onBoard({ ...form, boards: [...form.boards, { id, name, rows, from: "file" }] }, id);
}

/** @type {(form: Form) => Form} */
export function withSeat(form) {
  const { seats } = form;
  const id = Math.max(...seats.map((seat) => seat.id)) + 1;
  const dragon = LOOKS.find((free) => seats.every((seat) => seat.dragon !== free));
  if (!dragon) return form;
  return { ...form, seats: [...seats, { id, who: "human", name: "", dragon, handicap: 0 }] };
}

/**
 * One of the last two seats stays, and is only emptied.
 * @type {(form: Form, seat: FormSeat) => Form}
 */
export function withoutSeat(form, leaving) {
  if (form.seats.length === FEWEST)
    return seatChanged(form, leaving, { ...NOBODY, who: "human", name: "", handicap: 0 });
  const { id } = leaving;
  const seats = form.seats.filter((seat) => seat.id !== id);
  const first = form.first === `${id}` ? `${seats[0].id}` : form.first;
  const helps = Object.entries(form.helps).map(([help, to]) => [
    help,
    to === `${id}` ? "none" : to,
  ]);
  return { ...form, seats, first, helps: Object.fromEntries(helps) };
}

/**
 * Whoever had the dragon that this player picks gets the player's old one.
 * @type {(form: Form, seat: FormSeat, changes: Partial<FormSeat>) => Form}
 */
export function seatChanged(form, { id, dragon }, changes) {
  const seats = form.seats.map((seat) => {
    if (seat.id === id) return { ...seat, ...changes };
    return seat.dragon === changes.dragon ? { ...seat, dragon } : seat;
  });
  return { ...form, seats };
}

/**
 * A player who has been deleted since the form was last open stays in it as a guest, and a typed
 * name that has become a player's seats them.
 * @type {(form: Form, household: Player[]) => Form}
 */
export function withHousehold(form, household) {
  const seats = form.seats.map((seat) => {
    const known = household.find(({ id }) => id === seat.player);
    if (known) return { ...seat, name: known.name ?? seat.name };
    return seat.player ? { ...seat, player: undefined, guest: true } : seat;
  });
  let next = { ...form, household, seats };
  for (const [index, { player, name }] of seats.entries())
    if (!player) next = named(next, next.seats[index], name);
  return next;
}

/** @type {(seat: FormSeat) => boolean} */
export const isEmpty = ({ who, name, player }) => who === "human" && !name.trim() && !player;

/**
 * The form with a seat that nobody has yet, and that seat, unless all five are taken.
 * @type {(form: Form) => [Form, FormSeat | undefined]}
 */
export function withRoom(form) {
  const next = form.seats.some(isEmpty) ? form : withSeat(form);
  return [next, next.seats.find(isEmpty)];
}

const NOBODY = { player: undefined, unnamed: undefined, guest: false };

/**
 * A player brings their dragon, unless another player at the table has it.
 * @type {(form: Form, seat: FormSeat, player: Profile, changes: Partial<FormSeat>) => Form}
 */
function sitting(form, seat, { id, dragon }, changes) {
  const isTaken = form.seats.some(
    (one) => one.id !== seat.id && one.player && one.dragon === dragon,
  );
  const brings = seat.player !== id && !isTaken;
  return seatChanged(form, seat, { ...changes, player: id, ...(brings && { dragon }) });
}

/**
 * The player takes the first empty seat, or a new one.
 * @type {(form: Form, player: Profile) => Form}
 */
export function withPlayer(form, player) {
  const { id, name } = player;
  if (form.seats.some((seat) => seat.player === id)) return form;
  const [roomy, seat] = withRoom(form);
  if (!seat) return form;
  return sitting(roomy, seat, player, {
    ...NOBODY,
    name: name ?? "",
    ...(!name && { unnamed: id }),
  });
}

/**
 * Typing a player's name seats that player. The unnamed player stays seated under any other name.
 * @type {(form: Form, seat: FormSeat, name: string) => Form}
 */
export function named(form, seat, name) {
  if (seat.who !== "human" || seat.guest) return seatChanged(form, seat, { name });
  const standing = form.household.filter(({ id }) =>
    form.seats.every((other) => other.id === seat.id || other.player !== id),
  );
  const isPlayers = name.trim() && findByName(form.household, name);
  const player = isPlayers
    ? findByName(standing, name)
    : standing.find((one) => one.id === seat.unnamed && !one.name);
  return player
    ? sitting(form, seat, player, { name })
    : seatChanged(form, seat, { name, player: undefined });
}

/**
 * What the game's start makes of a typed name that has not seated a player of that name: a new
 * player, or the unnamed one's name; or else a guest, as a namesake or for want of room.
 * @type {(form: Form, seat: FormSeat) => "player" | "named" | "namesake" | "extra" | undefined}
 */
export function becomes(form, seat) {
  const { seats, household } = form;
  const known = household.find(({ id }) => id === seat.player);
  if (seat.who !== "human" || seat.guest || !seat.name.trim() || known?.name) return undefined;
  if (known) return "named";
  const earlier = seats.slice(0, seats.indexOf(seat)).filter((one) => becomes(form, one));
  const others = [...earlier, ...seats.filter(({ player }) => player)];
  if (others.some(({ name }) => isSameName(name, seat.name))) return "namesake";
  if (findByName(household, seat.name)) return undefined;
  const added = earlier.filter((one) => becomes(form, one) === "player");
  return household.length + added.length < HOUSEHOLD ? "player" : "extra";
}

/**
 * `who` may also be "guest".
 * @type {(form: Form, seat: FormSeat, who: string) => Form}
 */
export function takenBy(form, seat, who) {
  if (who === "guest") return seatChanged(form, seat, { ...NOBODY, who: "human", guest: true });
  const others = form.seats.filter(({ id }) => id !== seat.id).map(({ dragon }) => dragon);
  const dragon = form.levels.includes(who) ? lookFor(who, others) : seat.dragon;
  const name = seat.player ? "" : seat.name;
  const changes = { ...NOBODY, who, dragon };
  return named(seatChanged(form, seat, changes), { ...seat, ...changes }, name);
}

/**
 * Every computer gets the level that suits the first of the household's players at the table. If
 * there is no computer yet, one sits down. In a game of two, the match also says who starts,
 * and with which cards the computer does.
 * @type {(form: Form) => Form}
 */
export function matched(form) {
  const me = form.seats.find(({ player }) => player) ?? people(form)[0];
  const { level, starts, without_cards } =
    form.household.find(({ id }) => id === me?.player)?.next_match ?? FIRST_MATCH;
  const rivalsIn = (/** @type {Form} */ { seats, levels }) => {
    const computers = seats.filter(({ who }) => levels.includes(who));
    return computers.length
      ? computers
      : seats.filter((one) => one !== me && isEmpty(one)).slice(-1);
  };
  const roomy = rivalsIn(form).length ? form : withSeat(form);
  const rivals = rivalsIn(roomy);
  const next = rivals.reduce((state, seat) => takenBy(state, seat, level), roomy);
  if (!me || next.seats.length > FEWEST) return next;
  const handicap = without_cards ? HANDICAPS.length - 1 : 0;
  return {
    ...seatChanged(next, rivals[0], { handicap }),
    first: `${(starts ? me : rivals[0]).id}`,
  };
}

/** @type {(form: Form) => FormSeat[]} */
const people = ({ seats, levels }) => seats.filter(({ who }) => !levels.includes(who));

/**
 * The players who could have this help alone. A holder is opened for those who share its screen.
 * @type {(form: Form, help: Help) => FormSeat[]}
 */
export function candidates(form, help) {
  const found = people(form).filter(({ who }) => help === "hints" || who === "human");
  return found.length > 1 ? found : [];
}

/**
 * Unless they were chosen, hints are only for someone who is alone with the computer.
 * @type {(form: Form, help: Help) => string}
 */
export function helped(form, help) {
  if (form.options.as_in_box) return "none";
  const possible = ["none", "all", ...candidates(form, help).map(({ id }) => `${id}`)];
  const usual = help === "hints" && people(form).length <= 1 ? "all" : "none";
  return possible.find((to) => to === form.helps[help]) ?? usual;
}

/** @type {(form: Form) => boolean} */
export const isShared = ({ seats }) => seats.some(({ who }) => who === "open");

/** @type {(form: Form) => boolean} */
export const isSlow = (form) => form.pace === "slow" && isShared(form);

/**
 * The request for the table. Whoever starts has seat 1, and the others keep their order.
 * @param {Form} form
 * @param {number} lot from 0 up to 1
 * @returns {Calls["create_table"]["args"]}
 */
export function tableOf(form, lot) {
  const { seats, first, boards, board } = form;
  const [hints, opened] = [helped(form, "hints"), helped(form, "open_holders")];
  const options = {
    ...form.options,
    hints: hints === "all",
    open_holders: opened === "all",
    ...(form.options.as_in_box && { memory_aid: false }),
    ...(isSlow(form) && { lightning_seconds: null, turn_seconds: null }),
  };
  const chosen = seats.findIndex(({ id }) => `${id}` === first);
  const turn = chosen < 0 ? Math.floor(lot * seats.length) : chosen;
  /** @type {(seat: FormSeat) => NewSeatSent} */
  const seatOf = ({ id, who, name, player, dragon, handicap }) => {
    const seat = {
      dragon,
      ...(handicap > 0 && HANDICAPS[handicap]),
      ...(hints === `${id}` && { hints: true }),
      ...(opened === `${id}` && { open_holder: true }),
    };
    if (who === "open") return { kind: who, ...seat };
    const called = { name: name.trim() || null, ...(player && { player }), ...seat };
    return who === "human" ? { kind: who, ...called } : { kind: "bot", level: who, ...called };
  };
  const inTurn = [...seats.slice(turn), ...seats.slice(0, turn)].map(seatOf);
  const other = boards.find(({ id }) => id === board && id !== CLASSIC);
  return {
    seats: inTurn,
    options,
    fewer_questions: true,
    ...(isSlow(form) && { pace: "slow", days: form.days || null }),
    ...(other && { board: other.rows.join("\n"), board_name: other.name }),
  };
}

/**
 * Whether a table is just what this request would make.
 * @param {Table} table
 * @param {Calls["create_table"]["args"]} request
 * @param {Form} form which made the request
 */
export function isAsAsked(table, { seats, options }, { boards, board }) {
  const agrees = (/** @type {any} */ found, /** @type {object} */ wanted) =>
    Object.entries(wanted).every(([name, value]) => found[name] === value);
  return (
    `${table.board.rows}` === `${boards.find(({ id }) => id === board)?.rows}` &&
    agrees(table.options, {
      lightning_seconds: null,
      turn_seconds: null,
      as_in_box: false,
      ...options,
    }) &&
    seats.every(
      ({ kind, dragon, storms = HANDICAPS[0].storms, lightning = HANDICAPS[0].lightning }, index) =>
        agrees(table.seats[index], { kind, look: dragon, storms, lightning }),
    )
  );
}
