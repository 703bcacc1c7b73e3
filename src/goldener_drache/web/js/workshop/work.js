/** The board on the workbench: its draft, the steps to undo, and its saved form. */

/** @import { Sheet } from "./sheet.js" */
/** @import { Draft, Kept, Shelf } from "./shelf.js" */

import { t } from "../lib/i18n.js";
import { OPEN, rowsOf, sheetOf } from "./sheet.js";
import { deleteBoard, drafts, keepDraft, newDraftId, saveBoard } from "./shelf.js";

const EMPTY = Array(10).fill(OPEN.repeat(10));

export class Work {
  /** @type {Sheet[]} */
  past = [];
  /** @type {Sheet[]} */
  future = [];

  /**
   * @param {Shelf} shelf
   * @param {string} id from the address
   */
  static find(shelf, id) {
    const origin = [...shelf.shipped, ...shelf.own].find((board) => board.id === id);
    const draft = drafts().get(id);
    return origin || draft || id === "new" ? new Work(shelf, id, origin, draft) : null;
  }

  /**
   * @param {Shelf} shelf
   * @param {string} id
   * @param {Kept | undefined} origin the shipped or saved board that the work began with
   * @param {Draft | undefined} draft
   */
  constructor(shelf, id, origin, draft) {
    this.shelf = shelf;
    this.origin = origin;
    this.address = id;
    this.draftId = draft || this.saved ? id : newDraftId();
    this.name = draft?.name ?? this.saved?.name ?? "";
    this.sheet = draft?.sheet ?? sheetOf(origin?.rows ?? EMPTY);
  }

  get rows() {
    return rowsOf(this.sheet);
  }

  /** One's own board, which saving replaces. A shipped one is copied instead. */
  get saved() {
    return this.origin?.key ? this.origin : undefined;
  }

  get changed() {
    const sameName = this.name.trim() === (this.saved?.name ?? "");
    return !sameName || `${this.rows}` !== `${this.origin?.rows ?? EMPTY}`;
  }

  /** The name as typed, or else one that no other board has. */
  get title() {
    let name = this.name.trim() || t("workshop.my_board");
    const taken = this.shelf.own.filter(({ id }) => id !== this.saved?.id).map((own) => own.name);
    for (let n = 2; !this.name.trim() && taken.includes(name); n++) {
      name = `${t("workshop.my_board")} ${n}`;
    }
    return name;
  }

  /** @param {Sheet} sheet */
  edit(sheet) {
    if (`${rowsOf(sheet)}` === `${this.rows}`) return;
    this.past.push(this.sheet);
    this.future = [];
    this.sheet = sheet;
    this.#keep();
  }

  /** @param {string} name */
  rename(name) {
    this.name = name;
    this.#keep();
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const sheet = from.pop();
    if (!sheet) return false;
    to.push(this.sheet);
    this.sheet = sheet;
    this.#keep();
    return true;
  }

  revert() {
    this.name = this.saved?.name ?? "";
    this.edit(sheetOf(this.origin?.rows ?? EMPTY));
    this.#keep();
  }

  async save() {
    const typed = this.name;
    this.origin = await saveBoard(this.saved, { name: this.title, rows: this.rows });
    if (this.name === typed) this.name = this.origin.name;
    keepDraft(this.draftId, null);
    this.draftId = this.origin.id;
    this.#keep();
  }

  async delete() {
    if (this.saved) await deleteBoard(this.saved);
    keepDraft(this.draftId, null);
  }

  /** Store what is unsaved, and show the address at which a reload finds it. */
  #keep() {
    keepDraft(this.draftId, this.changed ? { name: this.name, sheet: this.sheet } : null);
    const address = this.changed ? this.draftId : (this.origin?.id ?? "new");
    const stillHere = location.hash.split("?")[0] === `#/boards/${this.address}`;
    if (stillHere && address !== this.address)
      history.replaceState(null, "", `#/boards/${address}`);
    this.address = address;
  }
}
