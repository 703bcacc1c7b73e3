/** What happens after the game: fetching its outcome, and the rematch. */

/** @import { Commands } from "../commands.js" */

import { Refused } from "../../api/refusal.js";
import { call } from "../../api/transport.js";
import { report } from "../../lib/notice.js";
import { playAs, playing } from "../../players/playing.js";
import { restingOrNew } from "../../players/resting.js";
import { levelNamed } from "../../players/rivals.js";
import { changed } from "../state.js";

const REMATCH_PAUSE_MS = 2500;

/**
 * For the extras of the ending: if the service refuses one, the player need not be told.
 * @param {unknown} error
 */
function doWithout(error) {
  if (!(error instanceof Refused)) report(error);
}

/**
 * Who meets whom in a rematch, if that is a new game of a player against one rival.
 * @param {import("../../api/types.js").TableDocument} table
 */
function pairingOf({ seats, next_table }) {
  const player = seats.find((seat) => seat.player)?.player;
  const level = levelNamed(seats.find((seat) => seat.level)?.level ?? null);
  return (
    seats.length === 2 && !next_table && player && level && { player, level, isSame: () => false }
  );
}

export class EndingCommands {
  /** @param {Commands} table */
  constructor(table) {
    this.table = table;
  }

  async fetchOutcomes() {
    const { players } = await call(
      "outcome",
      { table: this.table.id },
      { signal: this.table.signal },
    );
    // Remember the next rival, so that the first screen can show it at once.
    for (const { player } of players) if (player.id === playing()?.id) playAs(player);
    this.table.update(changed, { outcomes: players });
  }

  /** Add the wins that a player missed to their puzzles. */
  keepMissedWins() {
    call("keep_missed_wins", { table: this.table.id }).catch(doWithout);
  }

  /**
   * Go to the next table. The service makes one if there is none, or if it was deleted.
   * @param {boolean} shift the handicap, towards whoever lost
   */
  async rematch(shift) {
    const { holds, is_host } = this.table.state.latest;
    if (holds.length || is_host) {
      const create = () => this.table.send("rematch", { shift });
      const pairing = pairingOf(this.table.state.latest);
      return this.table.goTo((await (pairing ? restingOrNew(pairing, create) : create())).id);
    }
    // A spectator cannot make one. If it has just been deleted, the button goes.
    await this.table.refresh();
    const { next_table } = this.table.state.latest;
    if (next_table) this.table.goTo(next_table);
  }

  /**
   * Someone else may have started the rematch, so the ending stays on the screen for a moment.
   * @param {string} next
   */
  async followRematch(next) {
    await this.table.stage.motion.pause(REMATCH_PAUSE_MS);
    this.table.goTo(next);
  }
}
