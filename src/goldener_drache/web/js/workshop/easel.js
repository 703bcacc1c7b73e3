/** What the editor's drawing surface and its brushes show. */

/** @import { Part } from "./bench.js" */
/** @import { Place } from "./sheet.js" */

import { START_COUNTS } from "../api/limits.js";
import { board } from "../board/board.js";
import { fieldName, onField, SIZE } from "../board/geometry.js";
import { nests, terrain } from "../board/terrain.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { withStroke } from "./painting.js";
import { LAND, OPEN, rowsOf, within } from "./sheet.js";
import { photoImage } from "./tracing.js";
import { changed } from "./work.js";

/** @type {Part} */
export function palette(work, { update }) {
  const brush = (/** @type {string} */ symbol) =>
    h(
      "label.button.brush",
      { class: [symbol === work.brush && "on", symbol in LAND ? "land" : "nest-brush"] },
      h("input.unseen", {
        type: "radio",
        name: "brush",
        checked: symbol === work.brush,
        onchange: () => update(changed, { brush: symbol }),
      }),
      h("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, swatch(symbol)),
      h("span", { class: !(symbol in LAND) && "unseen" }, symbolInWords(symbol)),
    );
  return h(
    "div.palette",
    { role: "radiogroup", "aria-label": t("workshop.brush") },
    Object.keys(LAND).map(brush),
    h("small", { "aria-hidden": true }, t("workshop.starts")),
    Object.keys(START_COUNTS).map(brush),
  );
}

/** @type {Part} */
export function surface(work, commands) {
  const { mode, sheet, stroke, brush, verdict, photo } = work;
  const faulty = verdict.faults.flatMap(({ fields }) => fields);
  const rows = rowsOf(mode === "painting" ? withStroke(work, stroke, brush) : sheet);
  const picture = board({ rows, label: "", above: faulty.map(faultMark) });
  const [left, top, width, height] = picture.props.viewBox.split(" ").map(Number);
  const cursor = within(sheet, work.cursor);
  const cell = (/** @type {string} */ symbol, /** @type {Place} */ place) => {
    const field = fieldName(place.column, place.row);
    const fault = faulty.includes(field) ? `, ${t("workshop.at_fault")}` : "";
    return h("div", {
      role: "gridcell",
      tabindex: place.column === cursor.column && place.row === cursor.row ? 0 : -1,
      "aria-label": fieldInWords(place, symbol) + fault,
      "data-field": field,
      "data-painted": photo && symbol !== OPEN && symbol,
      ...commands.cell(place),
    });
  };
  const lines = rows.map((symbols, row) => {
    const cells = [...symbols].map((symbol, column) => cell(symbol, { column, row }));
    return h("div", { role: "row" }, cells);
  });
  const style = {
    left: `${(-100 * left) / width}%`,
    top: `${(-100 * top) / height}%`,
    width: `${(100 * SIZE * sheet.width) / width}%`,
    height: `${(100 * SIZE * sheet.height) / height}%`,
  };
  const grid = {
    role: "grid",
    "data-repeats": true,
    "aria-label": t("workshop.grid"),
    "aria-describedby": "easel-keys",
    style,
  };
  return h(
    "div.preview.easel",
    { class: photo && "tracing", style: { "--shape": width / height } },
    photo && h("div.photo", { style }, photoImage(photo, sheet)),
    h(
      "div.drawing",
      { "aria-hidden": true, style: { opacity: photo && (photo.fitting ? 0 : photo.cover) } },
      picture,
    ),
    h("div.cells", { ...grid, ...commands.grid }, lines),
    photo?.fitting && h("div.photo-handle", { style, ...commands.handle }),
  );
}

/** @type {(place: Place, symbol: string) => string} */
export function fieldInWords({ column, row }, symbol) {
  return `${fieldName(column, row)}, ${symbolInWords(symbol)}`;
}

/** @param {string} symbol */
function symbolInWords(symbol) {
  if (/\d/.test(symbol)) return t("workshop.symbol.start", { start: symbol });
  return t(`workshop.symbol.${LAND[symbol] ?? "unclear"}`);
}

/** @param {string} symbol */
function swatch(symbol) {
  if (symbol !== "-") return [terrain([symbol]), nests([symbol])];
  return [
    h("rect.water", { width: 100, height: 100, rx: 14 }),
    h("use", { href: "#waves", x: 50, y: 50 }),
  ];
}

/** @param {string} field */
function faultMark(field) {
  return h(
    "g.fault-mark",
    { transform: onField(field) },
    h("rect", { x: 4, y: 4, width: 92, height: 92, rx: 12 }),
    h("circle", { cx: 80, cy: 20, r: 22 }),
    h("text", { x: 80, y: 33 }, "!"),
  );
}
