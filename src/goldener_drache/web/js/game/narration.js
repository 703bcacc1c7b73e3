/** The status bar's second line at a table: what the others did, or what a rival says. */

/** @import { GameEvent } from "../api/types.js" */
/** @import { Speech } from "../rivals/voices.js" */
/** @import { Position, TableEvent } from "../types.js" */

import { h } from "../lib/dom.js";
import { face } from "../players/portrait.js";
import { speech } from "../rivals/voices.js";
import { standingEvents } from "./advance.js";
import { story } from "./story.js";
import { recent } from "./trail.js";
import { nameOf } from "./words.js";

/**
 * @typedef {object} Narration
 * @property {GameEvent[]} events those to number on the board, and to show again
 * @property {string} story
 * @property {Speech | null} said it takes the story's place
 */

/**
 * A rival's line lasts until the turn comes back, so that no quick move cuts it short.
 * @param {Position} position
 * @param {TableEvent[]} all
 * @param {number[]} own
 * @returns {Narration | undefined}
 */
export function narration(position, all, own) {
  if (position.phase !== "play") return undefined;
  const events = recent(position, all, own);
  const isDue = events.length > 0 && own.some((seat) => seat === position.to_act);
  const said = isDue || !own.length ? null : speech(position, standingEvents(all), own);
  return { events, story: story(position, events, own), said };
}

/**
 * @param {Position} position
 * @param {Speech} said
 */
export function bubble(position, { seat, text }) {
  return h(
    "p.speech",
    { key: text },
    face(position, seat, nameOf(position, seat)),
    h("q", null, text),
  );
}
