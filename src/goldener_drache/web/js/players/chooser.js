/** The dialog that asks who is playing on this browser. */

/** @import { Profile } from "../api/types.js" */

import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { loadMessages, t } from "../lib/i18n.js";
import { loadStyle } from "../lib/styles.js";
import { button } from "../lib/widgets.js";
import { addPlayer, editPlayer } from "./editor.js";
import { loadPlayers, playAs, playerName, playing } from "./playing.js";
import { portraitButton } from "./portrait.js";

/** Settles once it is closed. `playing()` then has the answer. */
export async function openChooser() {
  await Promise.all([loadMessages("players"), loadStyle("players")]);
  /** @type {Profile[] | undefined} */
  let players;
  const choose = (/** @type {Profile | undefined} */ player) => {
    if (!player) return;
    playAs(player);
    dialog.close();
  };
  const dialog = new Dialog(
    () => t("chooser.title"),
    () => (players ? chooserScene(players, choose) : h("p", null, t("chooser.loading"))),
  );
  try {
    ({ players } = await loadPlayers());
  } catch (error) {
    dialog.close();
    throw error;
  }
  dialog.draw();
  await dialog.closed;
}

/**
 * @param {Profile[]} players
 * @param {(player: Profile | undefined) => void} choose
 */
function chooserScene(players, choose) {
  const unnamed = players.find(({ name }) => name === null);
  const tiles = players.map((player) =>
    portraitButton(player.dragon, playerName(player), () => choose(player), {
      key: player.id,
      "aria-pressed": player.id === playing()?.id,
    }),
  );
  return [
    tiles.length > 0 && h("div.tiles.household", null, tiles),
    h("p.muted", null, t("chooser.help")),
    unnamed &&
      button(t("chooser.name_me"), async () => choose(await editPlayer(unnamed)), {
        icon: "pencil",
      }),
    button(t("player.new"), async () => choose(await addPlayer(players)), {
      icon: "plus",
      class: !tiles.length && "primary",
    }),
  ];
}
