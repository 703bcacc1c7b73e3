/** What the first screen shows: what waits for this player, their next rival, and their games. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Commands, Home } from "./home.js" */

import { hasServer } from "../api/transport.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { APP_CARD, offline } from "../lib/offline.js";
import { settingsButton } from "../lib/preferences.js";
import { button, icon, link } from "../lib/widgets.js";
import { matchOf, rivalCard } from "../players/match.js";
import { playerName } from "../players/playing.js";
import { ownDragon } from "../players/portrait.js";
import { usualInWords } from "../players/usual.js";
import { gamesScene, waitingLinks } from "./my-games.js";
import { panorama } from "./panorama.js";

/** @typedef {(state: Home, commands: Commands) => Child} Part */

const DAY = 86_400_000;
const EASY_PUZZLES_FIRST = 5;

/** @type {Part} */
export function homeScene(state, commands) {
  const isNew = !state.player?.played;
  return [
    h(
      "header.hero",
      { class: isNew && "welcome" },
      h("h1", { lang: "de" }, h("span", null, "Goldener"), " Drache"),
      isNew && h("p", null, t("home.pitch")),
      settingsButton(),
      panorama(),
    ),
    h(
      "div.page.home",
      null,
      h("div.first", null, waitingLinks(state)),
      isNew && link(t("home.learn"), "#/tutorial", { icon: "book", class: "learn" }),
      matchCard(state, commands),
      h(
        "div.ways",
        null,
        link(t("home.new"), "#/new", { icon: "person", class: "together" }),
        dailyLink(state),
      ),
      hasServer() && button(t("enter.game.title"), joinGame, { icon: "link" }),
      gamesScene(state, commands),
      h(
        "nav.tiles",
        { "aria-label": t("home.more") },
        link(t("home.tutorial"), "#/tutorial", { icon: "book" }),
        link(t("rules"), "#/rules", { icon: "list" }),
        link(t("how_to_win"), "#/how-to-win", { icon: "hint" }),
        link(t("home.puzzles"), "#/puzzles", { icon: "puzzle" }),
        link(t("home.boards"), "#/boards", { icon: "grid" }),
      ),
      offline.app && APP_CARD,
      footer(commands),
    ),
  ];
}

/**
 * For what is seldom needed.
 * @param {Commands} commands
 */
function footer(commands) {
  return h(
    "footer.muted",
    null,
    h(
      "div.quiet",
      null,
      button(t("home.backup"), commands.backup),
      link(t("home.record"), "#/record"),
    ),
    `${t("credit")} `,
    offline.app && h("a", { href: "static/licences.txt", target: "_blank" }, t("app.licences")),
  );
}

async function joinGame() {
  await (await import("./join.js")).openJoin();
}

/**
 * A streak lasts while today's puzzle is still open. That puzzle is too hard to be anyone's first.
 * @param {Home} state
 */
function dailyLink({ player, today }) {
  const streak = player?.last_streak;
  if (!streak && (player?.puzzles ?? 0) < EASY_PUZZLES_FIRST) {
    return link(t("home.easy"), "#/puzzles/next", { icon: "puzzle", class: "daily" });
  }
  const daysAgo = streak ? (Date.parse(today) - Date.parse(streak.until)) / DAY : Infinity;
  const [isSolved, count] = [daysAgo <= 0, streak && daysAgo <= 1 ? streak.days : 0];
  const notes = [
    isSolved && t("home.solved"),
    count > 1 && !player?.hide_numbers && t("home.streak", { count }),
  ];
  return h(
    "a.button.daily",
    { href: "#/puzzles/daily", class: isSolved && "solved" },
    icon(isSolved ? "check" : "calendar"),
    h("span", null, t("home.daily")),
    notes.some(Boolean) && h("small", null, notes.filter(Boolean).join(" ")),
  );
}

/** @type {Part} */
function matchCard(state, commands) {
  const { player, chosen, earlier } = state;
  const me = player ?? { name: state.name || null };
  const name = me.name ?? t("seat.yours", { name: playerName(me) });
  const who = {
    ...button(t("home.switch", { name }), commands.switchPlayer, { bare: true, key: "who" }),
    children: [ownDragon(player), h("span", { dir: "auto" }, name), icon("next")],
  };
  return h(
    "section.card.match",
    null,
    h(
      "div.who",
      null,
      who,
      player && link(t("home.progress"), `#/players/${player.id}`, { icon: "crown" }),
    ),
    state.hasNamesakes && button(t("home.namesakes"), commands.settleNamesakes, { icon: "person" }),
    rivalCard(matchOf(player, chosen)),
    button(t("home.quick"), commands.play, { icon: "play", class: "primary" }),
    h(
      "div.others",
      null,
      button(t("home.ladder"), commands.openMap, { icon: "plan" }),
      usualInWords().length > 0 &&
        button(t("home.normal"), commands.playNormally, { icon: "undo" }),
    ),
    earlier &&
      button(t("earlier.offer", { names: earlier.names }), () => commands.bringAlong(earlier.key), {
        icon: "person",
        class: "earlier",
      }),
  );
}
