/** The computer's levels, from the gentlest. */

import { t } from "../lib/i18n.js";

export const LEVELS = ["beginner", "casual", "strong", "master"];

/**
 * @param {string[]} levels
 * @returns {[string, string][]}
 */
export function levelOptions(levels) {
  return levels.map((level) => [level, t(`level.${level}`)]);
}
