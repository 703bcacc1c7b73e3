/** The first screen: a game in one click, and one's own games. It draws before any answer. */

/** @import { Visit } from "../types.js" */
/** @import { Games, Listed } from "./my-games.js" */

import { keepKey, ownerKeys } from "../api/keys.js";
import { call, startTable } from "../api/transport.js";
import { saveRecord } from "../coach/save-record.js";
import { confirmed } from "../lib/dialog.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { report } from "../lib/notice.js";
import { APP_CARD, offline } from "../lib/offline.js";
import { settingsButton } from "../lib/preferences.js";
import { mayBeForgotten, remember, setting } from "../lib/settings.js";
import { Store } from "../lib/store.js";
import { button, link, select, setTitle } from "../lib/widgets.js";
import { LEVELS, levelOptions } from "./levels.js";
import { gamesScene, listed, NO_GAMES, pagesWanted, showingMore, without } from "./my-games.js";
import { panorama } from "./panorama.js";

/**
 * @typedef {Games & {level: string, levels: string[]}} Home
 * @typedef {ReturnType<typeof commandsOf>} Commands
 */

/** @param {Visit} visit */
export function open({ root, signal }) {
  const first = { ...NO_GAMES, forgetful: mayBeForgotten(), level: setting("level") };
  const draw = () => render(root, homeScene(store.state, commands));
  /** @type {Store<Home>} */
  const store = new Store(withLevels(first, LEVELS), draw, signal);
  const commands = commandsOf(store);
  setTitle();
  draw();
  for (const key of ownerKeys()) commands.load(key).catch(report);
  commands.loadLevels().catch(report);
  return draw;
}

/**
 * A chosen level that cannot play here gives way to the strongest that can.
 * @param {Games & {level: string}} state
 * @param {string[]} playable
 * @returns {Home}
 */
export function withLevels(state, playable) {
  const levels = LEVELS.filter((level) => playable.includes(level));
  const instead = levels[LEVELS.includes(state.level) ? levels.length - 1 : 0];
  return { ...state, levels, level: levels.includes(state.level) ? state.level : instead };
}

/** @param {Store<Home>} store */
function commandsOf(store) {
  /** @type {(key: string, before?: string) => Promise<void>} */
  const load = async (key, before) => {
    const page = await call("my_tables", { before }, { key });
    for (const { id } of page.tables) keepKey(id, key);
    store.update(listed, key, page);
  };
  const fill = () => Promise.all(pagesWanted(store.state).map((page) => load(...page)));
  return {
    load,
    async loadLevels() {
      store.update(withLevels, (await call("about")).levels);
    },
    play() {
      const [name, level] = [setting("name") || null, store.state.level];
      return startTable({
        seats: [
          { kind: "human", name },
          { kind: "bot", level },
        ],
      });
    },
    /** @param {string} level */
    choose(level) {
      remember("level", level);
      store.update((state) => ({ ...state, level }));
    },
    async backup() {
      const { openBackup } = await import("./backup.js");
      await openBackup(() => load(ownerKeys()[0]).catch(report));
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
      if (!(await confirmed(t("games.delete_title"), text, t("games.delete")))) return;
      await call("delete_table", { table: id });
      store.update(without, id);
      await fill();
    },
  };
}

/**
 * @param {Home} state
 * @param {Commands} commands
 */
export function homeScene(state, commands) {
  const { level, levels } = state;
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
      h(
        "div.start",
        null,
        button(t("home.quick"), commands.play, { icon: "play", class: "primary" }),
        select(t("home.level"), level, levelOptions(levels), commands.choose),
        link(t("home.new"), "#/new", { icon: "person" }),
        link(t("home.learn"), "#/tutorial", { icon: "hint" }),
      ),
      offline.app && APP_CARD,
      h(
        "nav.tiles",
        { "aria-label": t("home.more") },
        link(t("rules"), "#/rules", { icon: "book" }),
        link(t("home.boards"), "#/boards", { icon: "grid" }),
        link(t("home.record"), "#/record", { icon: "upload" }),
        button(t("home.backup"), commands.backup, { icon: "download" }),
      ),
      gamesScene(state, commands),
      h(
        "footer.muted",
        null,
        `${t("credit")} `,
        offline.app && h("a", { href: "static/licences.txt", target: "_blank" }, t("app.licences")),
      ),
    ),
  ];
}
