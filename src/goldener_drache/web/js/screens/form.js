/** The state of the new-game form: who plays, who starts, on which board, with which options. */

/** @import { About, Calls, CardsDocument, NewSeatSent, OptionsSent } from "../api/types.js" */
/** @import { Draft, Kept, Shelf } from "../workshop/shelf.js" */

import { LOOKS } from "../board/pieces.js";
import { rowsOf } from "../workshop/sheet.js";

/**
 * @typedef {object} Player
 * @property {number} id
 * @property {string} who "human", "open" or a level
 * @property {string} name
 * @property {number} dragon
 * @property {number} handicap an index into the form's `handicaps`
 *
 * @typedef {Kept & {from?: "file" | "draft"}} Offered
 *
 * @typedef {"open_holders" | "hints"} Help
 *
 * @typedef {object} Form
 * @property {"ready" | "board_gone"} mode a board that is gone is never replaced unasked
 * @property {Player[]} players
 * @property {string} first a player's id, or "lot"
 * @property {OptionsSent} options those that can only be for the whole table
 * @property {Partial<Record<Help, string>>} helps "none", "all" or a player's id
 * @property {Offered[]} boards
 * @property {string} board the chosen one's id
 * @property {number} nameLength
 * @property {string[]} levels
 * @property {boolean} hasEngine without it there are no hints to give
 * @property {CardsDocument[]} handicaps the cards to start with, from all to none
 */

export const CLASSIC = "classic";

/** @type {(name: string, board: string | null) => Form} */
export const newForm = (name, board) => ({
  mode: "ready",
  players: [
    { id: 1, who: "human", name, dragon: 1, handicap: 0 },
    { id: 2, who: "human", name: "", dragon: 2, handicap: 0 },
  ],
  first: "1",
  options: { memory_aid: true },
  helps: {},
  boards: [],
  board: board ?? CLASSIC,
  nameLength: 0,
  levels: [],
  hasEngine: false,
  handicaps: [],
});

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
export function withChoices(form, offered, { limits, levels, has_engine, handicaps }) {
  const boards = [...offered, ...form.boards.filter(({ from }) => from === "file")];
  return onBoard(
    { ...form, boards, levels, hasEngine: has_engine, handicaps, nameLength: limits.name_length },
    form.board,
  );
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
export function withPlayer(form) {
  const { players } = form;
  const id = Math.max(...players.map((player) => player.id)) + 1;
  const dragon = LOOKS.find((free) => players.every((player) => player.dragon !== free));
  if (!dragon) return form;
  return { ...form, players: [...players, { id, who: "human", name: "", dragon, handicap: 0 }] };
}

/** @type {(form: Form, player: Player) => Form} */
export function withoutPlayer(form, { id }) {
  const players = form.players.filter((player) => player.id !== id);
  const first = form.first === `${id}` ? `${players[0].id}` : form.first;
  const helps = Object.entries(form.helps).map(([help, to]) => [
    help,
    to === `${id}` ? "none" : to,
  ]);
  return { ...form, players, first, helps: Object.fromEntries(helps) };
}

/**
 * Whoever had the dragon that this player picks gets the player's old one.
 * @type {(form: Form, player: Player, changes: Partial<Player>) => Form}
 */
export function playerChanged(form, { id, dragon }, changes) {
  const players = form.players.map((player) => {
    if (player.id === id) return { ...player, ...changes };
    return player.dragon === changes.dragon ? { ...player, dragon } : player;
  });
  return { ...form, players };
}

/** @type {(form: Form) => Player[]} */
const people = ({ players, levels }) => players.filter(({ who }) => !levels.includes(who));

/**
 * The players who could have this help alone. A holder is opened for those who share its screen.
 * @type {(form: Form, help: Help) => Player[]}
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
  const possible = ["none", "all", ...candidates(form, help).map(({ id }) => `${id}`)];
  const usual = help === "hints" && people(form).length <= 1 ? "all" : "none";
  return possible.find((to) => to === form.helps[help]) ?? usual;
}

/**
 * The request for the table. Whoever starts has seat 1, and the others keep their order.
 * @param {Form} form
 * @param {number} lot from 0 up to 1
 * @returns {Calls["create_table"]["args"]}
 */
export function tableOf(form, lot) {
  const { players, first, boards, board, handicaps } = form;
  const [hints, opened] = [helped(form, "hints"), helped(form, "open_holders")];
  const options = { ...form.options, hints: hints === "all", open_holders: opened === "all" };
  const chosen = players.findIndex(({ id }) => `${id}` === first);
  const turn = chosen < 0 ? Math.floor(lot * players.length) : chosen;
  /** @type {(player: Player) => NewSeatSent} */
  const seatOf = ({ id, who, name, dragon, handicap }) => {
    const seat = {
      dragon,
      ...(handicap > 0 && handicaps[handicap]),
      ...(hints === `${id}` && { hints: true }),
      ...(opened === `${id}` && { open_holder: true }),
    };
    if (who === "open") return { kind: who, ...seat };
    const named = { name: name.trim() || null, ...seat };
    return who === "human" ? { kind: who, ...named } : { kind: "bot", level: who, ...named };
  };
  const seats = [...players.slice(turn), ...players.slice(0, turn)].map(seatOf);
  const other = boards.find(({ id }) => id === board && id !== CLASSIC);
  return { seats, options, ...(other && { board: other.rows.join("\n"), board_name: other.name }) };
}
