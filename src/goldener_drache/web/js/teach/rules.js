/** The rules: a page of their own, or a dialog over a game. */

/** @import { Visit } from "../types.js" */
/** @import { Chapter } from "./chapters.js" */

import { CLASSIC_ROWS } from "../api/classic.js";
import { Dialog } from "../lib/dialog.js";
import { focusStart, h, render } from "../lib/dom.js";
import { loadMessages, t } from "../lib/i18n.js";
import { settingsButton } from "../lib/preferences.js";
import { loadStyle } from "../lib/styles.js";
import { button, link, page } from "../lib/widgets.js";
import { CHAPTERS } from "./chapters.js";
import { diagram } from "./diagram.js";

/** @type {Chapter} */
const ABOUT = { name: "about", texts: 3, diagrams: [] };

/** @param {Visit} visit */
export function open({ root }) {
  const draw = () => {
    const learn = link(t("rules.learn"), "#/tutorial", { icon: "hint", class: "primary" });
    const onward = link(t("how_to_win"), "#/how-to-win", { icon: "hint", class: "primary" });
    render(root, page(t("rules"), settingsButton(), learn, rulesScene(true), onward));
  };
  draw();
  return draw;
}

export async function openInDialog() {
  await Promise.all([loadMessages("rules"), loadStyle("teach")]);
  new Dialog(
    () => t("rules"),
    () => rulesScene(false),
  );
}

/** @param {boolean} withTutorial */
export function rulesScene(withTutorial) {
  const chapters = [...CHAPTERS, ABOUT];
  return [
    h(
      "nav.chapters",
      { "aria-label": t("rules.contents") },
      chapters.map(({ name }) => button(t(`rules.${name}`), () => jumpTo(name))),
    ),
    chapters.map((chapter) => section(chapter, withTutorial)),
  ];
}

/** @param {string} name */
function jumpTo(name) {
  const section = document.querySelector(`[data-chapter="${name}"]`);
  if (!section) return;
  section.scrollIntoView();
  focusStart(section);
}

/**
 * @param {Chapter} chapter
 * @param {boolean} withTutorial
 */
function section({ name, texts, rulings = 0, tutorial, diagrams }, withTutorial) {
  const words = (/** @type {string} */ kind, /** @type {number} */ length) =>
    Array.from({ length }, (_, n) => t(`rules.${name}.${kind}${n + 1}`));
  const title = t(`rules.${name}`);
  const practise = t("rules.try");
  return h(
    "section.card.chapter",
    { "data-chapter": name, "data-diagrams": diagrams.length },
    h(
      "header",
      null,
      h("h2", null, title),
      withTutorial &&
        tutorial &&
        link(practise, `#/tutorial/${tutorial}`, { icon: "play", title: `${practise}: ${title}` }),
    ),
    h(
      "div.stack",
      null,
      name === "about" && h("p", null, h("strong", null, t("credit"))),
      words("text", texts).map((text) => h("p", null, text)),
    ),
    diagrams.length > 0 &&
      h(
        "div.diagrams",
        null,
        diagrams.map((shown) =>
          diagram({ rows: CLASSIC_ROWS, ...shown }, t(`rules.${name}.${shown.name}`)),
        ),
      ),
    rulings > 0 &&
      h(
        "div.rulings",
        null,
        words("ruling", rulings).map((text) =>
          h("p.ruling", null, h("strong", null, t("rules.ruling")), " ", text),
        ),
      ),
  );
}
