/** A game on the screen: it draws scenes, acts out events, and takes taps and keys. Tables, replays
 * and the tutorial all use it. */

/** @import { Choice, GameEvent, Wind } from "../api/types.js" */
/** @import { Arrow, Dragon } from "../board/board.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Position, TableEvent } from "../types.js" */
/** @import { Narration } from "./narration.js" */

import { render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shortcutOf } from "../lib/keyboard.js";
import { announce, notice, report } from "../lib/notice.js";
import { setting } from "../lib/settings.js";
import { standingEvents } from "./advance.js";
import { layout } from "./layout.js";
import { Motion } from "./motion.js";
import { begin, finish } from "./show.js";
import { rewound } from "./trail.js";
import { nameOf, positionInWords, reason, seatInWords, told } from "./words.js";

/**
 * @typedef {object} Status what is wanted now, and from whom
 * @property {number | null} seat
 * @property {string} text
 * @property {string} [detail]
 * @property {"task" | "round"} [routine] what the detail tells, if it may make way for a narration
 * @property {boolean} [urgent] whether it is wanted from someone at this screen
 *
 * @typedef {{field: string, wind: Wind, landed: boolean}} Laid a stone on the board that is drawn
 *   before the position has it
 *
 * @typedef {object} Scene
 * @property {Position} position its choices are offered, if there is an `onPick`
 * @property {TableEvent[]} events all so far, for the log and the traces
 * @property {Narration} [narration]
 * @property {string} [rerun] while events are shown again, the one that is on now, in words
 * @property {Status} status
 * @property {number[]} own the seats of the people at this screen
 * @property {Child} tools buttons at the end of the status line
 * @property {Child} actions buttons; one with `aria-keyshortcuts` is pressed by that key
 * @property {(choice: Choice) => unknown} [onPick]
 * @property {(dragon: number) => unknown} [onTap] takes every pick instead, a refused one too
 * @property {Child} [tray] in place of the large holder
 * @property {Child} [side] in place of the log, where there is room for it
 * @property {Child} [banner] over the board
 * @property {Arrow[]} [arrows]
 * @property {string[]} [marks] fields to ring
 * @property {number[]} [markedStones] stones to ring in the seats' holders, by their numbers
 * @property {boolean} [quiet] the volcano does not erupt for a winner
 * @property {Dragon[]} [dragons] in place of those of the position
 * @property {Child} [prompt] with this, the status's detail is a question, and stands by its buttons
 * @property {boolean} [around] each seat is at its own edge of a tablet that lies flat
 * @property {number} [rematches] how often the seats have moved up since people sat down
 * @property {"won" | "lost"} [ending] the tray has the standings, so the seats are left out
 * @property {boolean} [perches] each seat also shows the stone under its dragon, if it is known
 * @property {string} [kind] a class for the whole stage
 */

const LONGEST_FRAME_MS = 200;
const RERUN_PAUSE_MS = 550;

export class Stage {
  motion = new Motion();
  /** @type {Scene | undefined} */
  scene;
  /** @type {Laid | null} */
  laid = null;
  /** @type {{action: string, begun: Promise<unknown>} | null} */
  #early = null;
  #held = false;
  /** @type {{events: GameEvent[], done: number, now: GameEvent} | null} */
  #rerun = null;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.root = root;
    addEventListener("keydown", (event) => this.#press(event), { signal });
    signal.addEventListener("abort", () => this.#endRerun());
  }

  /** @param {Scene | undefined} scene without one, the stage draws no more */
  show(scene) {
    const [before, said] = [this.scene, scene?.narration?.said];
    if (scene?.events.length !== before?.events.length || scene?.kind !== before?.kind)
      this.#endRerun();
    if (scene && said && said.text !== before?.narration?.said?.text) {
      announce(`${nameOf(scene.position, said.seat)}: ${said.text}`);
    }
    this.scene = scene;
    this.redraw();
  }

  /**
   * Wind the dragons back, and act out events once more. Any move or news ends it.
   * @param {TableEvent[]} all they end at the position that is shown
   * @param {boolean} [isAsked] the player wants to watch, whatever speed is set
   */
  async showAgain(all, isAsked = false) {
    this.#endRerun();
    const events = standingEvents(all).filter(({ kind }) => kind !== "start" && kind !== "lay");
    if (!events.length || this.laid || this.#early) return;
    const rerun = { events, done: 0, now: events[0] };
    this.#rerun = rerun;
    this.motion.watched = isAsked;
    for (const event of events) {
      rerun.now = event;
      this.redraw();
      await this.motion.pause(RERUN_PAUSE_MS);
      if (this.#rerun !== rerun || !this.scene) return;
      announce(told(this.scene.position, event));
      // No stone is laid: a flight is shown as if it had just been allowed.
      const action = event.kind === "fly" ? "allow" : event.action;
      await begin(this, { ...event, action, wind: event.stone?.wind });
      if (this.#rerun !== rerun) return;
      this.withdraw();
      rerun.done++;
    }
    this.#endRerun();
    this.redraw();
  }

  #endRerun() {
    if (!this.#rerun) return;
    this.#rerun = null;
    this.motion.watched = false;
    this.withdraw();
  }

  /** @returns {boolean} whether there was a rerun to cut short */
  #skipRerun() {
    if (!this.#rerun) return false;
    this.#endRerun();
    this.redraw();
    return true;
  }

  /**
   * Act out an event and tell screen readers. `apply` must `show` the position after it.
   * @param {GameEvent} event
   * @param {() => void} apply
   */
  play(event, apply) {
    this.#skipRerun();
    if (this.scene) announce(told(this.scene.position, event));
    const early = this.#early?.action === event.action && this.#early.begun;
    this.#early = null;
    const begun = early || begin(this, { ...event, wind: event.stone?.wind });
    return finish(this, event, begun, apply);
  }

  /**
   * Begin to show an action at once, before the service has answered.
   * @param {Choice | {action: string}} choice
   * @returns {Promise<void>} resolves once the motion is on the screen
   */
  async anticipate(choice) {
    if (!this.scene) return;
    this.#skipRerun();
    const { mover, front, question } = this.scene.position;
    // Drawing the whole stage takes a slow phone several frames, so the motion starts first.
    this.#held = this.motion.isVisible;
    const begun = begin(this, { mover, wind: front, ...question, ...choice });
    const release = () => {
      this.#held = false;
      this.redraw();
    };
    const firstFrame = this.#held && afterNextFrame().then(release);
    this.#early = { action: choice.action, begun: Promise.all([begun, firstFrame]) };
    await firstFrame;
  }

  /** Take back what `anticipate` began to show. */
  withdraw() {
    this.laid = this.#early = null;
    for (const flyer of this.root.querySelectorAll(".flyer")) flyer.getAnimations()[0]?.cancel();
  }

  redraw() {
    if (!this.scene || this.#held) return;
    const { scene } = this;
    const again = () => {
      if (!this.#skipRerun()) this.showAgain(scene.narration?.events ?? [], true);
    };
    const shown = this.#rerun ? rerunScene(scene, this.#rerun) : scene;
    render(this.root, layout(shown, this.laid, this.#pick.bind(this), again));
  }

  /** @param {number} dragon */
  #pick(dragon) {
    if (!this.scene || this.#skipRerun()) return;
    const { position, onPick, onTap } = this.scene;
    const choice = position.choices.find((choice) => choice.dragon === dragon);
    if (onTap) onTap(dragon);
    else if (choice?.refusal) notice(reason(position, choice.refusal));
    else if (choice && onPick) {
      notice("");
      Promise.resolve(onPick(choice)).catch(report);
    } else if (!this.laid) notice(seatInWords(position, position.seats[dragon - 1]));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const typing =
      event.target instanceof Element &&
      event.target.matches("input:not([type=range], [type=checkbox]), select");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!this.scene || !setting("shortcuts") || document.querySelector("dialog[open]")) return;
    const key = CSS.escape(shortcutOf(event));
    const control = this.root.querySelector(`[aria-keyshortcuts="${key}"]`);
    if (control instanceof HTMLElement) {
      event.preventDefault();
      control.click();
    } else if (key === "R" && !event.repeat) {
      announce(`${this.scene.status.text} ${positionInWords(this.scene.position)}`);
    }
  }
}

/**
 * @param {Scene} scene
 * @param {{events: GameEvent[], done: number, now: GameEvent}} rerun
 * @returns {Scene}
 */
function rerunScene(scene, { events, done, now }) {
  return {
    ...scene,
    position: rewound(scene.position, events.slice(done)),
    narration: { events: events.slice(0, done), story: "", said: null },
    rerun: told(scene.position, now),
    status: { ...scene.status, seat: now.mover, text: t("story.rerun"), urgent: false },
    arrows: [],
  };
}

/** A tab that is hidden meanwhile draws no frame, and must not wait for one. */
function afterNextFrame() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_FRAME_MS);
  });
}
