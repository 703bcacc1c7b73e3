/** The first screen: a game in one click, and one's own games. */

/** @import { Visit } from "../types.js" */

import { dragonShape } from "../board/pieces.js";
import { startTable } from "../lib/api.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { settingsButton } from "../lib/preferences.js";
import { remember, setting } from "../lib/settings.js";
import { button, link, select, setTitle } from "../lib/widgets.js";
import { LEVELS, levelOptions } from "./levels.js";
import { MyGames } from "./my-games.js";

/** @param {Visit} visit */
export function open({ root, signal }) {
  const games = new MyGames(draw);

  function draw() {
    if (signal.aborted) return;
    setTitle();
    const level = LEVELS.includes(setting("level")) ? setting("level") : LEVELS[0];
    const me = { kind: "human", name: setting("name") || null };
    const play = () => startTable({ seats: [me, { kind: "bot", level }] });
    const choose = (/** @type {string} */ chosen) => {
      remember("level", chosen);
      draw();
    };
    render(
      root,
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
          button(t("home.quick"), play, { icon: "play", class: "primary" }),
          select(t("home.level"), level, levelOptions(), choose, { bare: true }),
          link(t("home.new"), "#/new", { icon: "person" }),
          link(t("home.learn"), "#/tutorial", { icon: "hint" }),
        ),
        h(
          "nav.tiles",
          { "aria-label": t("home.more") },
          link(t("rules"), "#/rules", { icon: "book" }),
          link(t("home.boards"), "#/boards", { icon: "grid" }),
          link(t("home.record"), "#/record", { icon: "upload" }),
        ),
        games.section(),
        h("footer.muted", null, t("credit")),
      ),
    );
  }

  draw();
  games.load();
  return draw;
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
