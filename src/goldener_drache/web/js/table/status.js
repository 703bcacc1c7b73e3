/** The line that always says what is wanted now and from whom, and the clock beside it. */

/** @import { TableDocument as Table } from "../api/types.js" */
/** @import { Status } from "../game/stage.js" */
/** @import { State } from "./state.js" */

import { isAway } from "../game/seats.js";
import { playStatus } from "../game/status.js";
import { nameOf } from "../game/words.js";
import { h } from "../lib/dom.js";
import { listed, t } from "../lib/i18n.js";
import { overStatus } from "./ending.js";
import { askedInWords } from "./recovery.js";
import { ownSeats, seen } from "./secrecy.js";
import { slowRemark } from "./slow.js";
import { clockFace } from "./state.js";

export const WARNING_SECONDS = 5;

/**
 * @param {State} state
 * @returns {Status}
 */
export function status(state) {
  const { shown: table, online } = state;
  const own = ownSeats(state);
  if (!online) {
    const isUnsent = state.sending && state.plan?.open;
    return {
      seat: null,
      text: t("offline"),
      detail: t(isUnsent ? "plan.unsent" : "offline_detail"),
    };
  }
  if (table.is_over) return overStatus(table);
  const line =
    table.phase === "setup"
      ? setUpStatus(table)
      : playStatus(seen(state), own, Boolean(state.seat));
  const absent = table.holds.find((seat) => !table.seats[seat - 1].resigned);
  if (absent && !own.length) return { seat: absent, text: t("status.stand_in"), detail: line.text };
  const detail = slowRemark(state) ?? remark(table, line.seat);
  return detail ? { ...line, detail, routine: undefined } : line;
}

/**
 * @param {Table} table
 * @returns {Status}
 */
function setUpStatus(table) {
  const late = table.seats.filter(({ ready, kind }) => !ready && kind !== "bot");
  const open = late.filter(({ kind }) => kind === "open").length;
  if (open) return { seat: null, text: t("status.open_seats", { count: open }) };
  const names = listed(late.map(({ seat }) => nameOf(table, seat)));
  const text = late.length ? t("status.others_set_up", { names }) : t("status.starting");
  return { seat: late[0]?.seat ?? null, text };
}

/**
 * What matters more than the line's usual detail.
 * @param {Table} table
 * @param {number | null} awaited
 */
function remark(table, awaited) {
  const { holds, seats, seat_requests, question } = table;
  if (!holds.length) {
    const asked = seat_requests.find(({ is_yours }) => is_yours);
    const left = seats.find(({ former }) => former?.is_you)?.former;
    if (asked) return askedInWords(table, asked);
    if (left) return t(`left.${left.how}`);
  }
  if (hasResigned(table)) return t("status.resigned");
  if (table.waiting_for_engine) return t("status.engine");
  if (awaited && seats[awaited - 1].resigned && !question) {
    return t("status.resigned_named", { name: nameOf(table, awaited) });
  }
  if (awaited && holds.includes(awaited) && seats[awaited - 1].stand_in && !question) {
    return t("status.stand_in_named", { name: nameOf(table, awaited) });
  }
  if (awaited && !holds.includes(awaited) && isAway(table, seats[awaited - 1])) {
    return t(holds.length ? "status.away_menu" : "status.away", { name: nameOf(table, awaited) });
  }
  return holds.length || question ? null : t("status.watching");
}

/**
 * Whether everyone at this screen has left the game to the computer for good.
 * @param {Table} table
 */
export function hasResigned({ holds, seats }) {
  return holds.length > 0 && holds.every((seat) => seats[seat - 1].resigned);
}

/**
 * Seats set up side by side but are timed one after another, and a player who is still busy would
 * take another's clock for their own.
 * @param {State} state
 */
export function clock({ clock, seat, latest }) {
  if (!clock || (seat && seat !== latest.timer?.seat)) return null;
  const { seconds } = clock;
  const looks = { role: "timer", class: seconds <= WARNING_SECONDS && "short" };
  return h(
    "span.clock",
    { ...looks, "aria-label": t("clock", { count: seconds }) },
    clockFace(seconds),
  );
}
