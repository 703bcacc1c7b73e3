/** Playing on from a position, at a new table with the computer in the other seats. */

/** @import { NewSeatSent, Profile } from "../api/types.js" */
/** @import { State, Tried } from "./state.js" */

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
import { likelySeat, shownGame } from "./state.js";

/**
 * From the game's own position, against the rival of that game.
 * @param {State} state
 * @param {number} seat
 * @param {AbortSignal} signal
 */
export async function playOnAtOnce(state, seat, signal) {
  const { level, players } = await offer(state, signal);
  await start(state, shownGame(state), { seat: `${seat}`, level }, players);
}

/**
 * From the position on the board, with a choice of seat and level.
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function openPlayOn(state, signal) {
  const { level, levels, players } = await offer(state, signal);
  const game = gameOnBoard(state);
  const { position } = game;
  const choice = { seat: `${likelySeat(state)}`, level };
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
      button(t("play_on.button"), () => start(state, game, choice, players), {
        icon: "play",
        class: "primary",
      }),
    ],
  );
}

/**
 * The levels that can play here, the one to suggest, and the household's players.
 * @param {State} state
 * @param {AbortSignal} signal
 */
async function offer({ replay }, signal) {
  const [{ has_engine }, { players }] = await Promise.all([
    call("about", {}, { signal }),
    loadPlayers(),
  ]);
  const levels = playableLevels(has_engine);
  const likely = [...replay.levels.map(levelNamed), matchOf(playing()).level];
  return { levels, players, level: likely.find((one) => one && levels.includes(one)) ?? levels[0] };
}

/**
 * @param {State} state
 * @param {Tried} game
 * @param {{seat: string, level: string}} choice
 * @param {Profile[]} players
 */
async function start({ replay }, { actions, position }, choice, players) {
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
