/** The computer's levels, from the gentlest. */

import { t } from "../lib/i18n.js";

export const LEVELS = ["beginner", "casual", "strong", "master"];

/** @returns {[string, string][]} */
export function levelOptions() {
  return LEVELS.map((level) => [level, t(`level.${level}`)]);
}
