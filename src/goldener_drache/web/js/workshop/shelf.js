/** Where boards are kept: shipped and saved ones on the server, unsaved drafts in this browser. */

/** @import { Sheet } from "./sheet.js" */

import { ownerKeys, Refused, request } from "../lib/api.js";
import { hasMessage, t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";

/**
 * @typedef {{id: string, name: string, rows: string[], key?: string}} Kept `key` is its owner's
 * @typedef {{name: string, sheet: Sheet}} Draft
 * @typedef {object} Limits
 * @property {number} size
 * @property {Record<string, number>} starts
 * @property {number} name_length
 * @property {number} trial_games
 * @typedef {{shipped: Kept[], own: Kept[], limits: Limits}} Shelf
 */

/** @returns {Promise<Shelf>} */
export async function loadShelf() {
  const ownedBy = async (/** @type {string} */ key) =>
    (await request("GET", "my/boards", { key })).boards.map((/** @type {Kept} */ board) => ({
      ...board,
      key,
    }));
  const [{ boards, limits }, ...own] = await Promise.all([
    request("GET", "boards"),
    ...ownerKeys().map(ownedBy),
  ]);
  return { shipped: boards, own: own.flat(), limits };
}

/** @param {Kept} board */
export function nameOf({ id, name, key }) {
  return !key && hasMessage(`board.${id}`) ? t(`board.${id}`) : name;
}

/**
 * Save over `old`, or as a new board if there is none or it was deleted meanwhile.
 * @param {Kept | undefined} old
 * @param {{name: string, rows: string[]}} body
 * @returns {Promise<Kept>}
 */
export async function saveBoard(old, body) {
  try {
    if (old) {
      await request("PUT", `my/boards/${old.id}`, { body, key: old.key });
      return { ...old, ...body };
    }
  } catch (error) {
    if (!isGone(error)) throw error;
  }
  const { id } = await request("POST", "my/boards", { body });
  return { ...body, id, key: ownerKeys()[0] };
}

/** @param {Kept} board */
export async function deleteBoard({ id, key }) {
  await request("DELETE", `my/boards/${id}`, { key }).catch((error) => {
    if (!isGone(error)) throw error;
  });
}

/** @param {unknown} error */
function isGone(error) {
  return error instanceof Refused && error.refusal.code === "no_such_board";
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
