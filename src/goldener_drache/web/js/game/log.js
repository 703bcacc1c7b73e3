/** The log: the game in words, round by round. */

/** @import { Shape } from "../lib/dom.js" */
/** @import { TableEvent, Position } from "../types.js" */

import { stone } from "../board/pieces.js";
import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { face } from "../players/portrait.js";
import { isPlayed, standingEvents } from "./advance.js";
import { levelOf, told } from "./words.js";

/** @type {WeakMap<TableEvent, {wording: string, shape: Shape}>} */
const written = new WeakMap();

/**
 * It is laid out from the bottom, so that the newest line is in view without any scrolling.
 * @param {Position} position
 * @param {TableEvent[]} events
 * @param {number} [most] how many of the latest lines to show
 */
export function log(position, events, most = Infinity) {
  const standing = new Set(standingEvents(events));
  const lines = events.filter((event) => !isPlayed(event) || standing.has(event)).slice(-most);
  const wording = JSON.stringify([
    language(),
    position.seats.map((s) => [s.name, levelOf(s), s.look]),
  ]);
  let round = 0;
  return h(
    "div.log",
    { tabindex: 0, role: "group", "aria-label": t("log.title") },
    h(
      "ol",
      null,
      lines.map((event) => {
        const opens = isPlayed(event) && event.round > round;
        if (opens) round = event.round;
        return [
          opens && h("li.round", { key: round }, t("log.round", { round })),
          line(position, event, wording),
        ];
      }),
    ),
  );
}

/**
 * Each line is written once, or the log would take longer to draw than all the rest of the stage.
 * @param {Position} position
 * @param {TableEvent} event
 * @param {string} wording all that the line depends on, besides its event
 */
function line(position, event, wording) {
  const known = written.get(event);
  if (known?.wording === wording) return known.shape;
  const actor =
    event.kind === "fly" ? event.mover : event.kind === "end" ? event.winner : event.seat;
  const shape = h(
    "li",
    { key: event.n },
    actor && face(position, actor),
    h("span", null, told(position, event)),
    isPlayed(event) && event.stone && event.kind !== "veto" && stone(event.stone.wind),
  );
  written.set(event, { wording, shape });
  return shape;
}
