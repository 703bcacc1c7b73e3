/** The first screen's commands. Its scene is in home-scene.js, and is drawn before any answer. */

/** @import { PlayerDocument as Player, TableList } from "../api/types.js" */
/** @import { Earlier } from "../players/earlier.js" */
/** @import { Playing } from "../players/playing.js" */
/** @import { Visit } from "../types.js" */
/** @import { Games, Listed } from "./my-games.js" */

import { keepListed, ownerKeys } from "../api/keys.js";
import { LADDER } from "../api/ladder.js";
import { call } from "../api/transport.js";
import { confirmed, redrawDialogs } from "../lib/dialog.js";
import { render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { report } from "../lib/notice.js";
import { mayBeForgotten, remember, setting } from "../lib/settings.js";
import { Store } from "../lib/store.js";
import { today } from "../lib/today.js";
import { setTitle } from "../lib/widgets.js";
import { showWaiting } from "../notifications/badge.js";
import { matchOf, startMatch } from "../players/match.js";
import { loadPlayers, playing } from "../players/playing.js";
import { readListed } from "../players/resting.js";
import { levelNamed, playableLevels } from "../players/rivals.js";
import { playNormally } from "../players/usual.js";
import { homeScene } from "./home-scene.js";
import { isRunning, listed, NO_GAMES, pagesWanted, showingMore, without } from "./my-games.js";

/**
 * @typedef {object} Rivalry
 * @property {Playing & Partial<Player> | null} player whole once the service has answered
 * @property {Earlier | null} earlier players of another owner key, who can be brought along
 * @property {boolean} [hasNamesakes] whether a merge has left two players of one name
 * @property {string} name as last typed, which a first player will get
 * @property {string} chosen a level in place of the one that matches the player, or ""
 * @property {string[]} playable the levels that can play here
 * @property {string} today as 2026-12-25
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
    today: today(),
  };
  const draw = () => {
    render(root, homeScene(store.state, commands));
    redrawDialogs();
  };
  /** @type {Store<Home>} */
  const store = new Store(first, draw, signal);
  const commands = commandsOf(store);
  const refresh = () => !document.hidden && commands.refresh().catch(console.warn);
  for (const type of ["household", "online"]) addEventListener(type, refresh, { signal });
  document.addEventListener("visibilitychange", refresh, { signal });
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
  /** @type {(key: string, before?: string) => Promise<TableList>} */
  const pageOf = async (key, before) => {
    const page = await call("my_tables", { before }, { key });
    keepListed(
      page.tables.map(({ id }) => id),
      key,
    );
    if (!before && key === ownerKeys()[0]) showWaiting(page.tables);
    return page;
  };
  /** @type {(key: string, before?: string) => Promise<void>} */
  const load = async (key, before) => store.update(listed, key, await pageOf(key, before));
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
  const refresh = async () => {
    const keys = ownerKeys();
    const [pages] = await Promise.all([Promise.all(keys.map((key) => pageOf(key))), loadPlayer()]);
    store.update((state) =>
      pages.reduce((/** @type {Home} */ next, page, index) => listed(next, keys[index], page), {
        ...state,
        games: [],
        older: {},
        today: today(),
      }),
    );
    await fill();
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
    refresh,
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
    async openMap() {
      await (await import("../players/map.js")).openMap(() => store.state, choose);
    },
    playNormally() {
      playNormally();
      store.update((state) => ({ ...state }));
    },
    async backup() {
      const { openBackup } = await import("./backup.js");
      await openBackup(() => refresh().catch(report));
    },
    more() {
      store.update(showingMore);
      return fill();
    },
    /** @param {string} table */
    async saveRecord(table) {
      await (await import("../coach/save-record.js")).saveRecord(table);
    },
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
