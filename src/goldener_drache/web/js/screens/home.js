/** The first screen: a game in one click, and one's own games. It draws before any answer. */

/** @import { Visit } from "../types.js" */
/** @import { Games, Listed } from "./my-games.js" */

import { keepKey, ownerKeys } from "../api/keys.js";
import { call, startTable } from "../api/transport.js";
import { dragonShape } from "../board/pieces.js";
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

/**
 * @typedef {Games & {level: string}} Home
 * @typedef {ReturnType<typeof commandsOf>} Commands
 */

/** @param {Visit} visit */
export function open({ root, signal }) {
  const level = LEVELS.includes(setting("level")) ? setting("level") : LEVELS[0];
  const draw = () => render(root, homeScene(store.state, commands));
  /** @type {Store<Home>} */
  const store = new Store({ ...NO_GAMES, forgetful: mayBeForgotten(), level }, draw, signal);
  const commands = commandsOf(store);
  setTitle();
  draw();
  for (const key of ownerKeys()) commands.load(key).catch(report);
  return draw;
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
  return [
    h(
      "header.hero",
      null,
      panorama(),
      h("h1", { lang: "de" }, "Goldener Drache"),
      h("p", null, t("home.pitch")),
      settingsButton(),
    ),
    h(
      "div.page.home",
      null,
      h(
        "div.card.start",
        null,
        button(t("home.quick"), commands.play, { icon: "play", class: "primary" }),
        select(t("home.level"), state.level, levelOptions(), commands.choose, { bare: true }),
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

/** Five dragons on their way from the snow to the golden volcano. */
function panorama() {
  const use = (/** @type {string} */ name, /** @type {string} */ transform) =>
    h("use", { href: `#${name}`, transform });
  const flight = [
    [4, "translate(425 128) scale(-.85 .85)"],
    [3, "translate(438 168) scale(.8)"],
    [2, "translate(520 112) scale(.9)"],
    [1, "translate(612 100) scale(1.1)"],
    [5, "translate(350 190) scale(-.8 .8)"],
  ];
  return h(
    "svg.panorama",
    { viewBox: "0 90 1120 220", preserveAspectRatio: "xMidYMax slice", "aria-hidden": true },
    h("ellipse", { cx: 790, cy: 230, rx: 230, ry: 135, fill: "url(#glow)" }),
    [40, 130, 215].map((x, n) => use("peak", `translate(${x} 250) scale(${5 - n * 0.7})`)),
    use("volcano", "translate(930 192) scale(1.05)"),
    use("volcano", "translate(1020 215) scale(.8)"),
    h("path.hills", { d: "M0 275Q150 255 300 278T620 280T900 275T1120 282V310H0Z" }),
    [255, 400, 430, 560, 595].map((x, n) =>
      use(n < 3 ? "pine" : "tree", `translate(${x} ${278 + (n % 2) * 6}) scale(1.5)`),
    ),
    use("golden-volcano", "translate(665 180) scale(1.2)"),
    flight.map(([seat, transform]) => h("g", { transform }, dragonShape(Number(seat)))),
  );
}
