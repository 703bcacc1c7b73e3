/** What the review says of a decision, and its list of the moments that mattered. */

/** @import { Arrow } from "../board/board.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Position } from "../types.js" */
/** @import { ReplayScreen } from "./screen.js" */
/** @import { State } from "./state.js" */
/** @import { DecisionDocument } from "../api/types.js" */

import { refusalText } from "../api/refusal.js";
import { nameOf } from "../game/words.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, icon } from "../lib/widgets.js";
import { face } from "../players/portrait.js";
import {
  chanceInWords,
  isMove,
  percent,
  planArrows,
  reasonsInWords,
  stepInWords,
  waiting,
} from "./advice.js";
import { moments, shareReviewed } from "./state.js";

/** @type {Record<string, Child>} */
const SIGNS = {
  mistake: "?",
  "missed win": icon("crown"),
  "proven win": icon("crown"),
  "best move": icon("star"),
};

/**
 * @param {DecisionDocument["kind"] | "best move"} kind
 * @param {Record<string, string>} [style]
 */
export function mark(kind, style) {
  return SIGNS[kind] && h("i.mark", { "data-kind": kind, "aria-hidden": true, style }, SIGNS[kind]);
}

/**
 * Nobody is blamed for what the computer played in their place.
 * @param {DecisionDocument | undefined} decision
 */
export function isCostly(decision) {
  return !decision?.stood_in && (decision?.kind === "mistake" || decision?.kind === "missed win");
}

/**
 * @param {Position} position
 * @param {DecisionDocument} decision
 */
export function verdict(position, decision) {
  const words = (/** @type {string} */ key, choice = playedIn(decision)) =>
    t(key, { choice: stepInWords(position, choice), name: nameOf(position, decision.seat) });
  if (decision.stood_in) return h("p.verdict", null, words("review.stood_in"));
  const isBest = decision.action === decision.choices[0].action;
  const reasons = ` ${reasonsInWords(position, decision)} `;
  return h(
    "p.verdict",
    { "data-kind": decision.kind },
    mark(decision.kind),
    h("strong", null, `${kindInWords(decision)}:`),
    ` ${stepInWords(position, playedIn(decision))}. `,
    isCostly(decision) && h("strong.better", null, words("review.better", decision.choices[0])),
    (isCostly(decision) || (isBest && decision.kind !== "forced")) &&
      h("span.reasons", null, reasons),
  );
}

/**
 * The move that was played, and the better one. "Why?" acts out what follows.
 * @param {DecisionDocument} decision
 * @returns {Arrow[]}
 */
export function verdictArrows(decision) {
  const { source, target } = playedIn(decision);
  const better = planArrows(decision.plan.slice(0, 1));
  if (!source || !target || !isMove(playedIn(decision))) return better;
  return [{ source, target, kind: "threat", label: "?" }, ...better];
}

/**
 * Why there is no verdict yet.
 * @param {State} state
 */
export function reviewProgress(state) {
  const { refusal, next, decisions } = state.review;
  if (refusal?.code === "no_engine") return refusalText(refusal);
  if (refusal) return t("review.stopped", { cause: refusalText(refusal) });
  if (next === null) return "";
  if (!decisions.length) return waiting(t("review.working"));
  return t("review.progress", { done: percent(shareReviewed(state)) });
}

/**
 * @param {State} state
 * @param {Pick<ReplayScreen, "jump" | "review">} commands
 */
export function momentList(state, commands) {
  const { review, positions, wanted } = state;
  const all = moments(state);
  const next = all.find(({ at }) => at > wanted) ?? all[0];
  const entries = all.map(({ at, decision }) => {
    const { seat, round, kind, choices } = decision;
    const [best, played] = [choices[0], playedIn(decision)].map(({ chance }) =>
      chanceInWords(positions[at], chance),
    );
    const about = t("review.who", { name: nameOf(positions[at], seat), round });
    return h(
      "li",
      { key: at },
      h(
        "button.moment",
        {
          type: "button",
          onclick: () => commands.jump(at),
          "aria-current": at === state.at ? "step" : null,
          "aria-keyshortcuts": at === next.at ? "N" : null,
        },
        face(positions[at], seat),
        h("span.what", null, h("strong", null, kindInWords(decision)), h("small", null, about)),
        isCostly(decision) && h("span.fall", null, t("review.fall", { best, played })),
        mark(kind),
      ),
    );
  });
  const remark = reviewProgress(state) || (!review.costliest.length && t("review.clean"));
  return [
    entries.length > 0 && h("ol.moments", null, entries),
    remark && h("p.muted", null, remark),
    retry(state, commands),
  ];
}

/**
 * Asking again does not bring an engine that is not there.
 * @param {State} state
 * @param {Pick<ReplayScreen, "review">} commands
 */
export function retry({ review: { refusal } }, commands) {
  if (!refusal || refusal.code === "no_engine") return null;
  return button(t("try_again"), () => commands.review(), { icon: "again" });
}

/** @param {DecisionDocument} decision */
function playedIn({ choices, action }) {
  return choices.find((choice) => choice.action === action) ?? choices[0];
}

/** @param {DecisionDocument} decision */
export function kindInWords({ kind }) {
  return t(`review.kind_${kind.replace(" ", "_")}`);
}
