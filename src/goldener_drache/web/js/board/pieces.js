/** Dragons, stones and cards, for use on the board and beside it. They are drawn in art.svg. */

/** @import { Wind } from "../api/types.js" */

import { h } from "../lib/dom.js";
import { constant } from "./constant.js";
import { ANGLES } from "./geometry.js";

export const LOOKS = [1, 2, 3, 4, 5];
/** The top of each dragon's head. The third has two. */
const HEADS = [
  ["matrix(1.1 0 0 1.1 59 15)"],
  ["matrix(1.1 0 0 1.1 61 15)"],
  ["matrix(.9 0 0 .9 72 15)", "matrix(-.9 0 0 .9 28 15)"],
  ["matrix(-1.1 0 0 1.1 53 14)"],
  ["matrix(-1.1 0 0 1.1 34 27)"],
];

/**
 * Which of the five dragons stands for a seat. At a table the players pick; elsewhere it goes by
 * the seat's number.
 * @param {{seats: readonly object[]}} position
 * @param {number} seat
 * @returns {number}
 */
export function lookOf({ seats }, seat) {
  return /** @type {{look?: number}} */ (seats[seat - 1])?.look ?? seat;
}

/**
 * A stone within a drawing.
 * @param {Wind | null} wind null shows its back
 */
export function stoneShape(wind) {
  if (!wind) return [h("use", { href: "#stone-back" })];
  const transform = `rotate(${ANGLES[wind]} 50 48)`;
  return [h("use", { href: "#stone" }), h("use", { href: "#stone-arrow", transform })];
}

/**
 * A dragon within a drawing.
 * @param {number} look
 * @param {number | "gold"} [skin] by default its own colours
 */
export function dragonShape(look, skin = look) {
  return h("use", { href: `#dragon-${look}`, class: `look-${skin}` });
}

/**
 * A rival's hat within the drawing of a dragon.
 * @param {number} look
 * @param {string} hat
 */
export function hatShape(look, hat) {
  const href = `static/rivals/hats.svg#${hat}`;
  const hats = HEADS[look - 1].map((transform) => h("use", { href, transform }));
  return h("g.hat", null, hats);
}

/**
 * A stone among text. Without a label it is decoration.
 * @param {Wind | null} wind
 * @param {string} [label]
 */
export function stone(wind, label) {
  return constant(`stone ${wind} ${label}`, () =>
    h("svg.stone", { ...picture(100, label), "data-wind": wind }, stoneShape(wind)),
  );
}

/**
 * A dragon on its pale disc, among text.
 * @param {number} look
 * @param {string} [label]
 */
export function dragon(look, label) {
  return constant(`dragon ${look} ${label}`, () =>
    h(
      "svg.portrait",
      { ...picture(100, label), class: `look-${look}` },
      h("circle.disc", { cx: 50, cy: 52, r: 46 }),
      dragonShape(look),
    ),
  );
}

/**
 * A storm or lightning card, which turns over when it is spent.
 * @param {"storm" | "lightning"} kind
 * @param {boolean} [spent]
 */
export function card(kind, spent = false) {
  return constant(`card ${kind} ${spent}`, () =>
    h(
      "svg.playing-card",
      { ...picture(72), class: spent && "spent" },
      h("use.face", { href: `#card-${kind}` }),
      h("use.back", { href: "#card-back" }),
    ),
  );
}

/**
 * @param {number} width
 * @param {string} [label]
 */
function picture(width, label) {
  const role = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return { viewBox: `0 0 ${width} 100`, ...role };
}
