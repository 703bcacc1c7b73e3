/** The tutorial screen: the way through the lessons, and on to a first game. */

/** @import { Scene } from "../game/stage.js" */
/** @import { Visit } from "../types.js" */

import { Stage } from "../game/stage.js";
import { startTable } from "../lib/api.js";
import { Dialog } from "../lib/dialog.js";
import { focusStart, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { announce, notice } from "../lib/notice.js";
import { openSettings } from "../lib/preferences.js";
import { remember, setting } from "../lib/settings.js";
import { button, link, setTitle } from "../lib/widgets.js";
import { Exercise } from "./exercise.js";
import { LESSONS } from "./lessons.js";
import { LineUp } from "./line-up.js";

/**
 * What a lesson shows at one moment.
 * @typedef {object} Teaching
 * @property {string} story
 * @property {string} task what to do now
 * @property {"task" | "slip" | "busy" | "done"} mood
 * @property {string | false} [pointed] the action that is pointed out, as in "move-1"
 * @property {Omit<Scene, "status" | "own" | "tools">} scene
 */

const NAMES = [...LESSONS.map(({ name }) => name), "setup"];

/**
 * `#/tutorial/NAME` opens that lesson, and `#/tutorial` the place where the learner left off.
 * @param {Visit} visit
 */
export async function open({ root, id, signal }) {
  const [name, step] = (id || setting("lesson")).split("/");
  if (id) history.replaceState(null, "", "#/tutorial");
  const index = NAMES.indexOf(name);
  const tutorial = new Tutorial(root, signal);
  await (index < 0 ? tutorial.go(0) : tutorial.go(index, Number(step) || 0));
  return () => tutorial.draw();
}

class Tutorial {
  #index = 0;
  /** @type {Exercise | LineUp | undefined} */
  #lesson;
  #leaveLesson = new AbortController();
  #lastAsked = 0;
  #spoken = "";

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.stage = new Stage(root, signal);
    this.signal = signal;
    signal.addEventListener("abort", () => this.#leaveLesson.abort());
  }

  /**
   * The lesson on the screen stays playable until the next has arrived.
   * @param {number} index
   * @param {number} [step]
   */
  async go(index, step = 0) {
    const asked = ++this.#lastAsked;
    const leave = new AbortController();
    const draw = () => this.draw();
    const lesson = await (LESSONS[index]
      ? Exercise.open(LESSONS[index], step, this.stage, draw, leave.signal)
      : LineUp.open(draw));
    if (asked !== this.#lastAsked || this.signal.aborted) return;
    this.#leaveLesson.abort();
    this.#leaveLesson = leave;
    this.#index = index;
    this.#lesson = lesson;
    this.#spoken = "";
    this.stage.laid = null;
    notice("");
    this.draw();
    focusStart(this.stage.root);
  }

  draw() {
    if (!this.#lesson || this.signal.aborted) return;
    const { story, task, mood, pointed, scene } = this.#lesson.teaching();
    const name = NAMES[this.#index];
    const place = `${name}/${this.#lesson.step}`;
    if (setting("lesson") !== place) remember("lesson", place);
    setTitle(t("tutorial.title"));
    Object.assign(this.stage.root.dataset, { place, mood, pointed: pointed || "" });
    this.stage.show({
      ...scene,
      kind: "lesson",
      own: [1],
      status: { seat: null, text: task, detail: story },
      tools: [
        this.#progress(),
        button(t("tutorial.lessons"), () => this.#openContents(), {
          icon: "list",
          bare: true,
          "aria-keyshortcuts": "M",
        }),
        link(t("tutorial.leave"), "#/", { icon: "close", bare: true }),
      ],
      actions: [this.#back(), scene.actions, this.#onward(this.#lesson.done)],
    });
    const words = `${story} ${task}`;
    if (mood !== "busy" && words !== this.#spoken) announce(words);
    this.#spoken = words;
  }

  #progress() {
    const reached = this.#index + (this.#lesson?.done ? 1 : 0);
    const count = t("tutorial.count", { number: this.#index + 1, all: NAMES.length });
    return h(
      "div.progress",
      null,
      h("h2", null, t(`tutorial.${NAMES[this.#index]}`)),
      h(
        "p",
        null,
        h("span", null, count),
        NAMES.map((_, n) => h("i", { class: [n < reached && "past", n === this.#index && "now"] })),
      ),
    );
  }

  #back() {
    return button(t("tutorial.back"), () => this.go(this.#index - 1), {
      icon: "previous",
      class: "aside",
      off: this.#index === 0,
    });
  }

  /** @param {boolean} done */
  #onward(done) {
    const last = this.#index === NAMES.length - 1;
    const label = t(last ? "tutorial.play" : done ? "tutorial.next" : "tutorial.skip");
    const onward = () => (last ? firstGame() : this.go(this.#index + 1));
    return button(label, () => onward(), {
      icon: last ? "play" : "next",
      key: "onward",
      class: done ? "primary" : "aside",
      "data-action": "onward",
    });
  }

  #openContents() {
    new Dialog(
      () => t("tutorial.lessons"),
      (dialog) => [
        h(
          "div.lessons",
          null,
          NAMES.map((name, index) =>
            button(
              `${index + 1}. ${t(`tutorial.${name}`)}`,
              () => {
                dialog.close();
                return this.go(index);
              },
              index === this.#index ? { class: "on", "aria-current": "step" } : {},
            ),
          ),
        ),
        h(
          "div.row",
          null,
          link(t("rules"), "#/rules", { icon: "book" }),
          button(t("settings.title"), openSettings, { icon: "settings" }),
        ),
      ],
    );
  }
}

async function firstGame() {
  const learner = { kind: "human", name: setting("name") || null };
  await startTable({ seats: [learner, { kind: "bot", level: "beginner" }] });
  remember("lesson", "");
}
