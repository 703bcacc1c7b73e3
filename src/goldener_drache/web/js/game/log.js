/** The log: the game in words, round by round. */

/** @import { GameEvent, Position } from "../types.js" */

import { dragon, lookOf, stone } from "../board/pieces.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { standingEvents } from "./advance.js";
import { told } from "./words.js";

/**
 * It is laid out from the bottom, so that the newest line is in view without any scrolling.
 * @param {Position} position
 * @param {GameEvent[]} events
 * @param {number} [most] how many of the latest lines to show
 */
export function log(position, events, most = Infinity) {
  const standing = new Set(standingEvents(events));
  const lines = events.filter((event) => !event.then || standing.has(event)).slice(-most);
  let round = 0;
  return h(
    "div.log",
    { tabindex: 0, role: "group", "aria-label": t("log.title") },
    h(
      "ol",
      null,
      lines.map((event) => {
        const opens = event.round > round;
        if (opens) round = event.round;
        const actor = event.kind === "fly" ? event.mover : (event.seat ?? event.winner);
        return [
          opens && h("li.round", { key: round }, t("log.round", { round })),
          h(
            "li",
            { key: event.n },
            actor && dragon(lookOf(position, actor)),
            h("span", null, told(position, event)),
            event.stone && event.kind !== "veto" && stone(event.stone.wind),
          ),
        ];
      }),
    ),
  );
}
