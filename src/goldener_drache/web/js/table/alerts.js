/** Making sure that nobody misses a thing: notices, speech, sounds and the tab's title. */

/** @import { TableDocument as Table } from "../api/types.js" */
/** @import { Status } from "../game/stage.js" */
/** @import { TableEvent } from "../types.js" */
/** @import { State } from "./state.js" */

import { isPlayed } from "../game/advance.js";
import { nameOf, told, windName } from "../game/words.js";
import { closeDialogs } from "../lib/dialog.js";
import { t } from "../lib/i18n.js";
import { announce, hush, notice } from "../lib/notice.js";
import { sound } from "../lib/sound.js";
import { setTitle } from "../lib/widgets.js";
import { isConsoled } from "./ending.js";
import { MOST_ACTED_OUT } from "./playback.js";
import { WARNING_SECONDS } from "./status.js";

/** The stage shows these well enough. */
const QUIET = ["ready", "end", "abandoned"];

/**
 * What to show about an event, since a phone has no room for the log.
 * @param {State} state
 * @param {TableEvent} event
 */
export function noticeOf({ latest }, event) {
  const { kind, seat, n } = event;
  if (isPlayed(event)) {
    if (event.by !== "timer") return null;
    return kind === "start"
      ? t("setup.timed_out", { name: nameOf(latest, event.seat) })
      : told(latest, event);
  }
  // A tab that was behind hears of a take-back late, when the game has moved on.
  if (kind === "undo") return n === latest.last_event ? told(latest, event) : null;
  const byOthers = !latest.holds.includes(seat ?? 0) || event.by_host;
  return byOthers && !QUIET.includes(kind) ? told(latest, event) : null;
}

/**
 * What to show when this screen has lost a seat, or has not got one that it asked for.
 * @param {Table} table
 * @param {Table} before
 */
function seatNotice({ holds, seats, seat_requests }, before) {
  const lost = before.holds.find((seat) => !holds.includes(seat));
  const how = lost && seats[lost - 1].former?.how;
  if (how) return t(`left.${how}`);
  const [asks, asked] = [seat_requests, before.seat_requests].map((all) =>
    all.some(({ is_yours }) => is_yours),
  );
  return asked && !asks && !holds.length ? t("back.declined") : null;
}

export class Alerts {
  #spoken = "";
  #called = "";

  /**
   * @param {State} state
   * @param {State} before
   * @param {Status} status
   */
  tell(state, before, { text, detail, urgent }) {
    const { seat, shown, latest, clock, orders } = state;
    // What was shown or spoken during a peek may tell of stones that are now hidden again.
    if (before.peek && !state.peek) hush();
    const events = state.events.slice(before.events.length);
    if (events.length <= MOST_ACTED_OUT) for (const event of events) tellOf(state, event);
    const aboutSeat = seatNotice(latest, before.latest);
    if (aboutSeat) notice(aboutSeat);
    if (seat && state.mode === "arranging" && orders[seat]?.winds !== before.orders[seat]?.winds) {
      const [under, ...holder] = orders[seat].winds.map(windName);
      announce(t("read.stones", { under, holder: holder.join(", ") }));
    }
    if (seat && clock?.seconds === WARNING_SECONDS && before.clock?.seconds !== WARNING_SECONDS) {
      if (seat === latest.timer?.seat) announce(t("clock", { count: WARNING_SECONDS }));
    }
    setTitle(urgent ? `● ${text}` : text);
    if (shown !== latest) return;
    const line = detail ? `${text.replace(/[^?!]$/, "$&.")} ${detail}` : text;
    if (line !== this.#spoken) announce(line);
    this.#spoken = line;
    if (seat && shown.phase === "play") this.#call(state, text);
  }

  /**
   * Once for each turn and each question.
   * @param {State} state
   * @param {string} text
   */
  #call({ shown: { question, step, round }, seat, clock }, text) {
    const occasion = question ? `${step}` : `${round} ${seat}`;
    if (this.#called === occasion) return;
    this.#called = occasion;
    sound(question ? "question" : "turn");
    // A dialog hides the table, and must not use up a running clock.
    if (clock) closeDialogs();
    else if (document.querySelector("dialog[open]")) notice(text);
  }
}

/**
 * @param {State} state
 * @param {TableEvent} event
 */
function tellOf(state, event) {
  const text = noticeOf(state, event);
  if (text) notice(text);
  // The stage speaks the moves that it acts out.
  else if (!isPlayed(event) || event.kind === "start") announce(told(state.latest, event));
  if (event.kind === "end" && event.winner)
    sound(isConsoled(state.latest) ? "consolation" : "victory");
}
