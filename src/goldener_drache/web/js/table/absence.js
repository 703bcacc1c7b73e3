/** Where this browser last looked at a game, so that opening it can play what has happened since. */

/** @import { TableDocument as Table } from "../api/types.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { State } from "./state.js" */

import { remember, setting } from "../lib/settings.js";
import { MOST_ACTED_OUT } from "./playback.js";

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
