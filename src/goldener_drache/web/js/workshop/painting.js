/** What the brushes do to the editor's state. */

/** @import { Place, Sheet } from "./sheet.js" */
/** @import { Work } from "./work.js" */

import { START_COUNTS } from "../api/limits.js";
import { line, OPEN, painted, symbolAt, withStart } from "./sheet.js";
import { edited } from "./work.js";

/** @type {(work: Work, place: Place) => Work} */
export const pressed = (work, place) => ({ ...work, mode: "painting", stroke: [place] });

/** @type {(work: Work, place: Place) => Work} */
export function dragged(work, place) {
  const more = work.mode === "painting" ? line(work.stroke[work.stroke.length - 1], place) : [];
  return more.length ? { ...work, stroke: [...work.stroke, ...more] } : work;
}

/** @type {(work: Work) => Work} */
export const cancelled = (work) => (work.mode === "painting" ? { ...work, mode: "resting" } : work);

/** @type {(work: Work) => Work} */
export function released(work) {
  const { mode, stroke, brush } = work;
  if (mode !== "painting") return work;
  return cancelled(stroke.length === 1 ? tapped(work, stroke[0]) : stroked(work, stroke, brush));
}

/**
 * A second tap with the same brush clears the field.
 * @type {(work: Work, place: Place) => Work}
 */
export function tapped(work, place) {
  const symbol = symbolAt(work.sheet, place) === work.brush ? OPEN : work.brush;
  const mirror = work.mirror && !(work.brush in START_COUNTS);
  return { ...stroked({ ...work, mirror }, [place], symbol), mirror: work.mirror };
}

/** @type {(work: Work, stroke: Place[], symbol: string) => Work} */
export function stroked(work, stroke, symbol) {
  const cursor = stroke[stroke.length - 1];
  const next = edited(work, withStroke(work, stroke, symbol));
  return { ...next, cursor, painted: { ...cursor, symbol } };
}

/**
 * The sheet with a stroke on it. A start field is carried along, and leaves no trail.
 * @type {(work: Work, stroke: Place[], symbol: string) => Sheet}
 */
export function withStroke({ sheet, mirror }, stroke, symbol) {
  if (symbol in START_COUNTS)
    return withStart(sheet, stroke[stroke.length - 1], symbol, START_COUNTS);
  const mirrored = stroke.map(({ column, row }) => ({ column: sheet.width - 1 - column, row }));
  const all = mirror ? [...stroke, ...mirrored] : stroke;
  return all.reduce((next, place) => painted(next, place, symbol), sheet);
}
