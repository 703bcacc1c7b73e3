/** What the puzzles' front page shows: today's puzzle, the run, missed wins and practice. */

/** @import { OwnPuzzle, PuzzleDocument, PuzzlesOverview } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Practice } from "./calls.js" */

import { board } from "../board/board.js";
import { dragonsOf } from "../game/layout.js";
import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { icon, link, page } from "../lib/widgets.js";
import { playerName } from "../players/playing.js";
import { portraitButton } from "../players/portrait.js";
import { calendar, dayInWords } from "./calendar.js";
import { address } from "./calls.js";
import { streak } from "./result.js";
import { opened } from "./solving.js";
import { KINDS, kindTitle } from "./words.js";

/**
 * @typedef {{date: string, overview: PuzzlesOverview, daily: PuzzleDocument}} Front
 * @typedef {{solved: number, total: number}} Count
 */

const TOPIC_ICONS = {
  stones: "stones",
  blocks: "close",
  forcing: "wind",
  storm: "storm",
  lightning: "lightning",
};

/** @type {(front: Front, choosePlayer: () => unknown) => Child} */
export function overviewScene(front, choosePlayer) {
  const { overview } = front;
  const { player } = overview;
  const name = playerName(player ?? { name: null });
  const who = portraitButton(player?.dragon ?? 1, name, choosePlayer, {
    key: "who",
    class: "solver",
    title: t("puzzles.who", { name }),
  });
  const counts = !player?.hide_numbers;
  const top = [daily(front, counts), run(overview, counts)];
  const more = [overview.own.length > 0 && missedWins(overview.own), practice(overview, counts)];
  return page(
    t("puzzles.title"),
    who,
    h("div.puzzles-top", null, overview.is_beginner ? top.reverse() : top),
    overview.own.some(({ solved }) => !solved) ? more : more.reverse(),
    link(t("how_to_win"), "#/how-to-win", { icon: "hint" }),
  );
}

/** @type {(front: Front, counts: boolean) => Child} */
function daily({ date, overview, daily: puzzle }, counts) {
  const { position } = opened(puzzle, overview.player).shown;
  const { id, kind, players, solved } = overview.daily;
  // Start fields matter only in set-up, so their numbers are left out.
  const rows = position.board.rows.map((row) => row.replace(/\d/g, "."));
  const picture = board({ rows, label: "", plain: true, dragons: dragonsOf(position) });
  return h(
    "section.card.daily",
    { "data-solved": solved },
    h(
      "div.preview",
      { "aria-hidden": true },
      picture,
      solved && h("span.tick", null, icon("check")),
    ),
    h(
      "div.words",
      null,
      h("h2", null, t("puzzles.daily")),
      h("p.muted", null, dayInWords(date)),
      h("p", null, solved ? t("puzzles.daily_done") : described(kind, players)),
      overview.streak > 0 && streak(overview.streak, !counts),
    ),
    link(t(puzzle.solved ? "puzzles.again" : "puzzles.solve"), address(`puzzle/${id}`), {
      icon: solved ? "again" : "play",
      class: !solved && !overview.is_beginner && "primary",
    }),
    calendar(overview.past),
  );
}

/** @type {(overview: PuzzlesOverview, counts: boolean) => Child} */
function run(overview, counts) {
  const { solved, total, strength, first_try, daily, is_beginner } = overview;
  const figure = (/** @type {string} */ name, /** @type {Child} */ value) =>
    h("div", null, h("dt", null, t(`puzzles.figure.${name}`)), h("dd", null, value));
  return h(
    "section.card.run",
    null,
    h("h2", null, t("puzzles.run")),
    h("p", null, t("puzzles.run_text")),
    counts &&
      solved > 0 &&
      h(
        "dl",
        null,
        figure("solved", [solved, h("small", null, ` / ${total}`)]),
        figure("first_try", first_try),
        !is_beginner && figure("rating", strength),
      ),
    solved > 0 && meter(overview),
    link(t(solved ? "puzzles.run_on" : "puzzles.run_start"), address("puzzles/next"), {
      icon: "puzzle",
      class: (daily.solved || is_beginner) && "primary",
    }),
  );
}

/** @param {OwnPuzzle[]} own */
function missedWins(own) {
  const row = (/** @type {OwnPuzzle} */ { id, kind, players, solved, when }) => {
    const day = new Date(when).toLocaleDateString(language(), { day: "numeric", month: "long" });
    return h(
      "li",
      { key: id },
      h(
        "a.button.tile",
        { href: address(`puzzle/${id}`), class: solved && "done" },
        icon(solved ? "check" : KINDS[kind].icon),
        h("span", null, described(kind, players)),
        h("small", null, solved ? `${day} · ${t("puzzles.figure.solved")}` : day),
      ),
    );
  };
  const openFirst = [...own].sort((a, b) => Number(a.solved) - Number(b.solved));
  return h(
    "section.card.missed",
    null,
    h("h2", null, t("puzzles.missed")),
    h("p.muted", null, t("puzzles.missed_text")),
    h("ul.practice", null, openFirst.map(row)),
  );
}

/** @type {(overview: PuzzlesOverview, counts: boolean) => Child} */
function practice({ kinds, themes }, counts) {
  /** @type {(title: string, wish: Practice, count: Count, picture: string) => Child} */
  const tile = (title, wish, count, picture) =>
    h(
      "li",
      null,
      h(
        "a.button.tile",
        { href: address("puzzles/next", wish) },
        icon(picture),
        h("span", null, title),
        counts && count.solved > 0 && h("small", null, t("puzzles.count", count)),
      ),
    );
  return h(
    "section.card",
    null,
    h("h2", null, t("puzzles.practice")),
    h(
      "ul.practice.kinds",
      null,
      kinds.map(({ kind, ...count }) => tile(kindTitle(kind), { kind }, count, KINDS[kind].icon)),
    ),
    h("h3", null, t("puzzles.themes")),
    h(
      "ul.practice.themes",
      null,
      themes.map(({ theme, ...count }) =>
        tile(t(`puzzles.topic.${theme}`), { theme }, count, TOPIC_ICONS[theme]),
      ),
    ),
  );
}

/**
 * The bar has a least width, so that one solved puzzle among hundreds is visible.
 * @param {Count} count
 */
function meter({ solved, total }) {
  const style = { width: `max(0.5rem, ${(100 * solved) / total}%)` };
  return h("span.meter", { "aria-hidden": true }, solved > 0 && h("i", { style }));
}

/** @type {(kind: PuzzleDocument["kind"], players: number) => string} */
function described(kind, players) {
  return t("puzzles.described", { kind: kindTitle(kind), players });
}
