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

/**
 * `#/how-to-win/NAME` opens at that piece of advice.
 * @param {Visit} visit
 */
export function open({ root, id }) {
  const draw = () => render(root, scene(id));
  draw();
  root.querySelector("[data-focus]")?.scrollIntoView();
  return draw;
}

/** @param {string} current */
function scene(current) {
  return page(
    t("how_to_win"),
    settingsButton(),
    h("p.lead", null, t("winning.lead")),
    ADVICE.map((advice, index) => section(advice, index + 1, advice.name === current)),
    h(
      "section.card",
      null,
      h("h2", null, t("winning.method")),
      h("p", null, t("winning.method.text", { games: GAMES })),
    ),
    link(t("winning.puzzles"), "#/puzzles", { icon: "puzzle" }),
  );
}

/** @type {(advice: Advice, number: number, isCurrent: boolean) => Child} */
function section({ name, won, card, theme, tutorial, diagram: shown }, number, isCurrent) {
  const title = t(`winning.${name}`);
  const practise = t(theme ? "winning.try" : "rules.try");
  const href = theme ? `#/puzzles/easiest?theme=${theme}` : `#/tutorial/${tutorial}`;
  return h(
    "section.card.maxim",
    { "data-advice": name, "data-focus": isCurrent, tabindex: -1 },
    h("h2", null, h("span", { "aria-hidden": true }, number), title),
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
      // So that Back leads here, and not to the top of the page.
      onclick: () => history.replaceState(null, "", `#/how-to-win/${name}`),
    }),
  );
}

/** @param {number} share of 100 */
function percent(share) {
  return (share / 100).toLocaleString(language(), { style: "percent" });
}
