/** What the review says of a decision, and its list of the moments that mattered. */

/** @import { Arrow } from "../board/board.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Position } from "../types.js" */
/** @import { ReplayScreen } from "./screen.js" */
/** @import { Decision } from "./types.js" */

import { dragon } from "../board/pieces.js";
import { nameOf } from "../game/words.js";
import { refusalText } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, icon } from "../lib/widgets.js";
import {
  choiceInWords,
  isMove,
  percent,
  planArrows,
  planInWords,
  reasonsInWords,
  waiting,
} from "./advice.js";

/** @type {Record<string, Child>} */
const SIGNS = { mistake: "?", "missed win": "??", "proven win": icon("crown") };

/**
 * @param {Decision["kind"]} kind
 * @param {Record<string, string>} [style]
 */
export function mark(kind, style) {
  return SIGNS[kind] && h("i.mark", { "data-kind": kind, "aria-hidden": true, style }, SIGNS[kind]);
}

/** @param {Decision | undefined} decision */
export function isCostly(decision) {
  return decision?.kind === "mistake" || decision?.kind === "missed win";
}

/**
 * @param {Position} position
 * @param {Decision} decision
 */
export function verdict(position, decision) {
  const words = (/** @type {string} */ key, choice = playedIn(decision)) =>
    t(key, { choice: choiceInWords(position, choice) });
  const isBest = decision.action === decision.choices[0].action;
  return h(
    "p.verdict",
    { "data-kind": decision.kind },
    mark(decision.kind),
    h("strong", null, `${kindInWords(decision)}.`),
    ` ${words("review.played")} `,
    isCostly(decision) && [
      h("strong.better", null, words("review.better", decision.choices[0])),
      ` ${reasonsInWords(position, decision)} `,
      planInWords(position, decision),
    ],
    isBest && decision.kind !== "forced" && reasonsInWords(position, decision),
  );
}

/**
 * The move that was played, and the better action: with its turn, if that wins or it has no arrow.
 * @param {Decision} decision
 * @returns {Arrow[]}
 */
export function verdictArrows(decision) {
  const { source, target } = playedIn(decision);
  /** @type {Arrow[]} */
  const played = isMove(playedIn(decision)) ? [{ source, target, kind: "threat", label: "?" }] : [];
  const { kind, plan } = decision;
  const whole = kind === "missed win" || !plan[0].target;
  return [...played, ...planArrows(whole ? plan : plan.slice(0, 1))];
}

/**
 * Why there is no verdict yet.
 * @param {ReplayScreen} screen
 */
export function reviewState({ review }) {
  if (review.refusal) return t("review.stopped", { cause: refusalText(review.refusal) });
  if (review.done) return "";
  if (!review.decisions.length) return waiting(t("review.working"));
  return t("review.progress", { done: percent(review.progress) });
}

/**
 * @param {ReplayScreen} screen
 * @param {() => void} [chosen]
 */
export function momentList(screen, chosen) {
  const { review, timeline, position } = screen;
  const { moments } = review;
  const next = moments.find((one) => review.positionOf(one) > timeline.wanted) ?? moments[0];
  const entries = moments.map((decision) => {
    const at = review.positionOf(decision);
    const onclick = () => {
      chosen?.();
      timeline.jump(at);
    };
    const [best, played] = [decision.choices[0], playedIn(decision)].map((c) => percent(c.chance));
    const about = t("review.who", { name: nameOf(position, decision.seat), round: decision.round });
    return h(
      "li",
      { key: at },
      h(
        "button.moment",
        {
          type: "button",
          onclick,
          "aria-current": at === timeline.at ? "step" : null,
          "aria-keyshortcuts": decision === next ? "N" : null,
        },
        dragon(decision.seat),
        h("span.what", null, h("strong", null, kindInWords(decision)), h("small", null, about)),
        isCostly(decision) && h("span.fall", null, t("review.fall", { best, played })),
        mark(decision.kind),
      ),
    );
  });
  const state = reviewState(screen) || (!review.costliest.length && t("review.clean"));
  return [
    entries.length > 0 && h("ol.moments", null, entries),
    state && h("p.muted", null, state),
    review.refusal && button(t("try_again"), () => review.run(), { icon: "again" }),
  ];
}

/** @param {Decision} decision */
function playedIn({ choices, action }) {
  return choices.find((choice) => choice.action === action) ?? choices[0];
}

/** @param {Decision} decision */
function kindInWords({ kind }) {
  return t(`review.kind_${kind.replace(" ", "_")}`);
}
