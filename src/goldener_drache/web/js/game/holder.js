/** One seat's holder, large: a queue whose stones leave on the left and enter on the right. */

/** @import { Wind } from "../api/types.js" */
/** @import { Position } from "../types.js" */

import { stone } from "../board/pieces.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { nameOf, windLetters, windName } from "./words.js";

/**
 * @param {Position} position
 * @param {number} seat
 * @param {boolean} isOwn
 * @param {string} [task] what to do with the front stone
 */
export function holder(position, seat, isOwn, task) {
  const moving = position.mover === seat;
  const stones = stonesOf(position, seat);
  const title = isOwn ? t("holder.yours") : t("holder.of", { name: nameOf(position, seat) });
  const next = !position.is_over && stones[0]?.wind;
  return h(
    "div.holder",
    { "data-seat": seat },
    h(
      "p.caption",
      null,
      h(
        "strong",
        null,
        task ?? (moving ? t("holder.turn") : next && t("holder.next", { wind: windName(next) })),
      ),
      h("span", null, title),
    ),
    h(
      "ol.rack",
      { "aria-label": title, ...bracket(position, seat) },
      stones.map(({ id, wind }, index) =>
        h(
          "li.slot",
          {
            key: id,
            class: [index === 0 && "front", moving && index === 0 && position.question && "lifted"],
          },
          lettered(wind),
        ),
      ),
    ),
  );
}

/**
 * A seat's stones, of which the mover's first is known wherever it is offered.
 * @param {Position} position
 * @param {number} seat
 */
export function stonesOf({ seats, mover, front }, seat) {
  return seats[seat - 1].holder.map(({ id, wind }, index) => ({
    id,
    wind: wind ?? (mover === seat && index === 0 ? front : null),
  }));
}

/**
 * The props with which a row of stones brackets those of this turn.
 * @param {Position} position
 * @param {number} seat
 */
export function bracket({ mover, moves_left }, seat) {
  return mover === seat ? { class: "bracketed", style: { "--moves": moves_left } } : {};
}

/**
 * A stone with its compass letters.
 * @param {Wind | null} wind
 */
export function lettered(wind) {
  return [
    stone(wind, windName(wind)),
    wind && h("span.letters", { "aria-hidden": true }, windLetters(wind)),
  ];
}
