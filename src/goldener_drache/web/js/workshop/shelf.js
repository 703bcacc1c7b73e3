/** Where boards are kept: shipped and saved ones on the server, unsaved drafts in this browser. */

/** @import { Sheet } from "./sheet.js" */

import { ownerKeys } from "../api/keys.js";
import { call } from "../api/transport.js";
import { hasMessage, t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";

/**
 * @typedef {{name: string, rows: string[]}} Content
 * @typedef {Content & {id: string, key?: string}} Kept `key` is its owner's
 * @typedef {{name: string, sheet: Sheet, base?: Content, sent?: Kept}} Draft see `Work`
 * @typedef {object} Limits
 * @property {number} size
 * @property {Record<string, number>} starts
 * @property {number} name_length
 * @property {number} trial_games
 * @typedef {{shipped: Kept[], own: Kept[], limits: Limits}} Shelf
 */

/** @returns {Promise<Shelf>} */
export async function loadShelf() {
  const [{ boards, limits }, own] = await Promise.all([call("shipped_boards"), ownBoards()]);
  return { shipped: boards, own, limits };
}

/** @returns {Promise<Kept[]>} */
export async function ownBoards() {
  const lists = ownerKeys().map(async (key) => {
    const { boards } = await call("my_boards", {}, { key });
    return boards.map((/** @type {Kept} */ board) => ({ ...board, key }));
  });
  return (await Promise.all(lists)).flat();
}

/** @param {Kept} board */
export function nameOf({ id, name, key }) {
  return !key && hasMessage(`board.${id}`) ? t(`board.${id}`) : name;
}

/** The page makes it, so that a save which is sent twice still adds one board. */
export function newBoardId() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return [...bytes].map((byte) => "abcdefghijklmnopqrstuvwxyz234567"[byte % 32]).join("");
}

/**
 * By the id of the saved board that they change, or by one of their own.
 * @returns {Map<string, Draft>}
 */
export function drafts() {
  return new Map(Object.entries(setting("drafts")).filter(([, draft]) => isWhole(draft)));
}

/**
 * One damaged draft must not shut the owner out of the other boards.
 * @param {any} draft
 */
function isWhole(draft) {
  const { cells, width, height } = draft?.sheet ?? {};
  const texts = Array.isArray(cells) && [draft.name, ...cells].every((x) => typeof x === "string");
  return texts && [width, height].every((size) => Number.isInteger(size) && size > 0);
}

/**
 * @param {string} id
 * @param {Draft | null} draft null forgets it
 */
export function keepDraft(id, draft) {
  const { [id]: _, ...others } = setting("drafts");
  remember("drafts", draft ? { ...others, [id]: draft } : others);
}

export function newDraftId() {
  return `draft-${Date.now().toString(36)}`;
}

/**
 * Keep a new draft, and go to it.
 * @param {Draft} draft
 */
export function startDraft(draft) {
  const id = newDraftId();
  keepDraft(id, draft);
  location.hash = `#/boards/${id}`;
}
