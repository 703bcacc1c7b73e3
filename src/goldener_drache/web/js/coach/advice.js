/** Advice in words, as arrows, and as a row of chances. Hints and reviews share them. */

/** @import { Arrow } from "../board/board.js" */
/** @import { Position } from "../types.js" */
/** @import { Advice, Judged, Step } from "./types.js" */

import { dragon } from "../board/pieces.js";
import { nameOf, windName } from "../game/words.js";
import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { icon } from "../lib/widgets.js";

/**
 * Only a certainty is 0% or 100%.
 * @param {number} chance
 */
export function percent(chance) {
  const shown = chance === 0 || chance === 1 ? chance : Math.min(Math.max(chance, 0.01), 0.99);
  return shown.toLocaleString(language(), { style: "percent" });
}

/**
 * What the computer is doing, and, only if that takes unusually long, why.
 * @param {string} text
 */
export function waiting(text) {
  return [text, h("span.overdue", null, ` ${t("advice.slow")}`)];
}

/**
 * @param {Position} position
 * @param {Step} step
 */
function stepInWords(position, step) {
  if (!isMove(step)) return t(`advice.${step.action}`);
  return t(step.dragon === step.seat ? "advice.move_own" : "advice.move_rival", {
    name: nameOf(position, step.dragon),
    wind: windName(step.wind),
    field: step.target,
  });
}

/**
 * @param {Position} position
 * @param {Judged} choice
 */
export function choiceInWords(position, choice) {
  const worth = choice.proven ? t(`advice.proven_${choice.proven}`) : percent(choice.chance);
  return `${stepInWords(position, choice)} (${worth})`;
}

/**
 * @param {Position} position
 * @param {Advice} advice
 */
export function reasonsInWords(position, { reasons }) {
  const sentences = reasons.map(({ code, params: { seat, wind } }) =>
    t(`reason.${code}`, { name: seat && nameOf(position, seat), wind: wind && windName(wind) }),
  );
  return sentences.join(" ");
}

/**
 * What the arrows of a plan show, for those who cannot see them.
 * @param {Position} position
 * @param {Advice} advice
 */
export function planInWords(position, { seat, plan }) {
  const later = plan.slice(1).flatMap((step) => {
    if (step.seat === seat) return [stepInWords(position, step)];
    const name = nameOf(position, step.seat);
    return step.action === "lightning" ? [t("advice.vetoed", { name })] : [];
  });
  return later.length > 0 && h("span.unseen", null, t("advice.then", { steps: later.join("; ") }));
}

/**
 * The moves of a plan, numbered. One that lightning is expected to stop ends in a cross.
 * @param {Step[]} plan
 * @returns {Arrow[]}
 */
export function planArrows(plan) {
  const flights = plan.flatMap((step, index) => {
    const stopped = step.action === "lightning" || plan[index + 1]?.action === "lightning";
    const drawn = isMove(step) || (index === 0 && step.target);
    return drawn ? [{ source: step.source, target: step.target, stopped }] : [];
  });
  return flights.map(({ source, target, stopped }, index) => ({
    source,
    target,
    kind: stopped ? "blocked" : "hint",
    label: flights.length > 1 ? index + 1 : undefined,
  }));
}

/**
 * The best action with its reasons, over the chance of each choice.
 * @param {Position} position
 * @param {Advice | string | undefined} advice or why there is none; nothing while it is on its way
 */
export function adviceCard(position, advice) {
  const content =
    typeof advice !== "object"
      ? h("p", null, advice ?? waiting(t("advice.thinking")))
      : [
          h(
            "p",
            null,
            h("strong", null, t("advice.best", { step: stepInWords(position, advice.plan[0]) })),
            ` ${reasonsInWords(position, advice)} `,
            planInWords(position, advice),
          ),
          h(
            "ul.choices",
            { "aria-label": t("advice.chances") },
            advice.choices.map((choice, index) => chip(position, choice, index === 0)),
          ),
        ];
  return h("div.counsel", { role: "status" }, content);
}

/**
 * @param {Position} position
 * @param {Judged} choice
 * @param {boolean} isBest
 */
function chip(position, choice, isBest) {
  const words = choiceInWords(position, choice);
  return h(
    "li",
    { class: isBest && "best", title: words, "data-action": choice.action },
    isMove(choice) ? dragon(choice.dragon) : icon(choice.action.replace("allow", "check")),
    h("span", { "aria-hidden": true }, percent(choice.chance)),
    h("span.unseen", null, words),
  );
}

/** @param {Step} step */
export function isMove({ action }) {
  return action.startsWith("move");
}
