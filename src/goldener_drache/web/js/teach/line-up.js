/** The last chapter: putting the stones in order, as before a real game. */

/** @import { Wind } from "../api/types.js" */
/** @import { Position } from "../types.js" */
/** @import { Teaching } from "./scene.js" */
/** @import { Commands } from "./tutorial.js" */

import { dragon } from "../board/pieces.js";
import { arranging, swapped } from "../game/arranging.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { link } from "../lib/widgets.js";
import { startingDragons } from "./diagram.js";
import { CHAPTERS } from "./tutorial-chapters.js";

/**
 * @typedef {object} LineUp
 * @property {"task" | "slip" | "done"} mode
 * @property {number} index of the chapter
 * @property {0} step
 * @property {Position} position
 * @property {Wind[]} winds the stone under the dragon, then the holder
 * @property {Wind | null} lifted
 */

/** @type {(position: Position) => LineUp} */
export const lineUp = (position) => ({
  mode: "task",
  index: CHAPTERS.length,
  step: 0,
  position,
  winds: ["W", "N", "E", "S", "SE", "SW"],
  lifted: null,
});

/** @type {(state: LineUp, wind: Wind) => LineUp} */
export function stoneTapped(state, wind) {
  const { lifted } = state;
  if (!lifted || lifted === wind) return { ...state, lifted: lifted ? null : wind };
  const winds = swapped(state.winds, wind, lifted);
  return { ...state, mode: winds[1].startsWith("S") ? "done" : "slip", winds, lifted: null };
}

/** @type {(state: LineUp, commands: Commands) => Teaching} */
export function lineUpScene({ mode, position, winds, lifted }, { tapStone }) {
  const [own, rival] = startingDragons(position.board.rows);
  const ready = h("p", null, h("strong", null, t("tutorial.setup.ready")));
  return {
    story: t(`tutorial.setup.${mode}`),
    task: t(mode === "done" ? "tutorial.task.play" : "tutorial.task.swap"),
    position,
    events: [],
    dragons: [{ ...own, under: winds[0], state: "active" }, rival],
    tray: arranging(1, winds, lifted, tapStone),
    banner: mode === "done" && h("div.graduate", null, dragon(1), ready),
    onTap: () => {},
    actions:
      mode === "done" && link(t("how_to_win"), "#/how-to-win", { icon: "hint", class: "aside" }),
  };
}
