/** A slow game while it waits for somebody else: what one can do meanwhile, and where to go next. */

/** @import { ListedTable, TableDocument as Table, TableList } from "../api/types.js" */
/** @import { Seat } from "../types.js" */
/** @import { Commands } from "./commands.js" */
/** @import { State } from "./state.js" */

import { http } from "../api/http.js";
import { keyFor } from "../api/keys.js";
import { call } from "../api/transport.js";
import { standingEvents } from "../game/advance.js";
import { mustPass } from "../game/status.js";
import { nameOf } from "../game/words.js";
import { untilDeadline } from "../lib/deadline.js";
import { chosen } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { language, loadMessages, t } from "../lib/i18n.js";
import { button, link } from "../lib/widgets.js";
import { showWaiting } from "../notifications/badge.js";
import { callingButtons, dismissNotification } from "../notifications/calling.js";
import { ownSeats } from "./secrecy.js";
import { botWait, changed, sentRest, waitingMover } from "./state.js";

const ANSWERS = /** @type {const} */ (["ask", "hurts", "stop", "stop_late", "never"]);

/**
 * Whether the game waits for a person elsewhere, who may take days.
 * @param {State} state
 */
export function rests(state) {
  const { pace, is_over, holds } = state.latest;
  if (pace !== "slow" || is_over || !ownSeats(state).length) return false;
  const seats = awaited(state.latest);
  return seats.length > 0 && !seats.some(({ seat }) => holds.includes(seat));
}

/** @param {Table} table */
function awaited({ seats, phase, to_act }) {
  const people = seats.filter(({ kind, stand_in }) => kind !== "bot" && !stand_in);
  return people.filter(({ seat, ready }) => (phase === "setup" ? !ready : seat === to_act));
}

/**
 * Those who have let their time run out.
 * @param {State} state
 */
function overdue(state) {
  return awaited(state.latest).filter(
    ({ seat, kind }) => kind === "human" && botWait(state, seat, Date.now()) === 0,
  );
}

/**
 * The status line's detail while the game rests, and for a mover who has been called back.
 * @param {State} state
 */
export function slowRemark(state) {
  const { shown, latest, events, seat } = state;
  if (latest.pace !== "slow" || shown !== latest) return null;
  if (!rests(state)) {
    const last = standingEvents(events).at(-1);
    const isCalledBack = last?.kind === "veto" && last.mover === seat;
    if (!isCalledBack) return null;
    const name = nameOf(latest, last.seat);
    return t(mustPass(latest) ? "slow.stopped_pass" : "slow.stopped", { name });
  }
  const [late] = overdue(state);
  if (late) return t("slow.overdue", { name: nameOf(state.latest, late.seat) });
  const count = sentRest(state).length;
  if (count) return t("slow.sent", { count });
  const time = latest.phase === "play" && timeLeft(latest);
  return time ? t("slow.rests_for", { time }) : t("slow.rests");
}

/**
 * None of them is grey, since nothing is about to happen.
 * @param {State} state
 * @param {Commands} commands
 */
export function restingButtons(state, commands) {
  const { latest: table, next, unnotified } = state;
  const others = awaited(table).map(({ seat }) => seat);
  const [late] = overdue(state);
  const answering = ownSeats(state).filter((seat) => table.seats[seat - 1].lightning);
  const hasRest = sentRest(state).length > 0;
  const canLayOut = waitingMover(state) && table.moves_left > 1 && !table.question?.gold;
  return [
    canLayOut &&
      button(t(hasRest ? "slow.change" : "slow.lay_rest"), () => commands.turn.openPlan(), {
        icon: "plan",
        "aria-keyshortcuts": "G",
      }),
    table.phase === "play" &&
      !table.options.as_in_box &&
      answering.length > 0 &&
      button(t("slow.answer"), () => openAnswers(commands, answering), {
        icon: "lightning",
        class: "two-lines",
      }),
    late && button(t("slow.go_on"), () => stepIn(commands, late.seat), { icon: "bot" }),
    unnotified && callingButtons(table, others, unnotified, () => commands.update(changed, {})),
    next
      ? link(t("slow.next"), `#/table/${next}`, { icon: "next", class: "primary" })
      : link(t("home"), "#/", { icon: "home" }),
  ];
}

/**
 * A stored table may have an answer that is no longer offered. Its seat still sees it.
 * @param {Seat} seat
 */
export function standingAnswers({ standing = "ask" }) {
  return [...new Set([...ANSWERS, standing])];
}

/**
 * @param {Commands} commands
 * @param {number[]} seats
 */
function openAnswers(commands, seats) {
  commands.dialog("slow.answer", ({ latest: table }) => [
    h("p", null, t("slow.answer_text")),
    seats.map((seat) => [
      seats.length > 1 && h("h3", null, nameOf(table, seat)),
      standingAnswers(table.seats[seat - 1]).map((answer) => {
        const isOn = table.seats[seat - 1].standing === answer;
        const choose = () => commands.send("set_standing", { seat, answer });
        const looks = { key: `${seat} ${answer}`, class: isOn && "on", "aria-pressed": isOn };
        return button(t(`standing.${answer}`), choose, looks);
      }),
    ]),
  ]);
}

/**
 * @param {Commands} commands
 * @param {number} seat
 */
export async function stepIn(commands, seat) {
  const name = nameOf(commands.state.latest, seat);
  const extent = await chosen(
    t("menu.stand_in_title", { name }),
    t("menu.stand_in_text", { name }),
    [
      [t("slow.once"), { once: true }, "primary"],
      [t("slow.until_back", { name }), { once: false }],
    ],
  );
  if (extent) await commands.send("seat_bot", { seat, ...extent });
}

/**
 * When a slow game is opened, and at each change.
 * @param {Commands} commands
 */
export function lookAround(commands) {
  const { id, state, update } = commands;
  if (state.latest.pace !== "slow" || !state.latest.holds.length) return;
  const findUnnotified = async () => {
    const [unnotified] = await Promise.all([
      call("unnotified", { table: id }),
      loadMessages("push"),
    ]);
    update(changed, { unnotified });
  };
  // The game can be played without any of it, and says by itself when the connection is lost.
  Promise.all([
    dismissNotification(id),
    findNextGame(commands),
    rests(state) && findUnnotified(),
  ]).catch(console.warn);
}

/**
 * Look for the slow game that needs this browser's players most.
 * @param {Commands} commands
 */
async function findNextGame(commands) {
  const { id: table, version } = commands.state.latest;
  // From the server itself: the app's own list hears of other tables only now and then.
  /** @type {TableList} */
  const { tables } = await http.call("my_tables", {}, keyFor(table));
  if (commands.state.latest.version !== version) return;
  showWaiting(tables);
  const waiting = /** @type {ListedTable[]} */ (tables)
    .filter(({ id, pace, your_turn }) => id !== commands.id && pace === "slow" && your_turn)
    .sort((one, other) => Date.parse(one.deadline ?? "") - Date.parse(other.deadline ?? ""));
  commands.update(changed, { next: waiting[0]?.id ?? null });
}

/**
 * What is left on the clock of a slow game that has one, as in "3 days".
 * @param {Table} table
 */
function timeLeft({ days, deadline }) {
  if (!days || !deadline) return null;
  const { unit, count } = untilDeadline(days, deadline);
  return count ? new Intl.NumberFormat(language(), { style: "unit", unit }).format(count) : null;
}

/**
 * For whoever must decide.
 * @param {State} state
 */
export function slowClock({ seat, latest }) {
  if (!seat || !latest.days || !latest.deadline) return null;
  const time = timeLeft(latest);
  const label = time ? t("slow.time_left", { time }) : t("slow.late");
  return h("span.clock.days", { role: "timer", "aria-label": label }, time ?? label);
}
