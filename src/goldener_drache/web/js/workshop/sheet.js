/** The sheet that a board is drawn on. It never changes: each edit returns a new one. */

import { places } from "../board/geometry.js";

/**
 * `cells` may be larger than `width` by `height`: what a smaller size hides is kept, and comes
 * back with the larger one.
 * @typedef {{cells: string[], width: number, height: number}} Sheet
 * @typedef {{column: number, row: number}} Place
 */

export const OPEN = ".";
/** @type {Record<string, string>} the symbols that are no start field, with their names */
export const LAND = { V: "volcano", G: "gold", "-": "sea", [OPEN]: "open" };

/**
 * @param {string[]} rows
 * @returns {Sheet}
 */
export function sheetOf(rows) {
  return { cells: rows, width: rows[0].length, height: rows.length };
}

/** @param {Sheet} sheet */
export function rowsOf({ cells, width, height }) {
  return Array.from({ length: height }, (_, row) =>
    (cells[row] ?? "").padEnd(width, OPEN).slice(0, width),
  );
}

/**
 * @param {Sheet} sheet
 * @param {Place} place
 */
export function symbolAt(sheet, { column, row }) {
  return sheet.cells[row]?.[column] ?? OPEN;
}

/**
 * @param {Sheet} sheet
 * @param {Place} place
 * @param {string} symbol
 * @returns {Sheet}
 */
export function painted(sheet, { column, row }, symbol) {
  const length = Math.max(sheet.cells.length, row + 1);
  const cells = Array.from({ length }, (_, index) => sheet.cells[index] ?? "");
  cells[row] =
    cells[row].padEnd(column, OPEN).slice(0, column) + symbol + cells[row].slice(column + 1);
  return { ...sheet, cells };
}

/**
 * The nearest place on the sheet.
 * @type {(sheet: Sheet, place: Place) => Place}
 */
export const within = ({ width, height }, { column, row }) => ({
  column: Math.max(0, Math.min(width - 1, column)),
  row: Math.max(0, Math.min(height - 1, row)),
});

/**
 * Put a start field down. Once there are enough of it, the nearest one moves here, and another
 * start field that stood here takes its place.
 * @param {Sheet} sheet
 * @param {Place} place
 * @param {string} start
 * @param {Record<string, number>} counts how many of each a board has
 */
export function withStart(sheet, place, start, counts) {
  const distance = (/** @type {Place} */ { column, row }) =>
    Math.hypot(column - place.column, row - place.row);
  const others = places(rowsOf(sheet)).filter(({ symbol }) => symbol === start);
  const next = painted(sheet, place, start);
  const here = symbolAt(sheet, place);
  if (here === start || others.length < counts[start]) return next;
  const [nearest] = others.sort((one, other) => distance(one) - distance(other));
  return painted(next, nearest, here in counts ? here : OPEN);
}

/**
 * Move the whole drawing by one field. What leaves at one edge comes in at the other.
 * @param {Sheet} sheet
 * @param {number} east
 * @param {number} south
 */
export function shifted(sheet, east, south) {
  const rows = rowsOf(sheet).map((row) => row.slice(-east) + row.slice(0, -east));
  return sheetOf([...rows.slice(-south), ...rows.slice(0, -south)]);
}

/**
 * The places on a straight line after `from`, up to `to`: a quick drag skips none.
 * @param {Place} from
 * @param {Place} to
 */
export function line(from, to) {
  const [east, south] = [to.column - from.column, to.row - from.row];
  const length = Math.max(Math.abs(east), Math.abs(south));
  return Array.from({ length }, (_, index) => ({
    column: from.column + Math.round((east * (index + 1)) / length),
    row: from.row + Math.round((south * (index + 1)) / length),
  }));
}
