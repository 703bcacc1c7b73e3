/** A lesson's part of the replay's state, and each way in which it changes. */

/** @import { ActedLesson, ActedLine, IdeaDocument } from "../../api/types.js" */
/** @import { Position } from "../../types.js" */
/** @import { State, Tried } from "../state.js" */

import { advance } from "../../game/advance.js";
import { changed, seated, shownGame, wanting } from "../state.js";

/**
 * @typedef {IdeaDocument["line"]} LineName
 *
 * @typedef {object} Lesson
 * @property {ActedLesson} taught
 * @property {string[]} wrong the actions that have been tried in vain, the latest last
 * @property {boolean} found whether the learner found a good action
 * @property {LineName} line the one on the board
 * @property {number} step how many of its events have been shown
 * @property {boolean} playing whether it steps on by itself
 */

/** With fewer choices than this, a game without a mistake is called too short, and not praised. */
const FEW_CHOICES = 6;

/**
 * The learner's lessons, or nothing while they are still to be found.
 * @param {State} state
 * @returns {ActedLesson[] | undefined}
 */
export function listedLessons({ lessons, learner }) {
  return learner ? lessons[learner] : undefined;
}

/**
 * The positions of those lessons.
 * @param {State} state
 */
export function lessonsOf(state) {
  return (listedLessons(state) ?? []).map(({ index }) => index - state.replay.players);
}

/** @type {(state: State, seat: number, found: ActedLesson[]) => State} */
export function lessonsFound(state, seat, found) {
  return changed(state, { lessons: { ...state.lessons, [seat]: found } });
}

/**
 * The open lesson's number on the learner's list; 0 for one that the review was asked for.
 * @param {State} state
 */
export function lessonNumber(state) {
  return state.lesson?.taught.depth ? lessonsOf(state).indexOf(state.at) + 1 : 0;
}

/**
 * The learner's next lesson. There is none if the open one is not on their list.
 * @param {State} state
 */
export function nextLesson(state) {
  const number = lessonNumber(state);
  return number ? lessonsOf(state)[number] : undefined;
}

/** @param {State} state */
export function hardlyPlayed({ review, learner }) {
  const chosen = review.decisions.filter(
    ({ seat, kind, stood_in }) => seat === learner && kind !== "forced" && !stood_in,
  );
  return chosen.length < FEW_CHOICES;
}

/**
 * The seats whose lessons are on offer: those of the people at this screen, or else of all people.
 * @param {Pick<State, "own" | "replay">} state
 */
export function learners({ own, replay: { levels, start } }) {
  const all = start.seats.map(({ seat }) => seat);
  const people = own.length ? own : all.filter((seat) => !levels[seat - 1]);
  return people.length ? people : all;
}

/**
 * What the browser's history keeps of the lessons, for Back and a reload.
 * @param {State} state
 */
export function progressOf({ replay, learner, done }) {
  return { game: replay.actions.join(), learner, done };
}

/**
 * Where the screen begins. If the address names a position, no lesson opens by itself.
 * @param {State} state
 * @param {URLSearchParams} query
 * @param {ReturnType<typeof progressOf> | null} [kept] by an earlier visit to this history entry
 */
export function entered(state, query, kept) {
  const [at, linked] = ["at", "lesson"].map((name) => Number.parseInt(query.get(name) ?? "", 10));
  const { wanted } = wanting(state, at || 0);
  const seats = learners(state);
  // Another record may have been opened at the same address since.
  const { learner, done } = kept?.game === progressOf(state).game ? kept : state;
  return changed(state, {
    at: wanted,
    wanted,
    inviting: !query.has("at"),
    linked: state.replay.events[linked] ? linked : null,
    learner: seats.length === 1 ? seats[0] : learner,
    done,
  });
}

/**
 * The learner is asked for a better action, unless the played one was right.
 * @param {State} state
 * @param {ActedLesson} taught
 * @param {boolean} asks
 */
export function lessonOpened(state, taught, asks) {
  const at = taught.index - state.replay.players;
  const opened = changed(state, {
    mode: "task",
    at,
    wanted: at,
    tried: [],
    inviting: false,
    opening: null,
    learner: learners(state).includes(taught.seat) ? taught.seat : state.learner,
    lesson: { taught, wrong: [], found: false, line: "better", step: 0, playing: false },
  });
  return asks && !taught.right ? opened : compared(opened, taught, false);
}

/**
 * If no lesson is open, nothing changes.
 * @param {State} state
 * @param {Partial<Lesson>} changes
 */
export function lessonChanged(state, changes) {
  return state.lesson ? changed(state, { lesson: { ...state.lesson, ...changes } }) : state;
}

/** @type {(state: State, action: string) => State} */
export function attempted(state, action) {
  if (state.mode !== "task" || !state.lesson) return state;
  const { taught, wrong } = state.lesson;
  if (taught.good.includes(action)) return changed(state, { mode: "busy" });
  return lessonChanged(state, { wrong: [...wrong.filter((one) => one !== action), action] });
}

/** @type {(state: State) => State} */
export const stepped = (state) => lessonChanged(state, { step: (state.lesson?.step ?? 0) + 1 });

/**
 * Only the first time counts as found: after that, the learner has seen the answer.
 * @param {State} state
 * @param {ActedLesson} taught
 * @param {boolean} found
 */
export function compared(state, taught, found) {
  const done = { [state.at]: found, ...state.done };
  return lessonChanged(changed(state, { mode: "comparing", done }), { taught, found });
}

/**
 * @param {Lesson} lesson
 * @param {LineName} [name]
 * @returns {ActedLine}
 */
export function lineOf({ taught, line }, name = line) {
  return taught[name] ?? taught.better;
}

/**
 * The ideas that show at this step of the line.
 * @param {Lesson} lesson
 */
export function ideasShown({ taught, line, step }) {
  return taught.ideas.filter((one) => one.line === line && one.step === step);
}

/**
 * The board of a lesson. It has only what the deciding seat knew.
 * @param {State} state
 * @param {Lesson} lesson
 * @returns {Position}
 */
export function lessonPosition({ replay, mode }, lesson) {
  const { taught, step } = lesson;
  const start = seated(taught.position, replay, taught.index);
  if (mode === "task") return start;
  const { events, winner } = lineOf(lesson);
  const reached = events.slice(0, step).reduce(advance, { ...start, choices: [] });
  return step === events.length && winner ? { ...reached, winner, is_over: true } : reached;
}

/**
 * The game that leads to the position on the board, which in a lesson may lie within a line.
 * @param {State} state
 * @returns {Tried}
 */
export function gameOnBoard(state) {
  const [game, { lesson }] = [shownGame(state), state];
  if (!lesson) return game;
  const shown = lineOf(lesson).events.slice(0, lesson.step);
  return {
    actions: [...game.actions, ...shown.map(({ action }) => action)],
    events: [...game.events, ...shown],
    position: lessonPosition(state, lesson),
  };
}
