/** Advice in words, as arrows, and as a row of chances. Hints and reviews share them. */

/** @import { Arrow } from "../board/board.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Position } from "../types.js" */
/** @import { AdviceDocument, JudgedDocument, PlannedDocument } from "../api/types.js" */

import { nameOf, windName } from "../game/words.js";
import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { offline } from "../lib/offline.js";
import { hidesNumbers } from "../players/playing.js";

/** The `height` at which each next word for a chance begins. */
const CHANCE_WORDS = [0.15, 0.4, 0.6, 0.85];

/**
 * Only a certainty is 0% or 100%.
 * @param {number} chance
 */
export function percent(chance) {
  const shown = chance === 0 || chance === 1 ? chance : Math.min(Math.max(chance, 0.01), 0.99);
  return shown.toLocaleString(language(), { style: "percent" });
}

/**
 * As a number, or in a word for a player who would rather not see numbers.
 * @param {Position} position
 * @param {number} chance
 */
export function chanceInWords(position, chance) {
  if (!hidesNumbers(position)) return percent(chance);
  const reached = CHANCE_WORDS.filter((least) => height(chance, position.players) >= least);
  return t(`advice.chance_${reached.length}`);
}

/**
 * A chance on a scale from 0 to 1 whose middle is an even chance.
 * @param {number} chance
 * @param {number} players
 */
export function height(chance, players) {
  return chance ** (1 / Math.log2(players));
}

/**
 * What the computer is doing, and, only if that takes unusually long, why.
 * @param {string} text
 */
export function waiting(text) {
  return [
    h("span.doing", null, text, h("span.overdue", null, ` ${t("advice.slow")}`)),
    // Shown in its place while the app is waiting for its download, or for Python.
    offline.app && h("span.not-doing", null, t("app.held_up")),
  ];
}

/**
 * @param {Position} position
 * @param {PlannedDocument} step
 */
export function stepInWords(position, step) {
  if (!isMove(step)) return t(`advice.${step.action}`);
  return t(step.dragon === step.seat ? "advice.move_own" : "advice.move_rival", {
    name: nameOf(position, step.dragon ?? step.seat),
    wind: windName(step.wind),
    field: step.target,
  });
}

/**
 * @param {Position} position
 * @param {JudgedDocument} choice
 */
function choiceInWords(position, choice) {
  const { proven, chance } = choice;
  const worth = proven ? t(`advice.proven_${proven}`) : chanceInWords(position, chance);
  return `${stepInWords(position, choice)} (${worth})`;
}

/**
 * @param {Position} position
 * @param {AdviceDocument} advice
 */
export function reasonsInWords(position, { reasons }) {
  const sentences = reasons.map(({ code, params: { seat, wind } }) =>
    t(`reason.${code}`, { name: seat && nameOf(position, seat), wind: wind && windName(wind) }),
  );
  return sentences.join(" ");
}

/**
 * What a plan's arrows leave out, which is a storm on the way; and all of the plan after its first
 * step, for those who cannot see them.
 * @param {Position} position
 * @param {PlannedDocument[]} plan
 */
function planInWords(position, plan) {
  const later = plan.slice(1).flatMap((step) => {
    if (step.seat === plan[0].seat) return [stepInWords(position, step)];
    const name = nameOf(position, step.seat);
    return step.action === "lightning" ? [t("advice.vetoed", { name })] : [];
  });
  const storm = plan.findIndex(isStorm);
  const count = plan.slice(0, storm).filter(isMove).length;
  return [
    storm > 0 &&
      h("strong", null, `${t(count ? "advice.storm_after" : "advice.storm_next", { count })} `),
    later.length > 0 && h("span.unseen", null, t("advice.then", { steps: later.join("; ") })),
  ];
}

/**
 * The moves of a plan, numbered. One that lightning is expected to stop ends in a cross, and those
 * that must wait for a storm are not green yet.
 * @param {PlannedDocument[]} plan
 * @returns {Arrow[]}
 */
export function planArrows(plan) {
  /** @type {Arrow[]} */
  const arrows = plan.flatMap((step, index) => {
    const { source, target } = step;
    if (!source || !target || (index > 0 && !isMove(step))) return [];
    const stopped = step.action === "lightning" || plan[index + 1]?.action === "lightning";
    const waits = plan.slice(0, index).some(isStorm);
    return [{ source, target, kind: stopped ? "blocked" : waits ? "ghost" : "hint" }];
  });
  return arrows.length > 1 ? arrows.map((one, index) => ({ ...one, label: index + 1 })) : arrows;
}

/**
 * The best action with its reasons, over the chance of each choice.
 * @param {Position} position
 * @param {AdviceDocument | string | undefined} advice or why there is none; nothing while it is on its way
 */
export function adviceCard(position, advice) {
  if (typeof advice !== "object")
    return card(h("p", null, advice ?? waiting(t("advice.thinking"))));
  const best = t("advice.best", { step: stepInWords(position, advice.plan[0]) });
  const reasons = ` ${reasonsInWords(position, advice)} `;
  return card(
    h("p", null, h("strong", null, best), reasons, planInWords(position, advice.plan)),
    h(
      "ul.choices",
      null,
      h("li", null, t("advice.your_chance")),
      advice.choices.map((choice, index) => chip(position, choice, index === 0)),
    ),
  );
}

/**
 * What is left of a hint that the player is following, unless its arrows say it all.
 * @param {Position} position
 * @param {PlannedDocument[]} plan it begins with the player's next step
 */
export function planCard(position, plan) {
  if (!plan.some(({ action }) => action === "storm" || action === "pass")) return null;
  const now = t("advice.now", { step: stepInWords(position, plan[0]) });
  return card(h("p.now", null, h("strong", null, `${now} `), planInWords(position, plan)));
}

/** @param {...Child} content */
function card(...content) {
  return h("div.counsel", { role: "status" }, content);
}

/**
 * In words, since a dragon's face beside a percentage would read as that dragon's chance.
 * @param {Position} position
 * @param {JudgedDocument} choice
 * @param {boolean} isBest
 */
function chip(position, choice, isBest) {
  const { action, dragon, seat, chance } = choice;
  const words = choiceInWords(position, choice);
  const move = t(dragon === seat ? "advice.fly" : "advice.blow", {
    name: nameOf(position, dragon ?? seat),
  });
  return h(
    "li",
    { class: isBest && "best", title: words, "data-action": action },
    h("span.deed", { "aria-hidden": true }, isMove(choice) ? move : t(`action.${action}`)),
    h("b", { "aria-hidden": true }, chanceInWords(position, chance)),
    h("span.unseen", null, words),
  );
}

/** @param {PlannedDocument} step */
function isStorm({ action }) {
  return action === "storm";
}

/** @param {PlannedDocument} step */
export function isMove({ action }) {
  return action.startsWith("move");
}
