/**
 * Who is playing on this browser. It is remembered here, so that a screen knows at once, while the
 * offline app is still starting its service.
 */

/** @import { Match, Profile } from "../api/types.js" */

import { ownerKeys } from "../api/keys.js";
import { FIRST_MATCH, LADDER } from "../api/ladder.js";
import { call } from "../api/transport.js";
import { LOOKS } from "../board/pieces.js";
import { t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";

/** @typedef {Profile & {next_match: Match}} Playing as the service last described them */

/** @returns {Playing | null} null until somebody has been chosen, or has played */
export function playing() {
  const { id, name, dragon, hide_numbers, next_match } = setting("playing");
  if (typeof id !== "string" || !LOOKS.includes(dragon)) return null;
  return {
    id,
    name: typeof name === "string" ? name : null,
    dragon,
    hide_numbers: Boolean(hide_numbers),
    next_match: LADDER.includes(next_match?.level) ? next_match : FIRST_MATCH,
  };
}

/** @param {Profile & Partial<Playing> | null} player */
export function playAs(player) {
  const before = playing();
  const kept = before?.id === player?.id ? before?.next_match : undefined;
  const { id, name, dragon, hide_numbers, next_match = kept } = player ?? {};
  remember("playing", { id, name, dragon, hide_numbers, next_match });
}

/** The household. If whoever was playing is no longer in it, its first player takes over. */
export async function loadPlayers() {
  const asked = playing()?.id;
  await Promise.all(
    ownerKeys()
      .filter(wasBrought)
      .map((key) => call("bring_results", { key })),
  );
  const household = await call("my_players");
  const { players } = household;
  // Somebody who was chosen in the meantime may be newer than this answer.
  if (playing()?.id === asked) playAs(players.find(({ id }) => id === asked) ?? players[0] ?? null);
  return household;
}

/**
 * Whether the players of this earlier owner key have been added to those of the current one.
 * @param {string} key
 */
export function wasBrought(key) {
  return setting("brought")[key] === ownerKeys()[0];
}

/** @param {Pick<Profile, "name">} player */
export function playerName({ name }) {
  return name ?? t("seat.you");
}

/**
 * @template {Profile} Known
 * @param {Known[]} players
 * @param {string} typed
 */
export function findByName(players, typed) {
  return players.find(({ name }) => (name ?? "").toLowerCase() === typed.trim().toLowerCase());
}

/**
 * The player whom a typed name stands for. The first name that a household hears is its own
 * player's. A later one that it does not know is a guest's.
 * @param {string} name
 * @param {string} [key] the household's
 */
export async function playerCalled(name, key) {
  const { players } = await call("my_players", {}, { key });
  if (!name || players.some((player) => player.name)) return findByName(players, name);
  const { id } = await call("own_player", {}, { key });
  return call("edit_player", { player: id, name }, { key });
}

/**
 * Whether scores and chances stay off the screen. One side's figures would give the other's away.
 * @param {{seats: readonly object[]}} position
 */
export function hidesNumbers(position) {
  const seats = /** @type {{player?: string, hide_numbers?: boolean}[]} */ (position.seats);
  if (seats.some((seat) => seat.hide_numbers)) return true;
  // A seat knows the wish as it was on sitting down, and that of a record knows no player at all.
  const [me, seated] = [playing(), seats.flatMap((seat) => seat.player ?? [])];
  return Boolean(me?.hide_numbers && (seated.includes(me.id) || !seated.length));
}
