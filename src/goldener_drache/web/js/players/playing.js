/**
 * Who is playing on this browser. It is remembered here, so that a screen knows at once, while the
 * offline app is still starting its service.
 */

import { LOOKS } from "../board/pieces.js";
import { remember, setting } from "../lib/settings.js";

/**
 * @typedef {object} Playing as the service last described them
 * @property {string} id
 * @property {string | null} name
 * @property {number} dragon
 * @property {boolean} hide_numbers
 */

/** @returns {Playing | null} null until somebody has been chosen, or has played */
export function playing() {
  const { id, name, dragon, hide_numbers } = setting("playing");
  if (typeof id !== "string" || !LOOKS.includes(dragon)) return null;
  return { id, name: typeof name === "string" ? name : null, dragon, hide_numbers: !!hide_numbers };
}

/** @param {Playing | null} player */
export function playAs(player) {
  const { id, name, dragon, hide_numbers } = player ?? {};
  remember("playing", { id, name, dragon, hide_numbers });
}
