/** The question whether two players of one name, whom a merge has brought together, are one person. */

/** @import { PlayerDocument as Player } from "../api/types.js" */

import { call } from "../api/transport.js";
import { dragon } from "../board/pieces.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { loadMessages, t } from "../lib/i18n.js";
import { loadStyle } from "../lib/styles.js";
import { button } from "../lib/widgets.js";
import { editPlayer } from "./editor.js";
import { loadPlayers, playerName, playing } from "./playing.js";

/**
 * Ask about each pair, until they are joined or one has another name, or the question is closed.
 * @returns {Promise<boolean>} whether a player has changed
 */
export async function settleNamesakes() {
  for (let hasChanged = false; ; hasChanged = true) {
    const { players } = await loadPlayers();
    const alike = players.filter(({ namesake }) => namesake);
    const first = alike.find(({ id }) => id === playing()?.id) ?? alike[0];
    const second = players.find(({ id }) => id === first?.namesake);
    if (!(first && second && (await ask(first, second)))) return hasChanged;
  }
}

/**
 * @param {Player} first
 * @param {Player} second
 * @returns {Promise<boolean>} whether it was answered
 */
async function ask(first, second) {
  await Promise.all([loadMessages("backup", "players"), loadStyle("players")]);
  let isAnswered = false;
  /** @param {() => Promise<unknown>} work */
  const answer = (work) => async () => {
    isAnswered = Boolean(await work());
    if (isAnswered) dialog.close();
  };
  const join = answer(() => call("join_players", { player: first.id, other: second.id }));
  const rename = answer(() => editPlayer({ ...second, name: "" }, "namesakes.rename"));
  const dialog = new Dialog(
    () => t("namesakes.title"),
    () => [
      h("ul.namesakes", null, [first, second].map(row)),
      h("p", null, t("namesakes.help")),
      button(t("namesakes.same"), join, { icon: "person" }),
      button(t("namesakes.different"), rename, { icon: "pencil" }),
    ],
  );
  await dialog.closed;
  return isAnswered;
}

/** @param {Player} player */
function row(player) {
  return h(
    "li",
    { key: player.id },
    dragon(player.dragon),
    h("strong", { dir: "auto" }, playerName(player)),
    h("span.muted", null, t("backup.games", { count: player.played })),
    player.id === playing()?.id && h("span.muted", null, t("namesakes.playing")),
  );
}
