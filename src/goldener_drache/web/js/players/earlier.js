/**
 * The players that this browser had before it was given another owner key. They come along only
 * when asked: anyone can send a link with a key, and would then see them.
 */

import { bringKey } from "../api/bring-key.js";
import { ownerKeys } from "../api/keys.js";
import { call } from "../api/transport.js";
import { confirmed } from "../lib/dialog.js";
import { listed, t } from "../lib/i18n.js";
import { playerName, wasBrought } from "./playing.js";

/** @typedef {{key: string, names: string}} Earlier */

/** @returns {Promise<Earlier | null>} the latest key that has players, and was not brought along */
export async function findEarlier() {
  const [, ...keys] = ownerKeys();
  for (const key of keys.filter((one) => !wasBrought(one))) {
    const { players } = await call("my_players", {}, { key });
    if (players.length) return { key, names: listed(players.map(playerName)) };
  }
  return null;
}

/** @param {string} key */
export async function bringAlong(key) {
  if (!(await confirmed(t("earlier.title"), t("earlier.text"), t("earlier.yes")))) return;
  await bringKey(key, ownerKeys()[0]);
}
