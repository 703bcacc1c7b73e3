/** The winner's banner, in a shower of gold. */

/** @import { Position } from "../types.js" */

import { corner, SIZE } from "../board/geometry.js";
import { dragon, lookOf } from "../board/pieces.js";
import { h } from "../lib/dom.js";
import { winsInWords } from "./words.js";

const SPARKS = 18;

/**
 * @param {Position} position
 * @param {number} winner
 * @param {string} [detail]
 */
export function victory(position, winner, detail) {
  const { field } = position.seats[winner - 1];
  const inNorth = field && (2 * corner(field).y) / SIZE < position.board.rows.length - 1;
  return h(
    "div.victory",
    { class: inNorth && "low" },
    Array.from({ length: SPARKS }, (_, index) => h("i.spark", { style: { "--n": index } })),
    dragon(lookOf(position, winner)),
    h(
      "p",
      null,
      h("strong", null, winsInWords(position, winner)),
      detail && h("span", null, detail),
    ),
  );
}
