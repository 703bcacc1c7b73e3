/** What the tutorial shows: a chapter, with the way through all of them around it. */

/** @import { Scene } from "../game/stage.js" */
/** @import { Commands, Learning } from "./tutorial.js" */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { openSettings } from "../lib/preferences.js";
import { button, link } from "../lib/widgets.js";
import { exerciseScene } from "./exercise.js";
import { lineUpScene } from "./line-up.js";
import { NAMES } from "./tutorial-chapters.js";

/**
 * @typedef {object} Words
 * @property {string} story
 * @property {string} task what to do now
 * @property {string | false} [pointed] the action that is pointed out, as in "move-1"
 *
 * @typedef {Words & Omit<Scene, "status" | "own" | "tools">} Teaching a chapter's part of the scene
 */

/** @type {(state: Learning, commands: Commands) => Scene & Words} */
export function tutorialScene(state, commands) {
  const { index, mode } = state;
  const chapter = "winds" in state ? lineUpScene(state, commands) : exerciseScene(state, commands);
  const [done, last] = [mode === "done", index === NAMES.length - 1];
  const back = button(t("tutorial.back"), () => commands.go(index - 1), {
    icon: "previous",
    class: "aside",
    off: index === 0,
  });
  const label = t(last ? "tutorial.play" : done ? "tutorial.next" : "tutorial.skip");
  const onward = button(label, last ? commands.firstGame : () => commands.go(index + 1), {
    icon: last ? "play" : "next",
    key: "onward",
    class: done ? "primary" : "aside",
    "data-action": "onward",
  });
  return {
    ...chapter,
    kind: "tutorial",
    own: [1],
    status: { seat: null, text: chapter.task, detail: chapter.story },
    tools: [
      progress(index, done),
      button(t("tutorial.chapters"), commands.openContents, {
        icon: "list",
        bare: true,
        "aria-keyshortcuts": "M",
      }),
      link(t("tutorial.leave"), commands.exit, { icon: "close", bare: true }),
    ],
    actions: [back, chapter.actions, onward],
  };
}

/**
 * @param {number} current
 * @param {(index: number) => unknown} go
 */
export function contentsScene(current, go) {
  const chapters = NAMES.map((name, index) => {
    const looks = index === current ? { class: "on", "aria-current": "step" } : {};
    return button(`${index + 1}. ${t(`tutorial.${name}`)}`, () => go(index), looks);
  });
  const settings = button(t("settings.title"), openSettings, { icon: "settings" });
  return [
    h("div.tutorial-chapters", null, chapters),
    h("div.row", null, link(t("rules"), "#/rules", { icon: "book" }), settings),
  ];
}

/**
 * @param {number} index
 * @param {boolean} done
 */
function progress(index, done) {
  const reached = index + (done ? 1 : 0);
  const count = t("tutorial.count", { number: index + 1, all: NAMES.length });
  const marks = NAMES.map((_, n) =>
    h("i", { class: [n < reached && "past", n === index && "now"] }),
  );
  const title = h("h2", null, t(`tutorial.${NAMES[index]}`));
  return h("div.progress", null, title, h("p", null, h("span", null, count), marks));
}
