/** Playing on from a position, at a new table with the computer in the other seats. */

/** @import { NewSeatSent } from "../api/types.js" */
/** @import { State } from "./state.js" */

import { NAME_LENGTH, ROUND_LIMIT } from "../api/limits.js";
import { call, startTable } from "../api/transport.js";
import { nameOf } from "../game/words.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notice } from "../lib/notice.js";
import { button, select } from "../lib/widgets.js";
import { matchOf } from "../players/match.js";
import { findByName, loadPlayers, playing } from "../players/playing.js";
import { levelInWords, levelNamed, playableLevels } from "../players/rivals.js";
import { gameOnBoard } from "./lessons/state.js";
import { likelySeat } from "./state.js";

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function openPlayOn(state, signal) {
  const [{ has_engine }, { players }] = await Promise.all([
    call("about", {}, { signal }),
    loadPlayers(),
  ]);
  const levels = playableLevels(has_engine);
  const { replay } = state;
  const { actions, position } = gameOnBoard(state);
  const choice = {
    seat: `${likelySeat(state)}`,
    level:
      [...replay.levels.map(levelNamed), matchOf(playing()).level].find(
        (l) => l && levels.includes(l),
      ) ?? levels[0],
  };

  async function start() {
    // A record may have longer names and more rounds than a table.
    if (position.round > ROUND_LIMIT) {
      notice(t("play_on.too_long", { limit: ROUND_LIMIT }));
      return;
    }
    const short = (/** @type {string | null} */ name) =>
      name && [...name].slice(0, NAME_LENGTH).join("");
    /** @type {NewSeatSent[]} */
    const seats = position.seats.map(({ seat, look }) => {
      const open_holder = replay.open_holders.includes(seat);
      const kept = { dragon: look, ...replay.cards[seat - 1], open_holder };
      const name = replay.levels[seat - 1] ? null : short(replay.names[seat - 1]);
      // Whoever is playing takes a seat that is not one of the household's.
      const player = (name && findByName(players, name)) || playing();
      return `${seat}` === choice.seat
        ? { kind: "human", ...(player ? { player: player.id } : { name }), ...kept }
        : { kind: "bot", level: choice.level, ...kept };
    });
    await startTable({
      actions,
      board: replay.board.rows.join("\n"),
      round_limit: Math.min(replay.round_limit, ROUND_LIMIT),
      board_name: short(replay.board.name),
      options: { memory_aid: replay.memory_aid },
      seats,
    });
  }

  new Dialog(
    () => t("play_on.title"),
    () => [
      h("p", null, t("play_on.text")),
      select(
        t("play_on.seat"),
        choice.seat,
        position.seats.map(({ seat }) => [`${seat}`, nameOf(position, seat)]),
        (seat) => Object.assign(choice, { seat }),
      ),
      select(
        t("play_on.level"),
        choice.level,
        levels.map((level) => [level, levelInWords(level)]),
        (level) => Object.assign(choice, { level }),
      ),
      button(t("play_on.button"), start, { icon: "play", class: "primary" }),
    ],
  );
}
