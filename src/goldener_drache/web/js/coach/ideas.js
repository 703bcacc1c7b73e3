/** The coach's ideas in a child's words. Lessons and puzzles both say "you" to the deciding seat. */

/** @import { IdeaDocument } from "../api/types.js" */
/** @import { Arrow } from "../board/board.js" */
/** @import { Position } from "../types.js" */

import { pointedAt } from "../board/geometry.js";
import { nameOf, windName } from "../game/words.js";
import { hasMessage, t } from "../lib/i18n.js";

/**
 * A few words, which also name a theme of puzzles.
 * @param {IdeaDocument["code"]} code
 */
export function ideaTitle(code) {
  return t(`idea.${code}.title`);
}

/**
 * What happens in the line in which the idea holds.
 * @param {Position} position as the deciding seat sees it
 * @param {Pick<IdeaDocument, "code" | "params">} idea
 */
export function ideaText(position, { code, params: { seat, dragon, wind, obstacle } }) {
  const isOwn = dragon === position.viewer && hasMessage(`idea.${code}.own`);
  const rival = seat ?? dragon;
  return t(`idea.${code}.${isOwn ? "own" : "text"}`, {
    name: rival && nameOf(position, rival),
    wind: wind && windName(wind),
    obstacle: obstacle && t(`idea.obstacle.${obstacle}`),
  });
}

/**
 * The flight that an obstacle prevents. The idea's `fields` are there to be ringed.
 * @param {Pick<IdeaDocument, "fields" | "params">} idea
 * @returns {Arrow[]}
 */
export function ideaArrows({ fields: [source], params: { wind, obstacle } }) {
  if (!source || !wind || !obstacle) return [];
  return [{ source, target: pointedAt(source, wind), kind: "blocked" }];
}
