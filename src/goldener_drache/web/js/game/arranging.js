/** The tray in which a player puts their stones in order. */

/** @import { Wind } from "../api/types.js" */

import { dragon } from "../board/pieces.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { lettered } from "./holder.js";
import { windName } from "./words.js";

/**
 * The six stones as buttons: the one under the dragon, then the holder.
 * @param {number} look the dragon's
 * @param {Wind[]} winds
 * @param {Wind | null} lifted
 * @param {((wind: Wind) => void) | null} tap null once the order is final
 */
export function arranging(look, winds, lifted, tap) {
  const slots = winds.map((wind, index) =>
    h(
      "button.slot",
      {
        type: "button",
        key: index,
        class: [index === 1 && "front", wind === lifted && "picked"],
        "aria-pressed": wind === lifted,
        "aria-label": t(index ? "setup.place" : "setup.under", { index, wind: windName(wind) }),
        disabled: !tap,
        onclick: () => tap?.(wind),
      },
      lettered(wind),
    ),
  );
  return h(
    "div.arranging",
    null,
    h("p.caption", null, t("setup.under_caption"), h("span", null, t("setup.holder_caption"))),
    h("div.perch", null, dragon(look), slots[0]),
    h("div.rack", null, slots.slice(1)),
  );
}

/**
 * @param {Wind[]} winds
 * @param {Wind} one
 * @param {Wind} other
 */
export function swapped(winds, one, other) {
  return winds.map((wind) => (wind === one ? other : wind === other ? one : wind));
}
