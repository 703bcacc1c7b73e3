/** The first screen: who plays, their next rival, and one's own games. It draws before any answer. */

/** @import { PlayerDocument as Player } from "../api/types.js" */
/** @import { Earlier } from "../players/earlier.js" */
/** @import { Playing } from "../players/playing.js" */
/** @import { Visit } from "../types.js" */
/** @import { Games, Listed } from "./my-games.js" */

import { keepListed, ownerKeys } from "../api/keys.js";
import { LADDER } from "../api/ladder.js";
import { call } from "../api/transport.js";
import { dragon, LOOKS } from "../board/pieces.js";
import { saveRecord } from "../coach/save-record.js";
import { confirmed, redrawDialogs } from "../lib/dialog.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { report } from "../lib/notice.js";
import { APP_CARD, offline } from "../lib/offline.js";
import { settingsButton } from "../lib/preferences.js";
import { mayBeForgotten, remember, setting } from "../lib/settings.js";
import { Store } from "../lib/store.js";
import { button, icon, link, setTitle } from "../lib/widgets.js";
import { matchOf, rivalCard, startMatch } from "../players/match.js";
import { loadPlayers, playerName, playing } from "../players/playing.js";
import { readListed } from "../players/resting.js";
import { levelNamed, playableLevels } from "../players/rivals.js";
import {
  gamesScene,
  isRunning,
  listed,
  NO_GAMES,
  pagesWanted,
  resumeLink,
  showingMore,
  without,
} from "./my-games.js";
import { panorama } from "./panorama.js";

/**
 * @typedef {object} Rivalry
 * @property {Playing & Partial<Player> | null} player whole once the service has answered
 * @property {Earlier | null} earlier players of another owner key, who can be brought along
 * @property {boolean} [hasNamesakes] whether a merge has left two players of one name
 * @property {string} name as last typed, which a first player will get
 * @property {string} chosen a level in place of the one that matches the player, or ""
 * @property {string[]} playable the levels that can play here
 *
 * @typedef {Games & Rivalry} Home
 * @typedef {ReturnType<typeof commandsOf>} Commands
 */

/** @param {Visit} visit */
export function open({ root, signal }) {
  /** @type {Home} */
  const first = {
    ...NO_GAMES,
    forgetful: mayBeForgotten(),
    player: playing(),
    earlier: null,
    name: setting("name"),
    chosen: LADDER.find((level) => level === levelNamed(setting("level"))) ?? "",
    playable: LADDER,
  };
  const draw = () => {
    render(root, homeScene(store.state, commands));
    redrawDialogs();
  };
  /** @type {Store<Home>} */
  const store = new Store(first, draw, signal);
  const commands = commandsOf(store);
  setTitle();
  draw();
  commands.loadPlayer().catch(report);
  for (const key of ownerKeys()) commands.load(key).catch(report);
  commands.loadLevels().catch(report);
  return draw;
}

/**
 * A chosen level that cannot play here gives way to the match.
 * @param {Home} state
 * @param {string[]} playable
 * @returns {Home}
 */
export function withLevels(state, playable) {
  return { ...state, playable, chosen: playable.includes(state.chosen) ? state.chosen : "" };
}

/** @param {Store<Home>} store */
function commandsOf(store) {
  /** @type {(key: string, before?: string) => Promise<void>} */
  const load = async (key, before) => {
    const page = await call("my_tables", { before }, { key });
    keepListed(
      page.tables.map(({ id }) => id),
      key,
    );
    store.update(listed, key, page);
  };
  const fill = () => Promise.all(pagesWanted(store.state).map((page) => load(...page)));
  const loadPlayer = async () => {
    const { players } = await loadPlayers();
    const player = players.find(({ id }) => id === playing()?.id) ?? playing();
    const hasNamesakes = players.some(({ namesake }) => namesake);
    store.update((state) => ({ ...state, player, hasNamesakes }));
    if (ownerKeys().length === 1) return;
    const earlier = await (await import("../players/earlier.js")).findEarlier();
    store.update((state) => ({ ...state, earlier }));
  };
  /** After a merge, which may also have put one table in the place of another. */
  const refresh = () => {
    store.update((state) => ({ ...state, games: [], older: {} }));
    return Promise.all([...ownerKeys().map((key) => load(key)), loadPlayer()]);
  };
  /** @param {string} level */
  const choose = (level) => {
    const chosen = matchOf(store.state.player, level).isMatched ? "" : level;
    remember("level", chosen);
    store.update((state) => ({ ...state, chosen }));
  };
  return {
    load,
    loadPlayer,
    choose,
    async loadLevels() {
      store.update(withLevels, playableLevels((await call("about")).has_engine));
    },
    async play() {
      try {
        await startMatch(store.state.player, store.state.chosen);
      } catch (error) {
        // The player may have been deleted in another tab.
        if (store.state.player?.id !== playing()?.id) await loadPlayer();
        throw error;
      }
    },
    async switchPlayer() {
      const { openChooser } = await import("../players/chooser.js");
      await openChooser();
      if (playing()?.id !== store.state.player?.id) {
        store.update((state) => ({ ...state, player: playing() }));
        choose("");
      }
      loadPlayer().catch(report);
    },
    /** @param {string} key */
    async bringAlong(key) {
      await (await import("../players/earlier.js")).bringAlong(key);
      await loadPlayer();
    },
    async settleNamesakes() {
      await (await import("../players/namesakes.js")).settleNamesakes();
      await refresh();
    },
    async openLadder() {
      const { openLadder } = await import("../players/ladder.js");
      await openLadder(() => store.state, choose);
    },
    async backup() {
      const { openBackup } = await import("./backup.js");
      await openBackup(() => refresh().catch(report));
    },
    more() {
      store.update(showingMore);
      return fill();
    },
    saveRecord,
    /** @param {Listed} game */
    async delete(game) {
      const { id } = game;
      const text = t(game.damaged || game.is_host ? "games.delete_text" : "games.forget_text");
      const words = { title: t("games.delete_title"), text, yes: t("games.delete") };
      const table = isRunning(game) && (await readListed(game));
      const answer = table
        ? await (await import("../players/stakes.js")).askToGiveUp(table, words)
        : (await confirmed(words.title, text, words.yes)) && {};
      if (!answer) return;
      await call("delete_table", { table: id, ...answer });
      store.update(without, id);
      await Promise.all([fill(), table && loadPlayer()]);
    },
  };
}

/**
 * @param {Home} state
 * @param {Commands} commands
 */
export function homeScene(state, commands) {
  return [
    h(
      "header.hero",
      null,
      h("h1", { lang: "de" }, h("span", null, "Goldener"), " Drache"),
      h("p", null, t("home.pitch")),
      settingsButton(),
      panorama(),
    ),
    h(
      "div.page.home",
      null,
      matchCard(state, commands),
      h(
        "div.ways",
        null,
        link(t("home.new"), "#/new", { icon: "person", class: "together" }),
        link(t("home.learn"), "#/tutorial", { icon: "book", class: "learn" }),
        link(t("home.puzzles"), "#/puzzles", { icon: "puzzle" }),
        link(t("home.daily"), "#/puzzles/daily", { icon: "calendar" }),
        link(t("how_to_win"), "#/how-to-win", { icon: "hint" }),
      ),
      offline.app && APP_CARD,
      gamesScene(state, commands),
      h(
        "nav.tiles",
        { "aria-label": t("home.more") },
        link(t("rules"), "#/rules", { icon: "list" }),
        link(t("home.boards"), "#/boards", { icon: "grid" }),
        link(t("home.record"), "#/record", { icon: "upload" }),
        button(t("home.backup"), commands.backup, { icon: "download" }),
      ),
      h(
        "footer.muted",
        null,
        `${t("credit")} `,
        offline.app && h("a", { href: "static/licences.txt", target: "_blank" }, t("app.licences")),
      ),
    ),
  ];
}

/**
 * @param {Home} state
 * @param {Commands} commands
 */
function matchCard(state, commands) {
  const { player, chosen, earlier } = state;
  const match = matchOf(player, chosen);
  const me = player ?? { name: state.name || null };
  const name = me.name ?? t("seat.yours", { name: playerName(me) });
  const who = {
    ...button(t("home.switch", { name }), commands.switchPlayer, { bare: true, key: "who" }),
    children: [dragon(player?.dragon ?? LOOKS[0]), h("span", { dir: "auto" }, name), icon("next")],
  };
  const rating = player && !player.hide_numbers && player.played && player.rating;
  return h(
    "section.card.match",
    null,
    resumeLink(state),
    h(
      "div.who",
      null,
      who,
      player &&
        link(rating ? t("home.rating", { rating }) : t("home.progress"), `#/players/${player.id}`, {
          icon: "chart",
        }),
    ),
    state.hasNamesakes && button(t("home.namesakes"), commands.settleNamesakes, { icon: "person" }),
    rivalCard(match),
    button(t("home.quick"), commands.play, { icon: "play", class: "primary" }),
    h(
      "div.others",
      null,
      button(t("home.ladder"), commands.openLadder, { icon: "crown" }),
      !match.isMatched && button(t("match.me"), () => commands.choose(""), { icon: "undo" }),
    ),
    earlier &&
      button(t("earlier.offer", { names: earlier.names }), () => commands.bringAlong(earlier.key), {
        icon: "person",
        class: "earlier",
      }),
  );
}
