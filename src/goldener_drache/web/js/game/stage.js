/** A game on the screen: status line, seats, board, holder and actions. Tables, replays and the
 * tutorial all play on it. */

/** @import { Choice, GameEvent, Wind } from "../api/types.js" */
/** @import { Arrow, Dragon } from "../board/board.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Position, TableEvent } from "../types.js" */

import { boardLayers } from "../board/board.js";
import { corner, SIZE } from "../board/geometry.js";
import { lookOf } from "../board/pieces.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shortcutOf } from "../lib/keyboard.js";
import { announce, notice, report } from "../lib/notice.js";
import { setting } from "../lib/settings.js";
import { face } from "../players/portrait.js";
import { traces } from "./advance.js";
import { edgeOf } from "./edges.js";
import { holder } from "./holder.js";
import { log } from "./log.js";
import { Motion } from "./motion.js";
import { seats } from "./seats.js";
import { begin, finish } from "./show.js";
import { fullName, nameOf, positionInWords, reason, seatInWords, told } from "./words.js";

/**
 * @typedef {object} Status what is wanted now, and from whom
 * @property {number | null} seat
 * @property {string} text
 * @property {string} [detail]
 * @property {boolean} [urgent] whether it is wanted from someone at this screen
 *
 * @typedef {object} Scene
 * @property {Position} position its choices are offered, if there is an `onPick`
 * @property {TableEvent[]} events all so far, for the log and the traces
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

const LOG_LINES = 60;
const LONGEST_FRAME_MS = 200;

export class Stage {
  motion = new Motion();
  /** @type {Scene | undefined} */
  scene;
  /**
   * A stone that is drawn on the board ahead of the position.
   * @type {{field: string, wind: Wind, landed: boolean} | null}
   */
  laid = null;
  /** @type {{action: string, begun: Promise<unknown>} | null} */
  #early = null;
  #held = false;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.root = root;
    addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  /** @param {Scene | undefined} scene without one, the stage draws no more */
  show(scene) {
    this.scene = scene;
    this.redraw();
  }

  /**
   * Act out an event and tell screen readers. `apply` must `show` the position after it.
   * @param {GameEvent} event
   * @param {() => void} apply
   */
  play(event, apply) {
    if (this.scene) announce(told(this.scene.position, event));
    const early = this.#early?.action === event.action && this.#early.begun;
    this.#early = null;
    const begun = early || begin(this, { ...event, wind: event.stone?.wind });
    return finish(this, event, begun, apply);
  }

  /**
   * Begin to show an action at once, before the service has answered.
   * @param {Choice | {action: string}} choice
   * @returns {Promise<void>} settles once the motion is on the screen
   */
  async anticipate(choice) {
    if (!this.scene) return;
    const { mover, front, question } = this.scene.position;
    // Drawing the whole stage takes a slow phone several frames, so the motion gets the first.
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

  /** Take away all that is shown ahead of the position. The next drawing is without it. */
  withdraw() {
    this.laid = this.#early = null;
    for (const flyer of this.root.querySelectorAll(".flyer")) flyer.getAnimations()[0]?.cancel();
  }

  redraw() {
    if (!this.scene || this.#held) return;
    const { scene } = this;
    const { position, events, status, own, actions, banner, around, ending, kind } = scene;
    const pick = this.#pick.bind(this);
    const look = status.seat && `look-${ending === "won" ? "gold" : lookOf(position, status.seat)}`;
    const parts = {
      seats: !ending && seats(position, own, pick, around ? speaker(scene) : null, scene),
      arena: h(
        "div.arena",
        { "data-notices": !around && emptierEnd(position) },
        this.#board(scene, pick),
        banner,
      ),
      actions: h("div.actions", { role: "group", "aria-label": t("stage.actions") }, actions),
    };
    render(
      this.root,
      h(
        "div.stage",
        {
          class: [kind, ending, around ? "around" : "stacked", this.laid && "laying"],
          "data-phase": position.phase,
          "data-players": position.players,
          "data-asks": asks(position),
        },
        // Apart from the rest, so that a change of colour does not restyle the whole board.
        look && h("div.frame", { class: look }),
        around
          ? [h("div.edges", null, desk(scene, look, parts.actions), parts.seats), parts.arena]
          : [
              bar(position, { ...status, detail: scene.prompt ? "" : status.detail }, look, [
                status.seat && face(position, status.seat, nameOf(position, status.seat)),
                scene.tools,
              ]),
              parts.seats,
              parts.arena,
              h("div.tray", null, scene.tray ?? tray(scene)),
              parts.actions,
              h("div.side", null, scene.side ?? log(position, events, LOG_LINES)),
            ],
      ),
    );
  }

  /**
   * @param {Scene} scene
   * @param {(dragon: number) => void} onPick
   */
  #board({ position, events, arrows = [], marks, dragons, ending, quiet }, onPick) {
    const { question, front, choices } = position;
    /** @type {Arrow[]} */
    const threat = question?.target
      ? [{ ...question, target: question.target, kind: "threat" }]
      : [];
    const laid = question?.target ? { field: question.target, wind: question.wind } : this.laid;
    return boardLayers({
      rows: position.board.rows,
      label: t("board.label"),
      dragons: dragons ?? dragonsOf(position),
      stones: laid && (question || this.laid?.landed) ? [laid] : [],
      targets: choices.flatMap(({ dragon, target, gold, refusal }) =>
        front && target && !refusal && !laid ? [{ dragon, field: target, wind: front, gold }] : [],
      ),
      arrows: [...traces(position, events), ...threat, ...arrows],
      marks,
      quiet: quiet || ending === "lost",
      onPick,
    });
  }

  /** @param {number} dragon */
  #pick(dragon) {
    if (!this.scene) return;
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
 * @param {Position} position
 * @returns {Dragon[]}
 */
export function dragonsOf({ seats, winner, mover }) {
  return seats.flatMap(({ seat, dragon: look, field, under }) => {
    const state = winner === seat ? "winner" : mover === seat && "active";
    return field ? [{ seat, look, field, under: under?.wind, state }] : [];
  });
}

/** A tab that is hidden meanwhile draws no frame, and must not wait for one. */
function afterNextFrame() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_FRAME_MS);
  });
}

/**
 * Another's turn, or another lightning question, is new to the eye though its buttons look the same.
 * @param {Position} position
 */
function asks({ mover, moves_left, question, legal_actions }) {
  return legal_actions.includes("allow") ? `${mover} ${moves_left} ${question?.dragon}` : mover;
}

/**
 * The end of the board where a notice hides the fewest dragons.
 * @param {Position} position
 */
function emptierEnd({ seats, board }) {
  const rows = seats.map(({ field }) => (field ? corner(field).y / SIZE : 0));
  const south = rows.filter((row) => row >= board.rows.length / 2);
  return south.length * 2 > rows.length ? "top" : "bottom";
}

/**
 * @param {Position} position
 * @param {Status} status
 * @param {Child} look the class that gives the colours of the status's seat
 * @param {[Child, Child] | []} ends what stands before the words, and after them
 */
function bar(position, { seat, text, detail, urgent }, look, [before, after]) {
  return h(
    "header.bar",
    { class: [look, urgent && "urgent"] },
    before,
    h(
      "div.status",
      { "data-focus": true, tabindex: -1 },
      h("h1", null, seat ? headline(position, seat, text) : text),
      detail && h("p", null, detail),
    ),
    after,
  );
}

/**
 * A name that a sentence cuts short gets more room in the headline, which has two lines.
 * @param {Position} position
 * @param {number} seat
 * @param {string} text
 */
function headline(position, seat, text) {
  const short = nameOf(position, seat);
  const [before, after] = text.split(short);
  if (after === undefined || !short.endsWith("…")) return text;
  return [before, h("bdi.long-name", null, fullName(position, seat)), after];
}

/**
 * The large holder. Whoever is asked a question finds it above their own stones.
 * @param {Scene} scene
 */
function tray({ position, own, status, prompt }) {
  const { viewer, to_act, mover, winner } = position;
  const alone = own.length === 1;
  const asked = own.find((seat) => seat === to_act);
  const stones = holder(
    position,
    alone ? own[0] : (viewer ?? asked ?? mover ?? winner ?? 1),
    alone,
  );
  return prompt ? h("div.prompt", null, h("p", null, status.detail), stones, prompt) : stones;
}

/**
 * Around a tablet, the status and all the buttons go to the edge of the seat that they are for.
 * @param {Scene} scene
 * @param {Child} look
 * @param {Child} actions
 */
function desk(scene, look, actions) {
  return h(
    "div.desk",
    { class: look, "data-edge": edgeOf(scene.position.players, speaker(scene), scene.rematches) },
    bar(scene.position, scene.status, look, []),
    h("div.tray", null, scene.tray),
    actions,
    h("div.tools", null, scene.tools, scene.prompt),
  );
}

/** @param {Scene} scene */
function speaker({ status, own }) {
  return status.seat ?? own[0];
}
