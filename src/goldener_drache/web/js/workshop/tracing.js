/** Tracing a photo: what the editor shows of it, and the fingers and sliders that place it. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { Commands } from "./editor.js" */
/** @import { Part } from "./bench.js" */
/** @import { Photo, Point } from "./photo.js" */
/** @import { Work } from "./work.js" */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notice } from "../lib/notice.js";
import { button, fileButton } from "../lib/widgets.js";
import { pulled, readPhoto, SIZES } from "./photo.js";
import { changed } from "./work.js";

/** Degrees to either side of the nearest quarter turn. A whole circle is too coarse for a finger. */
const FINE_TURN = 44;

/** @param {Store<Work>} store */
export function tracingCommands(store) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @param {Partial<Photo>} changes */
  const placePhoto = (changes) =>
    store.update((work) => changed(work, { photo: work.photo && { ...work.photo, ...changes } }));
  const under = (/** @type {PointerEvent} */ { currentTarget, clientX, clientY }) => {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const field = box.width / store.state.sheet.width;
    return { x: (clientX - box.left) / field, y: (clientY - box.top) / field };
  };
  const handle = {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      if (event.button) return;
      if (event.isPrimary) fingers.clear();
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, under(event));
    },
    /** @param {PointerEvent} event */
    onpointermove(event) {
      const { photo, sheet } = store.state;
      if (!photo || !fingers.has(event.pointerId)) return;
      const from = [...fingers.values()];
      fingers.set(event.pointerId, under(event));
      placePhoto(pulled(photo, from, [...fingers.values()], sheet));
    },
    onpointerup: (/** @type {PointerEvent} */ event) => void fingers.delete(event.pointerId),
    onpointercancel: () => fingers.clear(),
    // Chromium lets a quick drag glide on unseen, and the next tap would only stop that.
    /** @param {TouchEvent} event */
    ontouchmove(event) {
      if (event.cancelable) event.preventDefault();
    },
  };
  /** @param {File} file */
  async function takePhoto(file) {
    const photo = await readPhoto(file, store.state.sheet);
    if (!photo) return notice(t("workshop.photo.unreadable"));
    store.update(changed, { photo });
    scrollTo(0, 0);
  }
  return { handle, placePhoto, takePhoto };
}

/** @type {(photo: Photo, sheet: Work["sheet"]) => Child} */
export function photoImage({ url, x, y, size, turn }, { width, height }) {
  const style = {
    left: `${(100 * x) / width}%`,
    top: `${(100 * y) / height}%`,
    width: `${(100 * size) / width}%`,
    rotate: `${turn}deg`,
  };
  return h("img", { src: url, alt: "", style });
}

/**
 * In place of the brushes, while the photo is being placed.
 * @type {(photo: Photo, work: Work, commands: Commands) => Child}
 */
export function fitter(photo, { sheet: { width, height } }, { placePhoto }) {
  const quarters = 90 * Math.round(photo.turn / 90);
  /** @type {(name: "x" | "y" | "size" | "turn", min: number, max: number, step: number) => Child} */
  const sliding = (name, min, max, step) =>
    slider(name, { value: photo[name], min, max, step }, placePhoto);
  return h(
    "div.card.fitter",
    { role: "group", "aria-label": t("workshop.photo.move") },
    h("p", { "data-focus": true }, t("workshop.photo.fit")),
    sliding("x", 0, width, 0.05),
    sliding("y", 0, height, 0.05),
    sliding("size", SIZES[0] * width, SIZES[1] * width, 0.05),
    sliding("turn", quarters - FINE_TURN, quarters + FINE_TURN, 0.5),
    button(t("workshop.photo.quarter"), () => placePhoto({ turn: photo.turn + 90 }), {
      icon: "again",
      "data-repeats": true,
    }),
    button(t("workshop.photo.done"), () => placePhoto({ fitting: false }), {
      icon: "check",
      class: "primary",
    }),
  );
}

/** @type {Part} */
export function photoTools({ photo }, { takePhoto, placePhoto, update }) {
  if (!photo) return fileButton(t("workshop.photo.add"), takePhoto, "image/*");
  const move = () => {
    placePhoto({ fitting: true });
    scrollTo(0, 0);
  };
  return (
    !photo.fitting &&
    h(
      "div.card.photo-tools",
      null,
      slider("cover", { value: photo.cover, min: 0, max: 1, step: 0.05 }, placePhoto),
      button(t("workshop.photo.move"), move, { icon: "around" }),
      button(t("workshop.photo.remove"), () => update(changed, { photo: null }), { icon: "trash" }),
    )
  );
}

/**
 * @param {keyof Photo} name
 * @param {{value: number, min: number, max: number, step: number}} range
 * @param {(changes: Partial<Photo>) => void} change
 */
function slider(name, { value, ...range }, change) {
  const oninput = (/** @type {any} */ event) => change({ [name]: Number(event.target.value) });
  return h(
    "label.field",
    null,
    h("span", null, t(`workshop.photo.${name}`)),
    // The value comes last, since a slider holds it to the range that it has at that moment.
    h("input", { type: "range", ...range, oninput, value: `${value}` }),
  );
}
