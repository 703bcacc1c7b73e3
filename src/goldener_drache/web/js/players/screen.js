/** A player's page: its commands. Its scene is in progress.js. */

/** @import { PlayerDocument as Player } from "../api/types.js" */
/** @import { Visit } from "../types.js" */

import { call } from "../api/transport.js";
import { confirmed } from "../lib/dialog.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";
import { Store } from "../lib/store.js";
import { page } from "../lib/widgets.js";
import { editPlayer } from "./editor.js";
import { startMatch } from "./match.js";
import { loadPlayers, playAs, playerName, playing, wear } from "./playing.js";
import { progressScene } from "./progress.js";
import { playableLevels } from "./rivals.js";

/**
 * @typedef {object} State
 * @property {Player} player
 * @property {Player[]} household
 * @property {string[]} playable the levels that can play here
 *
 * @typedef {ReturnType<typeof commandsOf>} Commands
 */

/** @param {Visit} visit */
export async function open({ root, id, signal }) {
  // The offline app may still be starting its service.
  const known = playing();
  if (known?.id === id)
    render(root, page(playerName(known), null, h("p", null, t("chooser.loading"))));
  const [{ players }, { has_engine }] = await Promise.all([loadPlayers(), call("about")]);
  if (signal.aborted) return undefined;
  const player = players.find((one) => one.id === id);
  // Back can lead here after the player was deleted.
  if (!player) return location.replace("#/");
  const draw = () => render(root, progressScene(store.state, commands));
  const playable = playableLevels(has_engine);
  /** @type {Store<State>} */
  const store = new Store({ player, household: players, playable }, draw, signal);
  const commands = commandsOf(store);
  draw();
  return draw;
}

/** @param {Store<State>} store */
function commandsOf(store) {
  return {
    /** @param {string} [level] */
    play: (level) => startMatch(store.state.player, level),
    /** @param {string} hat */
    wear(hat) {
      wear(store.state.player, hat);
      store.update((state) => ({ ...state }));
    },
    async edit() {
      const player = await editPlayer(store.state.player);
      if (!player) return;
      if (player.id === playing()?.id) playAs(player);
      store.update((state) => ({ ...state, player: { ...state.player, ...player } }));
    },
    async delete() {
      const { player } = store.state;
      const title = t("player.delete_title", { name: playerName(player) });
      if (!(await confirmed(title, t("player.delete_text"), t("player.delete_yes")))) return;
      await call("delete_player", { player: player.id });
      if (player.id === playing()?.id) playAs(null);
      // Or the next game would make a player of that name again.
      if (player.name === setting("name")) remember("name", "");
      location.replace("#/");
    },
  };
}
