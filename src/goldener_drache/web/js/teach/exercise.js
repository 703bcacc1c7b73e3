/** A chapter's exercise: its state, how a try is judged, and what the learner is told. */

/** @import { GameEvent } from "../api/types.js" */
/** @import { Arrow } from "../board/board.js" */
/** @import { Position } from "../types.js" */
/** @import { Teaching } from "./scene.js" */
/** @import { Commands } from "./tutorial.js" */

import { advance } from "../game/advance.js";
import { controls } from "../game/controls.js";
import { reason } from "../game/words.js";
import { hasMessage, t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { CHAPTERS } from "./tutorial-chapters.js";

/**
 * @typedef {{actions: string[], position: Position, events: GameEvent[]}} Moment
 *
 * @typedef {object} Progress
 * @property {"task" | "slip" | "busy" | "lost" | "done"} mode lost: the puzzle's turn is over
 * @property {number} index of the chapter
 * @property {number} step how many of its steps are done
 * @property {Moment} start where "Try again" leads
 * @property {string} tried the last action
 * @property {boolean} missed whether the puzzle has been missed before
 *
 * @typedef {Moment & Progress} Exercise
 */

/**
 * The actions that lead past a chapter's first steps.
 * @type {(index: number, step: number) => string[]}
 */
export function actionsBefore(index, step) {
  const { opening, steps } = CHAPTERS[index];
  const played = steps
    .slice(0, step)
    .flatMap(({ wanted, solution = [], reply = [], refused }) =>
      wanted && !refused ? [wanted, ...reply] : solution,
    );
  return [...opening, ...played];
}

/** @type {(index: number, step: number, start: Moment) => Exercise} */
export function begun(index, step, start) {
  return atRest({ ...start, mode: "task", index, step, start, tried: "", missed: false });
}

/**
 * A wrong action is a slip, and is not played. A right one makes the state "busy".
 * @type {(state: Exercise, action: string) => Exercise}
 */
export function attempted(state, action) {
  if (!isWaiting(state)) return state;
  const { wanted, refused } = stepOf(state);
  const wins = state.position.legal_actions.includes(action) && !isGift(state, action);
  if (!(wanted ? action === wanted : wins)) return { ...state, mode: "slip", tried: action };
  if (refused) return atRest({ ...state, step: state.step + 1 });
  return { ...state, mode: "busy", tried: action };
}

/**
 * All the actions from the start, with the try and the rival's reply.
 * @param {Exercise} state
 */
export function actionsTried(state) {
  return [...state.actions, state.tried, ...(stepOf(state).reply ?? [])];
}

/** @type {(state: Exercise, event: GameEvent) => Exercise} */
export function stepped(state, event) {
  return { ...state, position: advance(state.position, event), events: [...state.events, event] };
}

/** @type {(state: Exercise, position: Position) => Exercise} */
export function played(state, position) {
  const step = state.step + (stepOf(state).wanted || position.winner ? 1 : 0);
  return atRest({ ...state, actions: actionsTried(state), position, step });
}

/** @type {(state: Exercise) => Exercise} */
export const retried = (state) => ({ ...state, ...state.start, mode: "task", missed: true });

/** @type {(state: Exercise) => Exercise} */
function atRest(state) {
  const mode = !stepOf(state) ? "done" : state.position.to_act === 1 ? "task" : "lost";
  return { ...state, mode };
}

/** @type {(state: Exercise, commands: Commands) => Teaching} */
export function exerciseScene(state, commands) {
  const { mode, position, events } = state;
  const waiting = isWaiting(state);
  const { wanted, quiz } = stepOf(state) ?? {};
  const pointed = waiting && (!quiz || mode === "slip") && wanted?.replace(" ", "-");
  const open = quiz ? "choose" : "win";
  const task = { task: open, slip: open, busy: "watch", lost: "again", done: "next" }[mode];
  return {
    story: story(state),
    task: t(`tutorial.task.${pointed || task}`, { count: position.moves_left }),
    pointed,
    position: waiting ? position : { ...position, choices: [] },
    events,
    arrows: waiting ? arrows(state, Boolean(pointed)) : [],
    onTap: (dragon) => commands.attempt(`move ${dragon}`),
    actions: buttons(state, commands),
  };
}

const stepOf = (/** @type {Exercise} */ { index, step }) => CHAPTERS[index].steps[step];
const isWaiting = (/** @type {Exercise} */ { mode }) => mode === "task" || mode === "slip";

/**
 * Whether the action would put the rival's dragon on gold.
 * @type {(state: Exercise, action: string) => boolean}
 */
function isGift({ position }, action) {
  return position.choices.some((one) => one.action === action && one.gold && one.dragon !== 1);
}

/** @param {Exercise} state */
function story(state) {
  const { mode, index, position, tried, missed } = state;
  const key = `tutorial.${CHAPTERS[index].name}.${stepOf(state)?.name ?? "done"}`;
  if (mode === "slip") {
    const refusal = position.choices.find(({ action }) => action === tried)?.refusal;
    if (refusal) return reason(position, refusal);
    if (isGift(state, tried)) return t("tutorial.gift");
    if (position.question && tried.startsWith("move")) return t("tutorial.answer_first");
    return t(hasMessage(`${key}.slip`) ? `${key}.slip` : "tutorial.slip");
  }
  if (mode === "lost") return t(`${key}.lost`);
  return t(missed && mode !== "done" ? `${key}.tip` : key, { count: position.moves_left });
}

/** @type {(state: Exercise, pointed: boolean) => Arrow[]} */
function arrows(state, pointed) {
  const { route } = CHAPTERS[state.index];
  if (route) {
    const from = route.indexOf(state.position.seats[0].field ?? "");
    return route.slice(from + 1).map((target, n) => {
      return { source: route[from + n], target, kind: "hint", label: from + n + 1 };
    });
  }
  return state.position.choices.flatMap(({ action, source, target, refusal }) => {
    if (!target) return [];
    if (action === stepOf(state).wanted) return pointed ? [{ source, target, kind: "hint" }] : [];
    return refusal ? [/** @type {Arrow} */ ({ source, target, kind: "blocked" })] : [];
  });
}

/** @type {(state: Exercise, commands: Commands) => Teaching["actions"]} */
function buttons(state, { attempt, retry }) {
  if (state.mode === "lost") {
    const looks = { icon: "again", class: "primary", "data-action": "again" };
    return button(t("tutorial.again"), retry, looks);
  }
  const offered = ["lightning", "allow", ...(CHAPTERS[state.index].buttons ?? [])];
  return controls(state.position, isWaiting(state) ? attempt : null).filter(
    ({ props }) => state.mode !== "done" && offered.includes(props["data-action"]),
  );
}
