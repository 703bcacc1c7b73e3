/** The card under a solved puzzle: its trick, and what it did for the player. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Solving } from "./solving.js" */

import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { icon } from "../lib/widgets.js";
import { trickInWords } from "./words.js";

/** @param {Solving} state */
export function result(state) {
  const { puzzle, answer, progress, strength } = state;
  const counts = progress && !progress.player.hide_numbers;
  const [trick, effect] = answer?.trick ? trickInWords(state, answer.trick) : [];
  const earned = [
    counts && !puzzle.own && figure("puzzle", t("puzzles.solved", { count: progress.solved })),
    counts &&
      puzzle.rating !== null &&
      !progress.is_beginner &&
      rating(strength ?? progress.before, progress.after),
    progress?.daily && streak(progress.streak, !counts),
  ].filter(Boolean);
  return h(
    "div.result",
    null,
    h("p.point", null, icon("hint"), h("span", null, h("strong", null, trick), ` ${effect}`)),
    earned.length > 0 && h("div.earned", null, earned),
  );
}

/**
 * @param {number} count of the days in a row
 * @param {boolean} hidesNumbers
 */
export function streak(count, hidesNumbers) {
  const text = hidesNumbers
    ? t(count > 1 ? "puzzles.streak_plain" : "puzzles.streak_begun")
    : t("puzzles.streak", { count });
  return h("p.streak", null, icon("calendar"), text);
}

/** @type {(before: number, after: number) => Child} */
function rating(before, after) {
  const change = (after - before)
    .toLocaleString(language(), { signDisplay: "always" })
    .replace("-", "−");
  const text = t("puzzles.rating", { rating: after });
  return figure("chart", after === before ? text : `${text} (${change})`);
}

/** @type {(picture: string, text: string) => Child} */
function figure(picture, text) {
  return h("p", null, icon(picture), text);
}
