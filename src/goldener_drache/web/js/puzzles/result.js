/** The card under a solved puzzle: its idea, its difficulty, and what it did for the player. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Solving } from "./solving.js" */

import { ideaText, ideaTitle } from "../coach/ideas.js";
import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { icon } from "../lib/widgets.js";

const HARDEST = 5;

/** @param {Solving} state */
export function result(state) {
  const { puzzle, progress, strength } = state;
  const counts = progress && !progress.player.hide_numbers;
  return h(
    "div.result",
    null,
    ideas(state),
    h(
      "div.earned",
      null,
      puzzle.difficulty && difficulty(puzzle.difficulty),
      counts && puzzle.rating !== null && rating(strength ?? progress.before, progress.after),
      progress?.daily && streak(progress.streak, !counts),
    ),
    h("small", null, t(puzzle.own ? "puzzle.from_own" : "puzzle.estimate")),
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

/**
 * An idea may show in what goes wrong after another action, and not in the solution itself.
 * @param {Solving} state
 * @returns {Child}
 */
function ideas({ puzzle, answer, shown }) {
  const [point] = answer?.ideas ?? [];
  const theme = point?.code ?? puzzle.themes[0];
  const text = point && ideaText(shown.position, point);
  return (
    theme &&
    h(
      "p.point",
      null,
      icon("hint"),
      h(
        "span",
        null,
        h("strong", null, ideaTitle(theme)),
        " ",
        point?.line === "worse" ? t("puzzle.otherwise", { text }) : text,
      ),
    )
  );
}

/** @param {number} level */
function difficulty(level) {
  const stars = Array.from({ length: HARDEST }, (_, n) =>
    h("span", { class: n < level && "lit" }, icon("star")),
  );
  return h("p.difficulty", null, h("span.gauge", null, stars), t(`puzzle.difficulty.${level}`));
}

/** @type {(before: number, after: number) => Child} */
function rating(before, after) {
  const change = (after - before)
    .toLocaleString(language(), { signDisplay: "always" })
    .replace("-", "−");
  const text = t("puzzles.rating", { rating: after });
  return h("p.strength", null, icon("chart"), after === before ? text : `${text} (${change})`);
}
