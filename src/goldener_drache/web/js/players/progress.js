/** What a player's page shows. For someone who hides numbers, the map tells it all. */

/** @import { PlayerDocument as Player } from "../api/types.js" */
/** @import { Child, Shape } from "../lib/dom.js" */
/** @import { Commands, State } from "./screen.js" */

import { GUESSES } from "../api/ladder.js";
import { dragon } from "../board/pieces.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, icon, page } from "../lib/widgets.js";
import { mapScene } from "./map.js";
import { matchOf } from "./match.js";
import { playerName } from "./playing.js";
import { ownDragon, portrait } from "./portrait.js";
import { levelInWords } from "./rivals.js";
import { wardrobeScene } from "./wardrobe.js";

const [WIDTH, HEIGHT, MARGIN] = [300, 90, 8];
/** A few points up or down must not look like a cliff. */
const LEAST_SPAN = 100;

/**
 * @param {State} state
 * @param {Commands} commands
 */
export function progressScene(state, commands) {
  const { player } = state;
  const play = t("player.play", { name: t(`level.${matchOf(player).level}`) });
  return page(
    playerName(player),
    button(t("player.edit"), commands.edit, { icon: "pencil", bare: true }),
    h(
      "div.player-page",
      null,
      h("section.card", null, summary(player), wardrobeScene(player, commands.wear)),
      h(
        "section.card.climb",
        null,
        button(play, () => commands.play(), { icon: "play", class: "primary" }),
        mapScene(state, commands.play),
      ),
      !player.hide_numbers && [ratingCard(player), againstRivals(player), againstHousehold(state)],
    ),
    h("div.row", null, button(t("player.delete"), commands.delete, { icon: "trash" })),
  );
}

/**
 * Only what grows.
 * @param {Player} player
 */
function summary(player) {
  const { hide_numbers, won, beaten, puzzles, best_streak } = player;
  const best = beaten.at(-1);
  const counts = { crown: beaten.length, star: won, puzzle: puzzles, calendar: best_streak };
  const feats = Object.entries(counts).map(([name, count]) =>
    h("li", null, icon(name), h("strong", null, count), " ", t(`player.feat_${name}`, { count })),
  );
  const words = [
    h("h2", null, t(won ? "player.climbing" : "player.setting_out")),
    best && h("p", null, t("player.best", { name: t(`level.${best}`) })),
  ];
  return [
    h("div.player-summary", null, ownDragon(player), h("div", null, words)),
    !hide_numbers && h("ul.feats", null, feats),
  ];
}

/**
 * The leaps of the first games are left out of its course.
 * @param {Player} player
 */
function ratingCard({ rating, is_guess, history }) {
  const settled = history.slice(GUESSES);
  if (is_guess) return null;
  return h(
    "section.card",
    null,
    h("h2", null, t("player.rating"), " ", h("span.rating", null, rating)),
    h("p.muted", null, t("player.rating_help")),
    settled.length > 1 && course(settled),
  );
}

/** @param {number[]} ratings the oldest first */
function course(ratings) {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const scale = (HEIGHT - 2 * MARGIN) / Math.max(high - low, LEAST_SPAN);
  const y = (/** @type {number} */ rating) => HEIGHT / 2 - (rating - (low + high) / 2) * scale;
  const [left, right] = [5 * MARGIN, WIDTH - MARGIN];
  const points = ratings.map((rating, index) => [
    left + (index * (right - left)) / (ratings.length - 1),
    y(rating),
  ]);
  const last = ratings[ratings.length - 1];
  const label = t("player.course", { first: ratings[0], last, high });
  const marked = y(low) - y(high) > 2 * MARGIN ? [low, high] : [last];
  return h(
    "svg.rating-course",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    h("polygon", { points: [[left, HEIGHT], ...points, [right, HEIGHT]].join(" ") }),
    marked.map((rating) => [
      h("path", { d: `M${left} ${y(rating)}H${right}` }),
      h("text", { x: left - 5, y: y(rating) + 4 }, rating),
    ]),
    h("polyline", { points: points.join(" ") }),
    h("circle", { cx: right, cy: y(last), r: 4.5 }),
  );
}

/** @param {Player} player */
function againstRivals(player) {
  const rows = player.opponents.map(({ level, ...score }) =>
    result(portrait(level, matchOf(player, level).look), levelInWords(level), score),
  );
  return results(t("player.opponents"), rows);
}

/**
 * A score against someone is theirs too, so it stays hidden if they hide numbers.
 * @param {State} state
 */
function againstHousehold({ player, household }) {
  const rows = player.head_to_head.flatMap((score) => {
    const other = household.find(({ id }) => id === score.player);
    return other && !other.hide_numbers
      ? result(dragon(other.dragon), playerName(other), score)
      : [];
  });
  return results(t("player.head_to_head"), rows);
}

/** @type {(title: string, rows: Shape[]) => Child} */
const results = (title, rows) =>
  rows.length > 0 && h("section.card", null, h("h2", null, title), h("ul.scores", null, rows));

/** @type {(picture: Shape, name: string, score: {won: number, lost: number}) => Shape} */
function result(picture, name, { won, lost }) {
  return h(
    "li",
    null,
    picture,
    h("strong", { dir: "auto" }, name),
    h("span.muted", null, t("player.score", { won, lost })),
    h("span.share-won", { style: { "--won": won / (won + lost || 1) } }),
  );
}
