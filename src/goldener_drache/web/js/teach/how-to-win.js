/** "How to win": each piece of advice with its diagram, its measurement and a puzzle to try. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Visit } from "../types.js" */
/** @import { Advice } from "./advice.js" */

import { h, render } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { settingsButton } from "../lib/preferences.js";
import { link, page } from "../lib/widgets.js";
import { ADVICE, GAMES } from "./advice.js";
import { diagram } from "./diagram.js";

/** @param {Visit} visit */
export function open({ root }) {
  const draw = () => render(root, scene());
  draw();
  return draw;
}

function scene() {
  return page(
    t("how_to_win"),
    settingsButton(),
    h("p.lead", null, t("winning.lead")),
    ADVICE.map(section),
    h(
      "section.card",
      null,
      h("h2", null, t("winning.method")),
      h("p", null, t("winning.method.text", { games: GAMES })),
    ),
    link(t("winning.puzzles"), "#/puzzles", { icon: "puzzle" }),
  );
}

/** @type {(advice: Advice, index: number) => Child} */
function section({ name, won, card, theme, lesson, diagram: shown }, index) {
  const title = t(`winning.${name}`);
  const practise = t(theme ? "winning.try" : "rules.try");
  const href = theme ? `#/puzzles/easiest?theme=${theme}` : `#/tutorial/${lesson}`;
  return h(
    "section.card.maxim",
    { "data-advice": name },
    h("h2", null, h("span", { "aria-hidden": true }, index + 1), title),
    h("p", null, t(`winning.${name}.text`)),
    diagram(shown, t(`winning.${name}.diagram`)),
    h(
      "div.measured",
      null,
      h("p", null, h("strong", null, t("winning.won", { share: percent(won) }))),
      h("span.scales", { "aria-hidden": true, style: { "--won": `${won}%` } }),
      h(
        "p",
        null,
        t(`winning.${name}.trial`),
        card && ` ${t(`winning.${name}.card`, { share: percent(card) })}`,
      ),
    ),
    link(practise, href, {
      icon: theme ? "puzzle" : "play",
      class: "primary",
      title: `${practise}: ${title}`,
    }),
  );
}

/** @param {number} share of 100 */
function percent(share) {
  return (share / 100).toLocaleString(language(), { style: "percent" });
}
