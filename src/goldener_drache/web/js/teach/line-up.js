/** The last lesson: putting the stones in order, as before a real game. */

/** @import { Position, Wind } from "../types.js" */
/** @import { Teaching } from "./tutorial.js" */

import { dragon } from "../board/pieces.js";
import { arranging, swapped } from "../game/arranging.js";
import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sound } from "../lib/sound.js";
import { startingDragons } from "./diagram.js";

export class LineUp {
  step = 0;
  /**
   * The stone under the dragon, then the holder.
   * @type {Wind[]}
   */
  #winds = ["W", "N", "E", "S", "SE", "SW"];
  /** @type {Wind | null} */
  #lifted = null;
  #swaps = 0;

  /** @param {() => void} draw */
  static async open(draw) {
    const body = { players: 2, actions: [], viewer: 1 };
    return new LineUp(await request("POST", "positions", { body }), draw);
  }

  /**
   * @param {Position} position
   * @param {() => void} draw
   */
  constructor(position, draw) {
    this.position = position;
    this.draw = draw;
  }

  get done() {
    return this.#winds[1].startsWith("S");
  }

  /** @returns {Teaching} */
  teaching() {
    const { position, done } = this;
    const [own, rival] = startingDragons(position.board.rows);
    const mood = done ? "done" : this.#swaps ? "slip" : "task";
    const ready = h("p", null, h("strong", null, t("tutorial.setup.ready")));
    return {
      story: t(`tutorial.setup.${mood}`),
      task: t(done ? "tutorial.task.play" : "tutorial.task.swap"),
      mood,
      scene: {
        position,
        events: [],
        dragons: [{ ...own, under: this.#winds[0], state: "active" }, rival],
        tray: arranging(1, this.#winds, this.#lifted, (wind) => this.#tap(wind)),
        banner: done && h("div.victory.ready", null, dragon(1), ready),
        onTap: () => {},
        actions: [],
      },
    };
  }

  /** @param {Wind} wind */
  #tap(wind) {
    if (this.#lifted && this.#lifted !== wind) {
      this.#winds = swapped(this.#winds, wind, this.#lifted);
      this.#swaps += 1;
      sound(this.done ? "turn" : "stone");
    }
    this.#lifted = this.#lifted ? null : wind;
    this.draw();
  }
}
