/** What the solver is told: the task, the help, and why a try failed. */

/** @import { PuzzleDocument, PuzzleNudge, TrickDocument } from "../api/types.js" */
/** @import { Position } from "../types.js" */
/** @import { Solving } from "./solving.js" */

import { ideaText, ideaTitle } from "../coach/ideas.js";
import { playStatus } from "../game/status.js";
import { nameOf, windName } from "../game/words.js";
import { hasMessage, listed, t } from "../lib/i18n.js";

/** From this difficulty on, a solved puzzle is called a hard one. */
const HARD = 4;

/** Each kind of puzzle: the name of its messages, and its icon. */
export const KINDS = {
  "win this turn": { name: "now", icon: "crown" },
  "win next turn": { name: "next", icon: "plan" },
  defend: { name: "defend", icon: "shield" },
};

/** @param {PuzzleDocument["kind"]} kind */
export function kindTitle(kind) {
  return t(`puzzle.${KINDS[kind].name}`);
}

/**
 * The status line.
 * @param {Solving} state
 * @returns {{text: string, detail: string}}
 */
export function statusOf(state) {
  const { mode, puzzle, answer, shown, progress } = state;
  if (mode === "task" || mode === "busy") return { text: task(state), detail: advice(state) };
  if (mode === "right") {
    const detail = t(shown.position.mover === puzzle.seat ? "puzzle.right" : "puzzle.right_watch");
    return { text: task(state), detail };
  }
  if (mode === "replaying") return { text: t("puzzle.the_solution"), detail: "" };
  if (mode === "solved") {
    const text = t(progress?.first_try && !puzzle.solved ? "puzzle.first_try" : "puzzle.solved");
    return { text, detail: (puzzle.difficulty ?? 0) >= HARD ? t("puzzle.was_hard") : "" };
  }
  const idea = flaw(state);
  const why = idea && ideaText(shown.position, idea);
  if (mode === "refuting") return { text: t("puzzle.wrong"), detail: why ?? t("puzzle.watch") };
  const { winner } = shown.position;
  const text = t(`puzzle.${answer?.why}`, { name: winner && nameOf(shown.position, winner) });
  return { text, detail: why ?? t("puzzle.look_again") };
}

/**
 * What is wrong with the last try, from the moment at which the board shows it.
 * @param {Solving} state
 */
export function flaw({ mode, answer, shown, reached }) {
  if (mode !== "refuting" && mode !== "refuted") return undefined;
  return answer?.ideas.find(({ step }) => step <= shown.events.length - reached.events.length);
}

/**
 * @param {Solving} state
 * @param {TrickDocument} trick
 * @returns {[string, string]} the move that mattered, and what came of it
 */
export function trickInWords({ puzzle, shown: { position } }, { step, idea }) {
  const isMove = step.action.startsWith("move");
  const deed = isMove ? (step.dragon === puzzle.seat ? "fly" : "blow") : step.action;
  const trick = t(`puzzle.trick.${deed}`, {
    name: nameOf(position, step.dragon ?? puzzle.seat),
    wind: windName(step.wind),
  });
  if (!idea) return [trick, t(`puzzle.${KINDS[puzzle.kind].name}.done`)];
  const { seat, dragon, wind } = idea.params;
  const key = `puzzle.effect.${idea.code}`;
  const isOwn = dragon === puzzle.seat && hasMessage(`${key}.own`);
  const params = { name: seat && nameOf(position, seat), wind: wind && windName(wind) };
  return [trick, t(isOwn ? `${key}.own` : key, params)];
}

/**
 * The task at length, in paragraphs.
 * @param {Solving} state
 */
export function briefing(state) {
  return [
    `${goal(state)} ${t(`puzzle.${KINDS[state.puzzle.kind].name}.more`)}`,
    t("puzzle.stones"),
  ];
}

/**
 * Who the solver is, and what they must achieve.
 * @param {Solving} state
 */
function goal({ puzzle, look }) {
  const name = t(`dragon.${look}`);
  const youAre = t(puzzle.is_back ? "puzzle.is_back" : "puzzle.you_are", { name });
  return `${youAre} ${t(`puzzle.${KINDS[puzzle.kind].name}.goal`)}`;
}

/**
 * Once the next turn has come, the task is to win in this one.
 * @param {Solving} state
 */
function task({ puzzle, shown: { position } }) {
  const { kind, seat, position: start } = puzzle;
  const isLater = start.mover !== seat || position.round > start.round;
  const hasCome = kind === "win next turn" && position.mover === seat && isLater;
  return hasCome ? t("puzzle.win_now") : kindTitle(kind);
}

/** @param {Solving} state */
function advice(state) {
  const { puzzle, actions, guide, nudge } = state;
  const { position } = state.reached;
  if (guide.length) return t("puzzle.guide", { step: stepInWords(position, guide[0]) });
  if (nudge) return nudgeInWords(position, nudge);
  const { question, mover, moves_left: count } = position;
  if (question && mover) {
    // A table says whether the push is good or bad. In a puzzle that is the solver's to find out.
    const push = { name: nameOf(position, mover), wind: windName(question.wind) };
    const asked = t("puzzle.asked", push);
    return actions.length ? `${asked} ${t("status.ask_you")}` : `${goal(state)} ${asked}`;
  }
  if (!actions.length) return goal(state);
  return `${t("puzzle.go_on", { count })} ${playStatus(position, [puzzle.seat], true).detail}`;
}

/** @type {(position: Position, action: string) => string} */
function stepInWords(position, action) {
  const dragon = position.choices.find((choice) => choice.action === action)?.dragon;
  if (!dragon) return t(`puzzle.step.${action}`);
  return t(dragon === position.viewer ? "puzzle.step.fly" : "puzzle.step.blow", {
    name: nameOf(position, dragon),
    wind: windName(position.front),
  });
}

/** @type {(position: Position, nudge: PuzzleNudge) => string} */
function nudgeInWords(position, { idea, fields, stone }) {
  const things = [stoneInWords(position, stone) ?? [], fields].flat();
  if (!idea) return t(position.question ? "puzzle.tip_asked" : "puzzle.tip_plain");
  return [
    t("puzzle.tip", { title: ideaTitle(idea) }),
    things.length ? t("puzzle.look_at", { things: listed(things) }) : "",
  ].join(" ");
}

/** @type {(position: Position, id: number | null) => string | undefined} */
function stoneInWords(position, id) {
  for (const { seat, under, holder } of position.seats) {
    const stone = [under, ...holder].find((one) => one?.id === id);
    if (!stone) continue;
    const whose = seat === position.viewer ? "own" : "rival";
    return t(`puzzle.${stone === under ? "under" : "stone"}_${whose}`, {
      name: nameOf(position, seat),
      wind: windName(stone.wind),
    });
  }
  return undefined;
}
