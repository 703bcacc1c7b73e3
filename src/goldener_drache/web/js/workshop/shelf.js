/** Where boards are kept: shipped and saved ones on the server, unsaved drafts in this browser. */

/** @import { DrawingSent, NamedBoard, OwnBoards } from "../api/types.js" */
/** @import { Sheet } from "./sheet.js" */

import { newId, ownerKeys } from "../api/keys.js";
import { call } from "../api/transport.js";
import { hasMessage, t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";

/**
 * @typedef {NamedBoard & {key?: string}} Kept `key` is its owner's
 * @typedef {{name: string, sheet: Sheet, base?: DrawingSent, sent?: Kept}} Draft see `Work`
 * @typedef {{own: Kept[], damaged: {id: string, key: string}[]}} Owned
 * @typedef {Owned & {shipped: Kept[]}} Shelf
 */

/** @returns {Promise<Shelf>} */
export async function loadShelf() {
  const [{ boards }, owned] = await Promise.all([call("shipped_boards"), ownBoards()]);
  return { shipped: boards, ...owned };
}

/** @returns {Promise<Owned>} */
export async function ownBoards() {
  const { own, damaged } = await ofEveryKey();
  return { own: own.filter((board) => own.find(({ id }) => id === board.id) === board), damaged };
}

/** @param {string} board */
export async function deleteBoard(board) {
  for (const { id, key } of (await ofEveryKey()).own) {
    if (id === board) await call("delete_board", { board }, { key });
  }
}

/**
 * An earlier key that was brought along keeps its copy of each board.
 * @returns {Promise<Owned>}
 */
async function ofEveryKey() {
  const keys = ownerKeys();
  /** @type {OwnBoards[]} */
  const lists = await Promise.all(keys.map((key) => call("my_boards", {}, { key })));
  return {
    own: lists.flatMap(({ boards }, n) => boards.map((board) => ({ ...board, key: keys[n] }))),
    damaged: lists.flatMap(({ damaged }, n) => damaged.map((id) => ({ id, key: keys[n] }))),
  };
}

/** @param {Kept} board */
export function nameOf({ id, name, key }) {
  return !key && hasMessage(`board.${id}`) ? t(`board.${id}`) : name;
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
function keepDraft(id, draft) {
  const { [id]: _, ...others } = setting("drafts");
  remember("drafts", draft ? { ...others, [id]: draft } : others);
}

/** One editor's access to the stored drafts. It never replaces or removes another tab's drawing. */
export class DraftKeeper {
  /** The drawing that this editor opened, or stored last. */
  #own;

  /** @param {Draft | undefined} opened */
  constructor(opened) {
    this.#own = drawingOf(opened);
  }

  /**
   * Whether another tab has stored a different drawing under this id.
   * @param {string} id
   */
  isTaken(id) {
    const stored = drafts().get(id);
    return stored !== undefined && drawingOf(stored) !== this.#own;
  }

  /**
   * @param {string} id
   * @param {Draft | null} draft null forgets it
   */
  keep(id, draft) {
    if (this.isTaken(id)) return;
    keepDraft(id, draft);
    if (draft) this.#own = drawingOf(draft);
  }
}

/** @param {Draft | undefined} draft */
function drawingOf(draft) {
  return JSON.stringify([draft?.name, draft?.sheet]);
}

export function newDraftId() {
  return `draft-${newId()}`;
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
