/** The drawing surface and its brushes: paint by tap, drag, keyboard or screen reader. */

/** @import { Place, Sheet } from "./sheet.js" */
/** @import { Work } from "./work.js" */

import { board } from "../board/board.js";
import { fieldName, onField, SIZE } from "../board/geometry.js";
import { terrain } from "../board/terrain.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { announce } from "../lib/notice.js";
import { line, OPEN, painted, rowsOf, symbolAt, withStart } from "./sheet.js";

/** @type {Record<string, string>} */
const LAND = { V: "volcano", G: "gold", "-": "sea", [OPEN]: "open" };
/** @type {Record<string, number[]>} east and south */
const MOVES = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, -Infinity],
  PageDown: [0, Infinity],
};
// A click this soon after a stroke is its echo. Any other comes from assistive software.
const ECHO_MS = 500;

export class Easel {
  brush = "V";
  mirror = false;
  /** @type {Place} */
  #cursor = { column: 0, row: 0 };
  /** @type {Place[]} the drag under way, which is no edit until it ends */
  #stroke = [];
  #strokeEnded = -Infinity;

  /**
   * @param {Work} work
   * @param {() => void} draw
   */
  constructor(work, draw) {
    this.work = work;
    this.draw = draw;
    this.starts = work.shelf.limits.starts;
  }

  palette() {
    const brush = (/** @type {string} */ symbol) =>
      h(
        "label.button.brush",
        { class: [symbol === this.brush && "on", symbol in LAND ? "land" : "nest-brush"] },
        h("input.unseen", {
          type: "radio",
          name: "brush",
          checked: symbol === this.brush,
          onchange: () => {
            this.brush = symbol;
            this.draw();
          },
        }),
        h("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, swatch(symbol)),
        h("span", { class: !(symbol in LAND) && "unseen" }, symbolInWords(symbol)),
      );
    return h(
      "div.palette",
      { role: "radiogroup", "aria-label": t("workshop.brush") },
      Object.keys(LAND).map(brush),
      h("small", { "aria-hidden": true }, t("workshop.starts")),
      Object.keys(this.starts).map(brush),
    );
  }

  /** @param {string[]} faulty the names of the fields to mark */
  surface(faulty) {
    const rows = rowsOf(this.#stroked(this.#stroke, this.brush));
    const picture = board({ rows, label: "", above: faulty.map(faultMark) });
    const [left, top, width, height] = picture.props.viewBox.split(" ").map(Number);
    const cursor = this.#within(this.#cursor);
    const cell = (/** @type {string} */ symbol, /** @type {Place} */ place) => {
      const field = fieldName(place.column, place.row);
      const words = [
        field,
        symbolInWords(symbol),
        faulty.includes(field) && t("workshop.at_fault"),
      ];
      return h("div", {
        role: "gridcell",
        tabindex: place.column === cursor.column && place.row === cursor.row ? 0 : -1,
        "aria-label": words.filter(Boolean).join(", "),
        "data-field": field,
        onfocus: () => {
          this.#cursor = place;
        },
        onclick: (/** @type {MouseEvent} */ { timeStamp }) => {
          if (timeStamp - this.#strokeEnded > ECHO_MS) this.#tap(place);
        },
      });
    };
    return h(
      "div.preview.easel",
      { style: { "--shape": width / height } },
      h("div", { "aria-hidden": true }, picture),
      h(
        "div.cells",
        {
          role: "grid",
          "data-repeats": true,
          "aria-label": t("workshop.grid"),
          "aria-describedby": "easel-keys",
          style: {
            left: `${(-100 * left) / width}%`,
            top: `${(-100 * top) / height}%`,
            width: `${(100 * SIZE * rows[0].length) / width}%`,
            height: `${(100 * SIZE * rows.length) / height}%`,
          },
          onpointerdown: this.#press,
          onpointermove: this.#drag,
          onpointerup: this.#release,
          onpointercancel: this.#cancel,
          ontouchmove: stopFling,
          onkeydown: this.#key,
        },
        rows.map((symbols, row) =>
          h(
            "div",
            { role: "row" },
            [...symbols].map((symbol, column) => cell(symbol, { column, row })),
          ),
        ),
      ),
    );
  }

  /** @param {PointerEvent} event */
  #press = (event) => {
    // A second finger zooms the page.
    if (!event.isPrimary || event.button) return this.#cancel();
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    this.#stroke = [this.#under(event)];
    this.draw();
  };

  /** @param {PointerEvent} event */
  #drag = (event) => {
    const last = this.#stroke.at(-1);
    const more = last && event.isPrimary ? line(last, this.#under(event)) : [];
    this.#stroke.push(...more);
    if (more.length) this.draw();
  };

  /** @param {PointerEvent} event */
  #release = (event) => {
    const stroke = this.#stroke;
    this.#stroke = [];
    this.#strokeEnded = event.timeStamp;
    if (!stroke.length) return;
    if (stroke.length === 1) this.#tap(stroke[0]);
    else this.#paint(stroke, this.brush);
    cellAt(event, this.#cursor).focus({ preventScroll: true });
  };

  #cancel = () => {
    this.#stroke = [];
    this.draw();
  };

  /** @param {KeyboardEvent} event */
  #key = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, shiftKey } = event;
    const from = this.#within(this.#cursor);
    const typed = key === "Delete" || key === "Backspace" ? OPEN : key.toUpperCase();
    if (key in MOVES) {
      const [east, south] = MOVES[key];
      const to = this.#within({ column: from.column + east, row: from.row + south });
      if (shiftKey) this.#paint([from, ...line(from, to)], this.brush);
      cellAt(event, to).focus();
      this.draw();
    } else if (key === "Enter" || key === " ") this.#tap(from);
    else if (typed in LAND || typed in this.starts) {
      this.brush = typed;
      this.#paint([from], typed);
    } else return;
    event.preventDefault();
  };

  /**
   * A second tap with the same brush clears the field.
   * @param {Place} place
   */
  #tap(place) {
    const again = symbolAt(this.work.sheet, place) === this.brush;
    this.#paint([place], again ? OPEN : this.brush, !(this.brush in this.starts));
  }

  /**
   * @param {Place[]} stroke
   * @param {string} symbol
   * @param {boolean} [mirrors]
   */
  #paint(stroke, symbol, mirrors) {
    this.work.edit(this.#stroked(stroke, symbol, mirrors));
    this.#cursor = stroke[stroke.length - 1];
    announce(`${fieldName(this.#cursor.column, this.#cursor.row)}, ${symbolInWords(symbol)}`);
    this.draw();
  }

  /**
   * The sheet with a stroke on it. A start field is carried along, and leaves no trail.
   * @param {Place[]} stroke
   * @param {string} symbol
   * @param {boolean} [mirrors]
   * @returns {Sheet}
   */
  #stroked(stroke, symbol, mirrors = true) {
    const { sheet } = this.work;
    const last = stroke.at(-1);
    if (last && symbol in this.starts) return withStart(sheet, last, symbol, this.starts);
    const mirrored = stroke.map(({ column, row }) => ({ column: sheet.width - 1 - column, row }));
    const all = this.mirror && mirrors ? [...stroke, ...mirrored] : stroke;
    return all.reduce((next, place) => painted(next, place, symbol), sheet);
  }

  /** @param {PointerEvent} event */
  #under({ currentTarget, clientX, clientY }) {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const { width, height } = this.work.sheet;
    return this.#within({
      column: Math.floor(((clientX - box.left) / box.width) * width),
      row: Math.floor(((clientY - box.top) / box.height) * height),
    });
  }

  /** @param {Place} place */
  #within({ column, row }) {
    const { width, height } = this.work.sheet;
    return {
      column: Math.max(0, Math.min(width - 1, column)),
      row: Math.max(0, Math.min(height - 1, row)),
    };
  }
}

/**
 * Chromium lets a quick stroke glide on unseen, even where nothing scrolls, and the next tap would
 * only stop that.
 * @param {TouchEvent} event
 */
function stopFling(event) {
  if (event.touches.length === 1 && event.cancelable) event.preventDefault();
}

/**
 * @param {Event} event on the grid
 * @param {Place} place
 */
function cellAt({ currentTarget }, { column, row }) {
  const grid = /** @type {Element} */ (currentTarget);
  return /** @type {HTMLElement} */ (grid.children[row].children[column]);
}

/** @param {string} symbol */
function symbolInWords(symbol) {
  if (/\d/.test(symbol)) return t("workshop.symbol.start", { start: symbol });
  return t(`workshop.symbol.${LAND[symbol] ?? "unclear"}`);
}

/** @param {string} symbol */
function swatch(symbol) {
  if (symbol !== "-") return terrain([symbol], "");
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
