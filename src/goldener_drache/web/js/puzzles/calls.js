/** Asking the service about puzzles, for a player and on this device's date. */

/** @import { Calls } from "../api/types.js" */

import { Refused } from "../api/refusal.js";
import { call } from "../api/transport.js";
import { t } from "../lib/i18n.js";
import { notice } from "../lib/notice.js";
import { loadPlayers, playerName, playing } from "../players/playing.js";

/** @typedef {Pick<Calls["next_puzzle"]["args"], "kind" | "theme" | "easiest">} Practice */

/** The local date, as 2026-12-25. */
export function today(now = new Date()) {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * If that player has been deleted, say in another tab, whoever takes over is asked for.
 * @template {"puzzles_overview" | "next_puzzle" | "open_puzzle" | "try_puzzle" | "puzzle_nudge" | "puzzle_solution"} Name
 * @param {{id: string} | null} player
 * @param {Name} name
 * @param {Calls[Name]["args"]} args
 */
export async function callFor(player, name, args) {
  try {
    return await call(name, { ...args, player: player?.id });
  } catch (error) {
    if (!(error instanceof Refused && error.refusal.code === "no_such_player")) throw error;
    await loadPlayers();
    notice(t("puzzles.player_gone", { name: playerName(playing() ?? { name: null }) }));
    return call(name, { ...args, player: playing()?.id });
  }
}

/**
 * What an address asks to practise. The service judges whether there is such a thing.
 * @param {URLSearchParams} query
 * @returns {Practice}
 */
export function practiceOf(query) {
  return Object.fromEntries([...query].filter(([name]) => name === "kind" || name === "theme"));
}

/**
 * @param {string} path
 * @param {Practice} practice
 */
export function address(path, practice = {}) {
  const query = new URLSearchParams(/** @type {Record<string, string>} */ (practice)).toString();
  return `#/${path}${query && `?${query}`}`;
}

/**
 * The address of the puzzle that suits the player next. Where the practice has no other, the run
 * takes over, and so it does where a link names a kind or theme that does not exist.
 * @param {Practice} practice
 * @param {string} [after] the puzzle that the player is leaving
 * @returns {Promise<string>}
 */
export async function nextAddress({ easiest, ...practice }, after) {
  const asked = { ...practice, easiest, after };
  const { id } = await callFor(playing(), "next_puzzle", asked).catch((error) => {
    const isUnknown = error instanceof Refused && error.refusal.code === "bad_field";
    if (!(isUnknown && (practice.kind ?? practice.theme) !== undefined)) throw error;
    return { id: null };
  });
  return id ? address(`puzzle/${id}`, practice) : nextAddress({}, after);
}
