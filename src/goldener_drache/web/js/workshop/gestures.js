/** From fingers, the mouse, keys and screen readers on the editor's grid to strokes. */

/** @import { Store } from "../lib/store.js" */
/** @import { Place } from "./sheet.js" */
/** @import { Work } from "./work.js" */

import { START_COUNTS } from "../api/limits.js";
import { shortcutOf } from "../lib/keyboard.js";
import { cancelled, dragged, pressed, released, stroked, tapped } from "./painting.js";
import { LAND, line, OPEN, within } from "./sheet.js";
import { changed } from "./work.js";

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
// A click this soon after a stroke belongs to it. Any other comes from assistive software.
const OWN_CLICK_MS = 500;

/** @param {Store<Work>} store */
export function gestures(store) {
  let strokeEnded = -Infinity;
  const under = (/** @type {PointerEvent} */ { currentTarget, clientX, clientY }) => {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const { sheet } = store.state;
    return within(sheet, {
      column: Math.floor(((clientX - box.left) / box.width) * sheet.width),
      row: Math.floor(((clientY - box.top) / box.height) * sheet.height),
    });
  };
  const grid = {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      // A second finger zooms the page.
      if (!event.isPrimary || event.button) return store.update(cancelled);
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      store.update(pressed, under(event));
    },
    /** @param {PointerEvent} event */
    onpointermove(event) {
      if (event.isPrimary && store.state.mode === "painting") store.update(dragged, under(event));
    },
    /** @param {PointerEvent} event */
    onpointerup(event) {
      strokeEnded = event.timeStamp;
      if (store.state.mode !== "painting") return;
      store.update(released);
      cellAt(event, store.state.cursor).focus({ preventScroll: true });
    },
    onpointercancel: () => store.update(cancelled),
    // Chromium lets a quick stroke glide on unseen, and the next tap would only stop that.
    /** @param {TouchEvent} event */
    ontouchmove(event) {
      if (event.touches.length === 1 && event.cancelable) event.preventDefault();
    },
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const { sheet, cursor, brush } = store.state;
      const from = within(sheet, cursor);
      const key = /^(Delete|Backspace)$/.test(event.key) ? OPEN : shortcutOf(event);
      if (key in MOVES) {
        const [east, south] = MOVES[key];
        const to = within(sheet, { column: from.column + east, row: from.row + south });
        if (event.shiftKey) store.update(stroked, [from, ...line(from, to)], brush);
        cellAt(event, to).focus();
      } else if (key === "Enter" || key === " ") {
        if (!event.repeat) store.update(tapped, from);
      } else if (key in LAND || key in START_COUNTS) {
        store.update((work) => stroked({ ...work, brush: key }, [from], key));
      } else return;
      event.preventDefault();
    },
  };
  const cell = (/** @type {Place} */ place) => ({
    onfocus: () => store.update(changed, { cursor: place }),
    /** @param {MouseEvent} event */
    onclick({ timeStamp }) {
      if (timeStamp - strokeEnded > OWN_CLICK_MS) store.update(tapped, place);
    },
  });
  return { grid, cell };
}

/** @type {(onGrid: Event, place: Place) => HTMLElement} */
function cellAt({ currentTarget }, { column, row }) {
  const grid = /** @type {Element} */ (currentTarget);
  return /** @type {HTMLElement} */ (grid.children[row].children[column]);
}
