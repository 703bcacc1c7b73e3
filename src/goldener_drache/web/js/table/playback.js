/** The service never waits, so the page plays its news back at a pace that the eye can follow. */

/** @import { TableDocument as Table } from "../api/types.js" */
/** @import { Stage } from "../game/stage.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { State } from "./state.js" */

import { isPlayed } from "../game/advance.js";
import { told } from "../game/words.js";
import { notice } from "../lib/notice.js";
import { advanced, caughtUp } from "./state.js";

/** After a longer absence the table is shown as it is. */
export const MOST_ACTED_OUT = 40;
const BOT_PAUSE_MS = 450;

/**
 * Such a seat changes its name, and the line in the log that says why is soon out of sight.
 * @param {Table} table
 * @param {Table["events"]} events
 */
export function tellOfFailedBots(table, events) {
  const failures = events.filter(
    ({ kind, seat }) => kind === "stand_in" && seat && table.seats[seat - 1].level,
  );
  if (failures.length) notice(failures.map((event) => told(table, event)).join(" "));
}

/**
 * Act out the queue, with all that joins it meanwhile.
 * @param {Store<State>} store
 * @param {Stage} stage
 * @param {AbortSignal} signal
 */
export async function playBack(store, stage, signal) {
  const advance = () => store.update(advanced);
  try {
    while (!signal.aborted) {
      const { queue, latest } = store.state;
      const [event] = queue;
      // Nothing says what stood before an undo, so the table is shown as it now is.
      if (!event || queue.length > MOST_ACTED_OUT || queue.some(({ kind }) => kind === "undo"))
        break;
      stage.motion.hurry = Boolean(latest.timer && latest.holds.includes(latest.timer.seat));
      tellOfFailedBots(latest, [event]);
      if (!isPlayed(event) || event.kind === "start") advance();
      else {
        if (event.by === "bot") await stage.motion.pause(BOT_PAUSE_MS);
        await stage.play(event, advance);
      }
    }
  } finally {
    store.update(caughtUp);
  }
}
