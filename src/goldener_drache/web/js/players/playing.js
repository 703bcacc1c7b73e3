/**
 * Who is playing on this browser. It is remembered here, so that a screen knows at once, while the
 * offline app is still starting its service.
 */

/** @import { PlayerDocument as Player, Profile } from "../api/types.js" */

import { newId, ownerKeys } from "../api/keys.js";
import { FIRST_MATCH, LADDER } from "../api/ladder.js";
import { call } from "../api/transport.js";
import { LOOKS } from "../board/pieces.js";
import { t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";

/**
 * @typedef {Profile & Pick<Player, "next_match" | "played" | "puzzles" | "last_streak">} Playing
 *   as the service last described them
 */

/** @returns {Playing | null} null until somebody has been chosen, or has played */
export function playing() {
  const { id, name, dragon, hide_numbers, next_match, played, puzzles, last_streak } =
    setting("playing");
  if (typeof id !== "string" || !LOOKS.includes(dragon)) return null;
  return {
    id,
    name: typeof name === "string" ? name : null,
    dragon,
    hide_numbers: Boolean(hide_numbers),
    next_match: LADDER.includes(next_match?.level) ? next_match : FIRST_MATCH,
    played: Number(played) || 0,
    puzzles: Number(puzzles) || 0,
    last_streak: Number.isInteger(last_streak?.days) ? last_streak : null,
  };
}

/** @param {Profile & Partial<Playing> | null} player */
export function playAs(player) {
  const before = playing();
  const { id, name, dragon, hide_numbers, next_match, played, puzzles, last_streak } = {
    ...(before?.id === player?.id && before),
    ...player,
  };
  remember("playing", { id, name, dragon, hide_numbers, next_match, played, puzzles, last_streak });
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
  for (const player of players) wear(player);
  // Somebody who was chosen in the meantime may be newer than this answer.
  const chosen = players.find(({ id, former_ids }) => [id, ...former_ids].includes(asked ?? ""));
  if (playing()?.id === asked) playAs(chosen ?? players[0] ?? null);
  return household;
}

/**
 * A hat is stored by id, and a seat may name the player by any id that they have had.
 * @param {Pick<Player, "id" | "former_ids">} player
 * @param {string} [hat] without it, the one that they already wear
 */
export function wear({ id, former_ids }, hat) {
  const [ids, hats] = [[id, ...former_ids], setting("hats")];
  const worn = hat ?? ids.map((one) => hats[one]).find((one) => one !== undefined);
  if (worn !== undefined && ids.some((one) => hats[one] !== worn)) {
    remember("hats", { ...hats, ...Object.fromEntries(ids.map((one) => [one, worn])) });
  }
}

/**
 * Whether the players of this earlier owner key have been added to those of the current one.
 * @param {string} key
 */
export function wasBrought(key) {
  return setting("brought")[key] === ownerKeys()[0];
}

/**
 * Someone without a name is called after their dragon, as at a table.
 * @param {{name: string | null, dragon?: number}} player
 */
export function playerName({ name, dragon = LOOKS[0] }) {
  return name ?? t(`dragon.${dragon}`);
}

/**
 * Whether a household takes these for one name.
 * @param {...(string | null)} names
 */
export function isSameName(...names) {
  const plain = (/** @type {string | null} */ name) =>
    (name ?? "").normalize().trim().replace(/\s+/g, " ").toUpperCase();
  return new Set(names.map(plain)).size === 1;
}

/**
 * @template {Profile} Known
 * @param {Known[]} players
 * @param {string} typed
 */
export function findByName(players, typed) {
  return players.find(({ name }) => isSameName(name, typed));
}

/**
 * The player whom a typed name stands for. A new name becomes a player, or names the unnamed one in
 * whose place it was typed. Asking again gives the same player.
 * @param {string} name
 * @param {string} [key] the household's
 * @param {{player?: string, dragon?: number}} [seat] where it was typed; by default, in the place of
 *   whoever is playing
 * @returns {Promise<Profile | undefined>} nobody, for no name where everyone has one
 */
export async function playerCalled(name, key, seat) {
  const { players } = await call("my_players", {}, { key });
  const known = findByName(players, name);
  if (known || !name) return known;
  const before = seat ? seat.player : (playing() ?? players[0])?.id;
  const unnamed = players.find((one) => one.id === before && one.name === null);
  return unnamed
    ? call("edit_player", { player: unnamed.id, name }, { key })
    : call("add_player", { player: newId(), name, dragon: seat?.dragon }, { key });
}

/**
 * Whether scores and chances stay off the screen. One side's figures would give the other's away.
 * @param {{seats: readonly object[]}} position
 */
export function hidesNumbers({ seats }) {
  return seats.some((seat) => "hide_numbers" in seat && seat.hide_numbers);
}
