/** Where this browser last looked at a game, so that opening it can play what has happened since. */

/** @import { TableDocument as Table } from "../api/types.js" */
/** @import { Stage } from "../game/stage.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { State } from "./state.js" */

import { t } from "../lib/i18n.js";
import { notice } from "../lib/notice.js";
import { remember, setting } from "../lib/settings.js";
import { MOST_ACTED_OUT, tellOfFailedBots } from "./playback.js";

const TABLES_KEPT = 50;

/**
 * The events that the people at this screen have not seen. They may have played on elsewhere.
 * @param {Table} table with all its events
 */
export function missed({ id, holds, seen, events, pace, is_over }) {
  if (!holds.length || (is_over && pace !== "slow")) return [];
  const last = Math.max(setting("looked")[id] ?? 0, seen);
  return events.filter(({ n }) => n > last).slice(-MOST_ACTED_OUT);
}

/**
 * @param {Table} table
 * @param {Stage} stage
 */
export function showMissed(table, stage) {
  const events = missed(table);
  // Such a stand-in has left again, so nothing else on the screen would tell of it.
  const wasPlayedFor = events.some(
    (event) => event.kind === "stand_in" && event.once && table.holds.includes(event.seat ?? 0),
  );
  if (wasPlayedFor) notice(t("slow.played_for"));
  tellOfFailedBots(table, events);
  return stage.showAgain(events);
}

/**
 * Note the last event that was shown, whenever the table goes out of sight.
 * @param {Store<State>} store
 * @param {AbortSignal} signal
 */
export function noteLooks(store, signal) {
  const note = () => {
    const { latest, events } = store.state;
    const others = Object.entries(setting("looked")).filter(([id]) => id !== latest.id);
    const looks = [...others, [latest.id, events.at(-1)?.n ?? 0]];
    remember("looked", Object.fromEntries(looks.slice(-TABLES_KEPT)));
  };
  document.addEventListener("visibilitychange", () => document.hidden && note(), { signal });
  signal.addEventListener("abort", () => document.hidden || note());
}
