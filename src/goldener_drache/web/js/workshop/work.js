/** The editor's state, and what happens to the board in it: edits, undo, and saving. */

/** @import { Photo } from "./photo.js" */
/** @import { Place, Sheet } from "./sheet.js" */
/** @import { Draft, Kept, Shelf } from "./shelf.js" */
/** @import { DrawingSent, Trial } from "../api/types.js" */
/** @import { Verdict } from "./verdict.js" */

import { t } from "../lib/i18n.js";
import { OPEN, rowsOf, sheetOf } from "./sheet.js";

/**
 * @typedef {object} Work
 * @property {"resting" | "painting" | "testing"} mode
 * @property {Shelf} shelf
 * @property {Kept} [origin] the shipped or saved board that is being changed
 * @property {DrawingSent} [base] the saved board as the changes found it: a save replaces no other
 * @property {Kept} [sent] a save that has had no answer, and may or may not have arrived
 * @property {string} draftId
 * @property {string} name as typed
 * @property {Sheet} sheet
 * @property {Sheet[]} past
 * @property {Sheet[]} future
 * @property {string} brush
 * @property {boolean} mirror
 * @property {Place} cursor
 * @property {Place[]} stroke while painting: the drag, which is no edit until it ends
 * @property {Place & {symbol: string}} [painted] the end of the last stroke, for a screen reader
 * @property {Photo | null} photo under the grid, to trace
 * @property {Verdict} verdict
 * @property {number} players of the test
 * @property {number} goal while testing: how many games there will be
 * @property {Record<string, Trial>} results by players and rows, so that an undo brings them back
 */

const EMPTY = Array(10).fill(OPEN.repeat(10));
const STACKS = /** @type {const} */ ({ undo: ["past", "future"], redo: ["future", "past"] });

/**
 * @param {Shelf} shelf
 * @param {string} id from the address
 * @param {Draft | undefined} draft the one with this id
 * @param {string} spareId for the draft of a board that has none yet
 * @returns {Work | null} null if there is no such board
 */
export function opened(shelf, id, draft, spareId) {
  const origin = [...shelf.shipped, ...shelf.own].find((board) => board.id === id);
  if (!origin && !draft && id !== "new") return null;
  const saved = savedOf({ origin });
  /** @type {Work} */
  const work = {
    mode: "resting",
    shelf,
    origin,
    base: draft?.base ?? (saved && { name: saved.name, rows: saved.rows }),
    sent: draft?.sent,
    draftId: draft || saved ? id : spareId,
    name: draft?.name ?? saved?.name ?? "",
    sheet: draft?.sheet ?? sheetOf(origin?.rows ?? EMPTY),
    past: [],
    future: [],
    brush: "V",
    mirror: false,
    cursor: { column: 0, row: 0 },
    stroke: [],
    photo: null,
    verdict: { faults: [] },
    players: 2,
    goal: 0,
    results: {},
  };
  return recovered(work, shelf.own);
}

/**
 * One's own board, which saving replaces. A shipped one is copied instead.
 * @param {Pick<Work, "origin">} work
 */
export function savedOf({ origin }) {
  return origin?.key ? origin : undefined;
}

/** @param {Work} work */
export function isChanged(work) {
  const sameName = work.name.trim() === (savedOf(work)?.name ?? "");
  return !sameName || `${rowsOf(work.sheet)}` !== `${work.origin?.rows ?? EMPTY}`;
}

/**
 * The name as typed, or else one that no other board has.
 * @param {Work} work
 */
export function titleOf({ name: typed, shelf, origin }) {
  let name = typed.trim() || t("workshop.my_board");
  const taken = shelf.own.filter(({ id }) => id !== origin?.id).map((own) => own.name);
  for (let n = 2; !typed.trim() && taken.includes(name); n++) {
    name = `${t("workshop.my_board")} ${n}`;
  }
  return name;
}

/**
 * What the browser keeps of the work, if it is not all saved.
 * @type {(work: Work) => Draft | null}
 */
export function draftOf(work) {
  const { name, sheet, base, sent } = work;
  return isChanged(work) ? { name, sheet, base, sent } : null;
}

/**
 * The id at which a reload finds the work.
 * @param {Work} work
 */
export function addressOf(work) {
  return isChanged(work) ? work.draftId : (work.origin?.id ?? "new");
}

/** @type {(work: Work, changes: Partial<Work>) => Work} */
export const changed = (work, changes) => ({ ...work, ...changes });

/**
 * Figures belong to one board, so an edit stops its test.
 * @type {(work: Work, sheet: Sheet) => Work}
 */
export function edited(work, sheet) {
  if (`${rowsOf(sheet)}` === `${rowsOf(work.sheet)}`) return work;
  return { ...work, mode: "resting", sheet, past: [...work.past, work.sheet], future: [] };
}

/** @type {(work: Work, way: "undo" | "redo") => Work} */
export function stepped(work, way) {
  const [from, to] = STACKS[way];
  const sheet = work[from].at(-1);
  const steps = { [from]: work[from].slice(0, -1), [to]: [...work[to], work.sheet] };
  return sheet ? { ...work, ...steps, mode: "resting", sheet } : work;
}

/** @type {(work: Work) => Work} */
export function reverted(work) {
  const saved = savedOf(work);
  return saved ? edited(savedAs({ ...work, name: "" }, saved), sheetOf(saved.rows)) : work;
}

/**
 * The same drawing as a new board, with a draft and a name of its own.
 * @type {(work: Work, draftId: string, name: string) => Work}
 */
export function detached(work, draftId, name) {
  return { ...work, origin: undefined, base: undefined, sent: undefined, draftId, name };
}

/**
 * What was drawn or typed while the save was on its way stays, as a change.
 * @type {(work: Work, saved: Kept) => Work}
 */
export function savedAs(work, saved) {
  const { id: draftId, name, rows } = saved;
  const typed = work.name.trim() ? work.name : name;
  return { ...work, origin: saved, base: { name, rows }, sent: undefined, draftId, name: typed };
}

/**
 * Find out from the owner's boards whether a save without an answer did arrive.
 * @type {(work: Work, own: Kept[]) => Work}
 */
export function recovered(work, own) {
  const { sent } = work;
  const found = sent && own.find(({ id }) => id === sent.id);
  if (!found) return work;
  const same = found.name === sent.name && `${found.rows}` === `${sent.rows}`;
  return same ? savedAs(work, found) : { ...work, sent: undefined };
}
