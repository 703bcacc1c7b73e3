/** The rivals' hats, which their dragons wear. A hat has the name of its rival's level. */

/** @import { Sitter } from "../game/words.js" */

import { constant } from "../board/constant.js";
import { dragon, hatShape } from "../board/pieces.js";
import { setting } from "../lib/settings.js";
import { isRival, levelNamed } from "../players/rivals.js";

/**
 * A rival's own hat, or the one that a player has chosen on this device.
 * @param {Sitter & {player?: string | null}} seat
 */
export function hatOf({ level, stand_in, player }) {
  const hat = level ? levelNamed(stand_in ?? level) : player && setting("hats")[player];
  return isRival(hat) ? hat : undefined;
}

/**
 * A dragon among text, with a hat on.
 * @param {number} look
 * @param {string | undefined} hat
 * @param {string} [label]
 */
export function hatted(look, hat, label) {
  const plain = dragon(look, label);
  if (!hat) return plain;
  return constant(`hatted ${look} ${hat} ${label}`, () => ({
    ...plain,
    children: [...plain.children, hatShape(look, hat)],
  }));
}
