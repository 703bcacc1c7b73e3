/** Ghost moves: laying out the turn's coming stones. The server works them out from the seat's
 * view alone, and nothing is committed. */

/** @import { Arrow, Dragon } from "../board/board.js" */
/** @import { Scene } from "../game/stage.js" */
/** @import { GameEvent, Position, Table } from "../types.js" */
/** @import { TableScreen } from "./screen.js" */

import { controls } from "../game/controls.js";
import { dragonsOf } from "../game/stage.js";
import { told, windName } from "../game/words.js";
import { tableRequest } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { announce, report } from "../lib/notice.js";
import { button } from "../lib/widgets.js";

/** @typedef {{action: string, after: Position, flight: GameEvent | undefined}} Ghost */

export class Plan {
  /** @type {Ghost[]} */
  #ghosts = [];
  #open = false;
  #asking = false;

  /** @param {TableScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  start() {
    this.#ghosts = [];
    this.#open = true;
    this.screen.draw();
  }

  clear() {
    this.#ghosts = [];
    this.#open = false;
  }

  /**
   * The rest of the plan stays on the board while the player follows it. Not on a shared screen,
   * where it would give the holder away.
   * @param {string} action
   */
  follow(action) {
    const followed = this.#ghosts.shift()?.action === action;
    if (!followed || this.screen.own.length > 1) this.clear();
  }

  /** @param {Table} table news of a later step */
  check({ events, mover, is_over }) {
    const upset = events.some(({ kind }) => kind === "veto" || kind === "undo");
    if (this.#open || upset || is_over || mover !== this.screen.table.mover) this.clear();
  }

  /** @returns {Partial<Scene>} */
  scene() {
    const { table, acting: seat, peek } = this.screen;
    const arrows = this.#ghosts
      .flatMap(({ flight }) => (flight ? [flight] : []))
      .map(({ source, target }, index) => ({ source, target, kind: "ghost", label: index + 1 }));
    if (!this.#open || !seat)
      return arrows.length ? { arrows: /** @type {Arrow[]} */ (arrows) } : {};
    const real = peek ?? table;
    const ghost = this.#ghosts.at(-1)?.after ?? real;
    const more = ghost.mover === seat && ghost.legal_actions.length > 0;
    const seats = real.seats.map((known, index) => ({ ...known, ...ghost.seats[index] }));
    const detail = more
      ? t("plan.next", { wind: windName(ghost.front), count: ghost.moves_left })
      : t(ghost.winner ? "plan.gold" : "plan.complete");
    return {
      kind: "planning",
      position: { ...ghost, seats, viewer: seat, winner: null, choices: more ? ghost.choices : [] },
      events: [],
      side: [],
      tray: null,
      dragons: this.#dragons(real, ghost),
      arrows: /** @type {Arrow[]} */ (arrows),
      status: { seat, text: t("plan.title"), detail },
      onPick: ({ action }) => this.#add(seat, action).catch(report),
      actions: [
        controls(ghost, more ? (action) => this.#add(seat, action) : null),
        button(t("plan.back"), () => this.#back(), {
          icon: "undo",
          "aria-keyshortcuts": "U",
          off: !this.#ghosts.length,
        }),
        button(t("plan.done"), () => this.#close(), {
          icon: "check",
          key: "plan",
          class: "primary",
          "aria-keyshortcuts": "G",
        }),
      ],
    };
  }

  /**
   * @param {Position} real
   * @param {Position} ghost
   * @returns {Dragon[]}
   */
  #dragons(real, ghost) {
    const moved = dragonsOf(ghost).filter(
      ({ seat, field }) => real.seats[seat - 1].field !== field,
    );
    return [
      ...dragonsOf(real),
      ...moved.map((dragon) => ({ ...dragon, state: /** @type {const} */ ("ghost") })),
    ];
  }

  /**
   * @param {number} seat
   * @param {string} action
   */
  async #add(seat, action) {
    if (this.#asking) return;
    const ghosts = this.#ghosts;
    const actions = [...ghosts.map((ghost) => ghost.action), action];
    this.#asking = true;
    const path = `/seats/${seat}/preview`;
    const after = await tableRequest("POST", this.screen.id, path, { actions }).finally(() => {
      this.#asking = false;
    });
    if (!this.#open || ghosts !== this.#ghosts) return;
    const last = after.events.at(-1);
    this.#ghosts = [...ghosts, { action, after, flight: last.kind === "fly" ? last : undefined }];
    if (this.screen.own.length === 1) announce(told(this.screen.table, last));
    this.screen.draw();
  }

  #back() {
    this.#ghosts = this.#ghosts.slice(0, -1);
    this.screen.draw();
  }

  #close() {
    this.#open = false;
    this.screen.draw();
  }
}
