/** The state of the new-game form: who plays, who starts, on which board, with which options. */

/** @import { Calls, NewSeatSent, OptionsSent } from "../api/types.js" */
/** @import { Draft, Kept, Shelf } from "../workshop/shelf.js" */

import { rowsOf } from "../workshop/sheet.js";

/**
 * @typedef {object} Player
 * @property {number} id
 * @property {string} who "human", "open" or a level
 * @property {string} name
 * @property {number} dragon
 *
 * @typedef {Kept & {from?: "file" | "draft"}} Offered
 *
 * @typedef {object} Form
 * @property {"ready" | "board_gone"} mode a board that is gone is never replaced unasked
 * @property {Player[]} players
 * @property {string} first a player's id, or "lot"
 * @property {OptionsSent} options without `hints`, they are on only against the computer
 * @property {Offered[]} boards
 * @property {string} board the chosen one's id
 * @property {number} nameLength
 */

export const CLASSIC = "classic";
export const DRAGONS = [1, 2, 3, 4, 5];

/** @type {(name: string, board: string | null) => Form} */
export const newForm = (name, board) => ({
  mode: "ready",
  players: [
    { id: 1, who: "human", name, dragon: 1 },
    { id: 2, who: "human", name: "", dragon: 2 },
  ],
  first: "1",
  options: { memory_aid: true, open_holders: false },
  boards: [],
  board: board ?? CLASSIC,
  nameLength: 0,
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

/** @type {(form: Form, offered: Offered[], nameLength: number) => Form} */
export function withBoards(form, offered, nameLength) {
  const boards = [...offered, ...form.boards.filter(({ from }) => from === "file")];
  return onBoard({ ...form, boards, nameLength }, form.board);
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
  const dragon = DRAGONS.find((free) => players.every((player) => player.dragon !== free));
  return dragon ? { ...form, players: [...players, { id, who: "human", name: "", dragon }] } : form;
}

/** @type {(form: Form, player: Player) => Form} */
export function withoutPlayer(form, { id }) {
  const players = form.players.filter((player) => player.id !== id);
  return { ...form, players, first: form.first === `${id}` ? `${players[0].id}` : form.first };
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

/**
 * The request for the table. Whoever starts has seat 1, and the others keep their order.
 * @param {Form} form
 * @param {number} lot from 0 up to 1
 * @returns {Calls["create_table"]["args"]}
 */
export function tableOf({ players, first, options, boards, board }, lot) {
  const chosen = players.findIndex(({ id }) => `${id}` === first);
  const turn = chosen < 0 ? Math.floor(lot * players.length) : chosen;
  /** @type {(player: Player) => NewSeatSent} */
  const seatOf = ({ who, name, dragon }) => {
    if (who === "open") return { kind: who, dragon };
    const looks = { name: name.trim() || null, dragon };
    return who === "human" ? { kind: who, ...looks } : { kind: "bot", level: who, ...looks };
  };
  const seats = [...players.slice(turn), ...players.slice(0, turn)].map(seatOf);
  const other = boards.find(({ id }) => id === board && id !== CLASSIC);
  return { seats, options, ...(other && { board: other.rows.join("\n"), board_name: other.name }) };
}
