/** Trying other moves from a position of a replay, for every seat, with advice at each step. */

/** @import { Scene } from "../game/stage.js" */
/** @import { GameEvent, Position } from "../types.js" */
/** @import { ReplayScreen } from "./screen.js" */
/** @import { Advice } from "./types.js" */

import { controls } from "../game/controls.js";
import { holder } from "../game/holder.js";
import { endStatus, playStatus } from "../game/status.js";
import { nameOf } from "../game/words.js";
import { Refused, refusalText, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { report } from "../lib/notice.js";
import { button } from "../lib/widgets.js";
import { adviceCard, planArrows } from "./advice.js";
import { openPlayOn } from "./play-on.js";
import { gameBody } from "./review.js";
import { seated } from "./timeline.js";

/**
 * @typedef {object} Tried
 * @property {string[]} actions all that lead here
 * @property {GameEvent[]} events
 * @property {Position} position
 * @property {Advice | Refused} [advice]
 */

export class Variation {
  /** @type {Tried[]} from the replay's position on; empty while nothing is tried */
  #line = [];
  #busy = false;

  /** @param {ReplayScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /** @returns {Tried | undefined} */
  get current() {
    return this.#line.at(-1);
  }

  async start() {
    const { timeline } = this.screen;
    timeline.stop();
    await timeline.arrived;
    const { at } = timeline;
    const first = await this.#load(this.screen.actions, timeline.events.slice(0, at));
    if (timeline.wanted === at && !timeline.playing) this.#show([first]);
  }

  /** @returns {Partial<Scene>} */
  scene() {
    if (!this.current) return {};
    const { actions, events, position, advice } = this.current;
    const { is_over, winner, mover, to_act } = position;
    const status = is_over
      ? endStatus(position, winner ? "gold" : "round_limit", [])
      : playStatus(position, [], true);
    const refused = advice instanceof Refused;
    const counsel = refused ? refusalText(advice.refusal) : advice;
    const act = (/** @type {string} */ action) => void this.#play(action).catch(report);
    return {
      kind: "replay planning",
      position: this.#busy ? { ...position, choices: [] } : position,
      events,
      status: to_act
        ? { ...status, text: t("try.title", { name: nameOf(position, to_act) }) }
        : status,
      side: undefined,
      arrows: advice && !refused && !this.#busy ? planArrows(advice.plan) : [],
      tray: h(
        "div.hinted",
        null,
        holder(position, mover ?? winner ?? 1, false),
        !is_over && adviceCard(position, counsel),
      ),
      onPick: ({ action }) => act(action),
      actions: [
        controls(position, is_over ? null : act),
        button(t("try.back"), () => this.#show(this.#line.slice(0, -1)), {
          icon: "undo",
          "aria-keyshortcuts": "U",
          off: this.#busy || this.#line.length < 2,
        }),
        button(t("play_on.button"), () => openPlayOn(this.screen, actions, position), {
          icon: "bot",
          off: is_over,
        }),
        button(t("try.done"), () => this.#show([]), {
          icon: "check",
          key: "try",
          "aria-keyshortcuts": "T",
          off: this.#busy,
        }),
      ],
    };
  }

  /** @param {string} action */
  async #play(action) {
    if (this.#busy || !this.current) return;
    const { actions, events } = this.current;
    this.#busy = true;
    this.screen.draw();
    try {
      const next = await this.#load([...actions, action], events);
      const [event] = next.events.slice(-1);
      await this.screen.stage.play(event, () => this.#show([...this.#line, next]));
    } finally {
      this.#busy = false;
      this.screen.draw();
    }
  }

  /**
   * @param {string[]} actions
   * @param {GameEvent[]} known the events that need not be sent
   * @returns {Promise<Tried>}
   */
  async #load(actions, known) {
    const { replay } = this.screen;
    const after = replay.players + known.length;
    const body = { ...gameBody(replay, actions), viewer: "all", after };
    const { events, ...position } = await request("POST", "positions", { body });
    return { actions, events: [...known, ...events], position: seated(position, replay) };
  }

  /** @param {Tried[]} line */
  #show(line) {
    this.#line = line;
    const tried = this.current;
    if (tried && !tried.advice && !tried.position.is_over) this.#advise(tried);
    this.screen.draw();
  }

  /** @param {Tried} tried */
  async #advise(tried) {
    const { replay, signal } = this.screen;
    const body = gameBody(replay, tried.actions);
    tried.advice = await request("POST", "advice", { body, signal }).catch((error) =>
      error instanceof Refused ? error : report(error),
    );
    this.screen.draw();
  }
}
