/** Animations, at the speed that the player chose. With reduced motion only the pauses remain. */

import { h, render } from "../lib/dom.js";
import { setting } from "../lib/settings.js";

/** @import { Child } from "../lib/dom.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** @type {Record<string, number>} */
const SLOWNESS = { slow: 1.7, normal: 1, fast: 0.5, instant: 0 };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Motion {
  /** Set while a clock runs against the player, who must not lose time to the show. */
  hurry = false;
  /** Set while the player has asked to watch, for which no speed is quicker than normal. */
  watched = false;

  get isVisible() {
    return this.#scaled(1) > 0 && !reducedMotion.matches;
  }

  /** @param {number} milliseconds at normal speed */
  #scaled(milliseconds) {
    if (document.hidden) return 0;
    const slowness = SLOWNESS[setting("speed")] ?? 1;
    return (
      milliseconds * (this.watched ? Math.max(1, slowness) : slowness * (this.hurry ? 0.25 : 1))
    );
  }

  /** @param {number} milliseconds at normal speed */
  async pause(milliseconds) {
    const duration = this.#scaled(milliseconds);
    if (duration) await new Promise((resolve) => setTimeout(resolve, duration));
  }

  /**
   * @param {Element | null | undefined} element
   * @param {Keyframe[]} frames
   * @param {number} milliseconds at normal speed
   * @param {FillMode} [fill]
   */
  async play(element, frames, milliseconds, fill) {
    const duration = this.#scaled(milliseconds);
    if (this.isVisible) element?.animate(frames, { duration, fill, easing: "ease-in-out" });
    await this.pause(milliseconds);
  }

  /**
   * Show something over the page for the length of one animation.
   * @param {Child} picture
   * @param {Box | undefined} box
   * @param {Keyframe[]} frames
   * @param {number} milliseconds
   */
  async flourish(picture, box, frames, milliseconds) {
    const layer = document.createElement("div");
    if (box && this.isVisible) {
      const { x, y, width, height } = box;
      const style = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
      render(layer, h("div.flourish", { style, "aria-hidden": true }, picture));
      document.body.append(layer);
    }
    await this.play(layer.firstElementChild, frames, milliseconds);
    layer.remove();
  }

  /**
   * Carry a picture from one place on the page to another.
   * @param {Child} picture
   * @param {Box | undefined} from
   * @param {Box | undefined} to
   * @param {number} milliseconds
   */
  carry(picture, from, to, milliseconds) {
    if (!from || !to) return this.pause(milliseconds);
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
    return this.flourish(picture, to, [{ transform: start }, { transform: "none" }], milliseconds);
  }
}
