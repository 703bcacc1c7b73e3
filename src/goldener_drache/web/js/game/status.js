/** The status line's words for a game in play and for its end. */

/** @import { Question, TableDocument as Table } from "../api/types.js" */
/** @import { Position } from "../types.js" */
/** @import { Status } from "./stage.js" */

import { t } from "../lib/i18n.js";
import { nameOf, windName, winsInWords } from "./words.js";

/**
 * @param {Position} position
 * @param {number[]} own the seats of the people at this screen
 * @param {boolean} acting whether one of them can act now
 * @returns {Status}
 */
export function playStatus(position, own, acting) {
  const { to_act: seat, mover, question, moves_left: count } = position;
  if (!seat || !mover) return { seat: null, text: t("status.landing") };
  const name = nameOf(position, seat);
  const urgent = own.includes(seat) && !position.seats[seat - 1].stand_in;
  const yours = urgent && own.length === 1;
  if (question) {
    const waiting = acting ? "status.ask_named" : "status.deciding";
    const text = t(yours && acting ? "status.ask_you" : waiting, { name });
    return { seat, text, detail: threat(position, mover, question, acting), urgent: acting };
  }
  const text = t(yours ? "status.your_turn" : "status.turn", { name, count });
  const detail = acting ? wanted(position) : t("status.round", { round: position.round });
  return { seat, text, detail, urgent, routine: acting ? "task" : "round" };
}

/**
 * @param {Position} position
 * @param {Table["ending"]} ending
 * @param {number[]} own
 * @returns {Status}
 */
export function endStatus(position, ending, own) {
  const { winner: seat } = position;
  const detail = ending ? t(`status.ended_${ending}`, { round: position.round }) : undefined;
  if (!seat) return { seat, text: t("status.no_winner"), detail };
  return { seat, text: winsInWords(position, seat, own.length === 1 && own[0] === seat), detail };
}

/** @param {Pick<Position, "choices">} position */
export function mustPass({ choices }) {
  return choices.every(({ refusal }) => refusal);
}

/** @param {Position} position */
function wanted({ front, choices, legal_actions }) {
  const wind = windName(front);
  if (mustPass({ choices })) return t("status.must_pass", { wind });
  return t(legal_actions.includes("pass") ? "status.may_pass" : "status.pick", { wind });
}

/**
 * @param {Position} position
 * @param {number} mover
 * @param {Question} question
 * @param {boolean} yours whether the one who reads it must answer
 */
function threat(position, mover, { way, gold, wind, next_stone: next }, yours) {
  const params = { mover: nameOf(position, mover), wind: windName(wind) };
  if (!yours) return t("status.threat", params);
  if (gold) return t("status.threat_gold", params);
  const push = t(`status.threat_${way}`, params);
  if (!next || next.blocked === next.blocked_now) return push;
  return `${push} ${t(next.blocked ? "status.next_blocked" : "status.next_freed")}`;
}
