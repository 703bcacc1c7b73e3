/** The characters who play the ladder's levels: their names and their favourite dragons. */

import { ALIASES, LADDER, PLACES, WITHOUT_ENGINE } from "../api/ladder.js";
import { LOOKS } from "../board/pieces.js";
import { t } from "../lib/i18n.js";

/**
 * Each has a portrait in `rivals/`, which takes the colours of the dragon that it flies.
 * @type {Record<string, number[]>}
 */
const FAVOURITE_LOOKS = {
  level1: [2, 4],
  level2: [3, 1],
  level3: [1, 4],
  level4: [2, 1],
  level5: [4, 1],
  level6: [1, 5],
  level7: [3, 4],
  level8: [2, 5],
  level9: [5, 3],
  level10: [1, 3],
};

/** @type {(table: Record<string, string>, name: string) => string} */
const lookedUp = (table, name) => (Object.hasOwn(table, name) ? table[name] : name);

/**
 * A program or a stored game may call a level by another name.
 * @param {string | null | undefined} name
 */
export function levelNamed(name) {
  return name ? lookedUp(ALIASES, name) : null;
}

/**
 * One that the host offers. It plays only on the server.
 * @param {string | null | undefined} level
 */
export function isOwnBot(level) {
  return Boolean(level) && !rivalFor(levelNamed(level));
}

/**
 * What a level is called. A host's own bot has the name that the host gave it.
 * @param {string} level
 */
export function botName(level) {
  return isOwnBot(level) ? level : t(`level.${levelNamed(level)}`);
}

/** @param {boolean} hasEngine */
export function playableLevels(hasEngine) {
  return hasEngine ? LADDER : WITHOUT_ENGINE;
}

/**
 * The researchers' baselines, such as `greedy`, have no character.
 * @param {string | null | undefined} level
 * @returns {level is `level${number}`}
 */
export function isRival(level) {
  return Object.hasOwn(FAVOURITE_LOOKS, level ?? "");
}

/**
 * Whose portrait a level has. A baseline borrows that of the rival that it counts as.
 * @param {string | null | undefined} level
 */
export function rivalFor(level) {
  const rival = lookedUp(PLACES, level ?? "");
  return isRival(rival) ? rival : undefined;
}

/** @param {string} level a rival's */
export function stepOf(level) {
  return Number(level.slice("level".length));
}

/**
 * The dragon that a level flies, where others have picked theirs already.
 * @param {string} level
 * @param {number[]} [taken]
 */
export function lookFor(level, taken = []) {
  const wishes = [...FAVOURITE_LOOKS[rivalFor(level) ?? "level1"], ...LOOKS];
  return /** @type {number} */ (wishes.find((look) => !taken.includes(look)));
}

/**
 * A rival's name, and then those of the relatives who join when one level has several seats.
 * @param {string} level
 */
export function familyOf(level) {
  return [t(`level.${level}`), ...t(`relatives.${level}`).split(", ")];
}

/**
 * A level in a list to choose from.
 * @param {string} level
 */
export function levelInWords(level) {
  return t("rival.named", { name: t(`level.${level}`), step: stepOf(level) });
}
