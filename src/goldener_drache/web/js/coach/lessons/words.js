/** What a lesson says: its task, the answer to a wrong try, and what each line comes to. */

/** @import { ActedLesson } from "../../api/types.js" */
/** @import { Position } from "../../types.js" */
/** @import { State } from "../state.js" */
/** @import { Lesson, LineName } from "./state.js" */

import { playStatus } from "../../game/status.js";
import { nameOf } from "../../game/words.js";
import { t } from "../../lib/i18n.js";
import { chanceInWords, stepInWords } from "../advice.js";
import { lessonPosition, lineOf } from "./state.js";

/** @param {ActedLesson} taught */
export function lessonKind({ right, better }) {
  if (right) return "best move";
  return better.proven === "win" ? "missed win" : "mistake";
}

/** @param {ActedLesson} taught */
export function lessonTitle(taught) {
  return t(`lesson.${lessonKind(taught).replace(" ", "_")}`);
}

/**
 * The task does not say what was played: among two actions, that would be the answer.
 * @param {State} state
 * @param {Lesson} lesson
 * @returns {[string, string]} the task or the answer to a try, and what to do now
 */
export function task(state, lesson) {
  const { taught, wrong } = lesson;
  const wins = taught.better.proven === "win";
  const last = wrong.at(-1);
  if (last === state.replay.actions[taught.index]) return [t("lesson.same"), t("lesson.again")];
  if (last) return [t(wins ? "lesson.no_win" : "lesson.not_best"), t("lesson.again")];
  const position = lessonPosition(state, lesson);
  const wanted = position.question
    ? `${playStatus(position, [taught.seat], true).detail} ${t("status.ask_you")}`
    : t(position.legal_actions.includes("storm") ? "lesson.dragon_or_storm" : "lesson.dragon");
  return [t(wins ? "lesson.had_win" : "lesson.had_better"), wanted];
}

/**
 * @param {State} state
 * @param {Lesson} lesson
 * @param {LineName} name
 * @returns {"better" | "played" | "other"} what a line is to the learner
 */
export function roleOf({ replay }, lesson, name) {
  if (lineOf(lesson, name).action === replay.actions[lesson.taught.index]) return "played";
  return name === "better" ? "better" : "other";
}

/**
 * @param {State} state
 * @param {Lesson} lesson
 * @param {LineName} name
 * @returns {[string, string]} a line's first action, and what comes of it
 */
export function lineInWords(state, lesson, name) {
  const position = lessonPosition(state, lesson);
  const step = stepInWords(position, firstStep(state, lesson, name));
  const key = `lesson.line_${lead(state, lesson, name)}`;
  return [t(key, { step }), outcome(position, lesson, name)];
}

/**
 * @param {State} state
 * @param {Lesson} lesson
 * @param {LineName} name
 */
export function firstStep({ review, at }, lesson, name) {
  const { choices } = review.decisions[at];
  return choices.find(({ action }) => action === lineOf(lesson, name).action) ?? choices[0];
}

/**
 * @param {State} state
 * @param {Lesson} lesson
 * @param {LineName} name
 */
function lead(state, lesson, name) {
  const role = roleOf(state, lesson, name);
  if (name === "worse") return role;
  if (lesson.found) return "found";
  if (role === "better") return role;
  const { costliest, best_move } = state.review.seats[lesson.taught.seat - 1];
  if (best_move !== lesson.taught.index) return "good";
  return costliest.length ? "best" : "flawless";
}

/**
 * @param {Position} position
 * @param {Lesson} lesson
 * @param {LineName} name
 */
function outcome(position, lesson, name) {
  const { seat, depth, position: start } = lesson.taught;
  const { proven, turns, winner, chance, events } = lineOf(lesson, name);
  if (proven === "win" && turns !== null) {
    if (winner && events.length === 1) return t("lesson.wins_now");
    const isThisTurn = turns <= Number(start.mover === seat);
    return isThisTurn ? t("lesson.wins_this_turn") : t("lesson.wins_in", { count: turns });
  }
  if (proven === "loss")
    return winner ? t("lesson.loses_to", { name: nameOf(position, winner) }) : t("lesson.loses");
  // A chance comes from all that may follow, which is more than this player is asked to see.
  if (depth && depth !== "any") return "";
  return t("lesson.chance", { chance: chanceInWords(position, chance) });
}
