/** What a lesson shows: first the question, then the two lines. */

/** @import { IdeaDocument } from "../../api/types.js" */
/** @import { Arrow } from "../../board/board.js" */
/** @import { Scene } from "../../game/stage.js" */
/** @import { Child, Props } from "../../lib/dom.js" */
/** @import { Position } from "../../types.js" */
/** @import { State } from "../state.js" */
/** @import { Lessons } from "./commands.js" */
/** @import { Lesson, LineName } from "./state.js" */
/** @typedef {(state: State, lesson: Lesson, commands: Lessons) => Omit<Scene, "own" | "tools">} Part */

import { card as playingCard, stone } from "../../board/pieces.js";
import { controls } from "../../game/controls.js";
import { holder } from "../../game/holder.js";
import { nameOf, told } from "../../game/words.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { button, icon } from "../../lib/widgets.js";
import { isMove, reasonsInWords } from "../advice.js";
import { ideaArrows, ideaText, ideaTitle } from "../ideas.js";
import { lessonList } from "./list.js";
import {
  ideasShown,
  lessonNumber,
  lessonPosition,
  lessonsOf,
  lineOf,
  nextLesson,
} from "./state.js";
import { firstStep, lessonTitle, lineInWords, roleOf, task } from "./words.js";

/** @type {LineName[]} */
const LINES = ["better", "worse"];

/** @type {Part} */
export function lessonScene(state, lesson, commands) {
  return {
    ...(state.mode === "comparing" ? comparing : asking)(state, lesson, commands),
    side: h(
      "section.review",
      { "aria-label": t("lesson.list") },
      lessonList(state, (at) => commands.open(at)),
    ),
  };
}

/** @type {Part} */
function asking(state, lesson, commands) {
  const { taught, wrong } = lesson;
  const position = lessonPosition(state, lesson);
  const act = (/** @type {string} */ action) => commands.trainer.attempt(action);
  const isOpen = state.mode === "task";
  const [first, then] = isOpen ? task(state, lesson) : [t("lesson.yes"), ""];
  return {
    kind: "learning asking",
    position,
    events: state.replay.events.slice(0, state.at),
    status: {
      seat: taught.seat,
      text: lessonTitle(taught),
      detail: where(state, position),
    },
    arrows: position.choices.flatMap(({ action, source, target }) =>
      target && wrong.includes(action) ? [{ source, target, kind: "threat", label: "?" }] : [],
    ),
    tray: h(
      "div.teaching",
      null,
      card(
        { "data-tone": !isOpen ? "good" : wrong.length > 0 && "wrong" },
        h("p.task", null, h("strong", null, first), ` ${then}`),
      ),
      holder(position, taught.seat, true),
    ),
    onPick: ({ action }) => act(action),
    actions: [
      controls(position, isOpen ? act : null),
      button(t("lesson.show"), () => commands.reveal(), {
        icon: "hint",
        "aria-keyshortcuts": "H",
        off: !isOpen,
      }),
      onward(state, commands, t("lesson.skip")),
    ],
  };
}

/** @type {Part} */
function comparing(state, lesson, commands) {
  const { taught, line, step } = lesson;
  const position = lessonPosition(state, lesson);
  const { events } = lineOf(lesson);
  const shown = ideasShown(lesson);
  const names = LINES.filter((name) => taught[name]);
  const stepper = (/** @type {string} */ name, /** @type {string} */ key, by = 1) =>
    button(t(`replay.${name}`), () => commands.step(by), {
      icon: name,
      bare: true,
      "aria-keyshortcuts": key,
      "data-repeats": true,
      off: step + by < 0 || step + by > events.length,
    });
  return {
    kind: `learning comparing ${line}-line`,
    position,
    events: events.slice(0, step),
    status: {
      seat: taught.seat,
      text: t(`lesson.title_${roleOf(state, lesson, line)}`),
      detail: stepInShort(state, lesson),
    },
    arrows: [...(step ? [] : firstArrow(state, lesson)), ...shown.flatMap(ideaArrows)],
    quiet: position.winner !== taught.seat,
    marks: [...new Set(shown.flatMap(({ fields }) => fields))],
    markedStones: shown.flatMap(({ stone }) => stone ?? []),
    tray: h(
      "div.teaching",
      null,
      card(
        {},
        // Both lie in one place, so that the board keeps its size when the other line is chosen.
        h(
          "div.lines",
          null,
          names.map((name) => {
            const [first, then] = lineInWords(state, lesson, name);
            const props = { class: [name, name === line && "shown"] };
            return h("p", props, h("strong", null, first), ` ${then}`);
          }),
        ),
        taught.ideas.length
          ? h(
              "div.ideas",
              null,
              taught.ideas.map((one) => idea(state, lesson, one, commands)),
            )
          : reasons(state, lesson),
      ),
    ),
    actions: [
      names.map((name) => lineButton(state, lesson, name, commands)),
      stepper("previous", "ArrowLeft", -1),
      stepper("next", "ArrowRight"),
      button(t("play_on.button"), () => commands.screen.playOnAs(taught.seat), {
        icon: "bot",
        "aria-keyshortcuts": "O",
      }),
      onward(state, commands, t("lesson.next"), "primary"),
    ],
  };
}

/**
 * The line's last event in words. Before its first, which lesson this is.
 * @param {State} state
 * @param {Lesson} lesson
 */
export function stepInShort(state, lesson) {
  const position = lessonPosition(state, lesson);
  const { events, unseen } = lineOf(lesson);
  if (!lesson.step) return where(state, position);
  if (unseen && lesson.step === events.length) return t("lesson.unseen");
  return told(position, events[lesson.step - 1]);
}

/**
 * @param {State} state
 * @param {Position} position
 */
function where(state, position) {
  const all = lessonsOf(state);
  const { seat, round } = state.review.decisions[state.at];
  const who = t(seat === state.learner ? "review.who" : "lesson.in_place", {
    name: nameOf(position, seat),
    round,
  });
  const number = lessonNumber(state);
  return number && all.length > 1
    ? `${who}. ${t("lesson.number", { number, of: all.length })}`
    : who;
}

/**
 * @param {Props} props
 * @param {...Child} content
 */
function card(props, ...content) {
  const region = { tabindex: 0, role: "group", "aria-label": t("replay.note") };
  return h("div.lesson-card", { ...region, ...props }, content);
}

/**
 * Pressing an idea goes to the place where it shows.
 * @param {State} state
 * @param {Lesson} lesson
 * @param {IdeaDocument} one
 * @param {Lessons} commands
 */
function idea(state, lesson, one, commands) {
  const { code, line } = one;
  const { ideas } = lesson.taught;
  const shown = ideasShown(lesson);
  const foremost = shown[0] ?? ideas.find(({ line }) => line === lesson.line) ?? ideas[0];
  return h(
    "button.idea",
    {
      type: "button",
      key: code,
      "data-idea": code,
      class: one === foremost && "foremost",
      "aria-current": shown.includes(one) ? "step" : null,
      onclick: () => commands.pointAt(one),
    },
    h("span.sign", null, sign(one)),
    h(
      "span",
      null,
      h("strong", null, ideaTitle(code)),
      h("span.when", null, ` ${t(`lesson.after_${roleOf(state, lesson, line)}`)} `),
      h("span.sentence", null, ideaText(lessonPosition(state, lesson), one)),
    ),
  );
}

/**
 * The card or the stone that an idea is about.
 * @param {IdeaDocument} idea
 */
function sign({ code, params: { wind } }) {
  const [about] = code.split("_");
  if (about === "storm" || about === "lightning") return playingCard(about);
  return wind ? stone(wind) : icon("hint");
}

/**
 * Where no idea tells the lines apart, the review may still have a reason for its best action.
 * @param {State} state
 * @param {Lesson} lesson
 */
function reasons(state, lesson) {
  const decision = state.review.decisions[state.at];
  const { action, proven } = lesson.taught.better;
  const words = reasonsInWords(lessonPosition(state, lesson), decision);
  const fits = words && !proven && decision.best === action;
  return fits && h("p.reason", { class: lesson.line === "better" && "shown" }, words);
}

/**
 * @param {State} state
 * @param {Lesson} lesson
 * @returns {Arrow[]}
 */
function firstArrow(state, lesson) {
  const step = firstStep(state, lesson, lesson.line);
  const { source, target } = step;
  if (!source || !target || !isMove(step)) return [];
  return [{ source, target, kind: lesson.line === "better" ? "hint" : "threat" }];
}

/**
 * @param {State} state
 * @param {Lesson} lesson
 * @param {LineName} name
 * @param {Lessons} commands
 */
function lineButton(state, lesson, name, commands) {
  const isShown = lesson.line === name;
  const role = roleOf(state, lesson, name);
  return button(t(`lesson.tab_${role}`), () => commands.toggle(name), {
    icon: isShown && lesson.playing ? "pause" : "play",
    key: name,
    class: name,
    "aria-pressed": isShown,
    "aria-keyshortcuts": role === "played" ? "P" : "B",
  });
}

/**
 * @param {State} state
 * @param {Lessons} commands
 * @param {string} label unless this is the last lesson
 * @param {string} [look]
 */
function onward(state, commands, label, look) {
  const isLast = nextLesson(state) === undefined;
  return button(isLast && look ? t("try.done") : label, () => commands.next(), {
    icon: isLast && look ? "check" : "last",
    key: `onward ${state.at} ${look}`,
    class: look,
    "aria-keyshortcuts": "N",
  });
}
