/** A line of play, shown on the stage event by event. */

/** @import { GameEvent } from "../api/types.js" */
/** @import { Stage } from "./stage.js" */

const PAUSE_MS = 500;

/**
 * There is a pause before each event, so that the eye can follow. One that the player has just
 * chosen, and the stage has begun to show, needs none.
 * @param {Stage} stage
 * @param {GameEvent[]} events
 * @param {(event: GameEvent) => void} apply must `show` the position after the event
 * @param {AbortSignal} signal stops the line before its next event
 * @param {boolean} [chosen] whether the player chose the first
 */
export async function actOut(stage, events, apply, signal, chosen = false) {
  for (const [index, event] of events.entries()) {
    if (index > 0 || !chosen) await stage.motion.pause(PAUSE_MS);
    if (signal.aborted) return;
    await stage.play(event, () => apply(event));
  }
}
