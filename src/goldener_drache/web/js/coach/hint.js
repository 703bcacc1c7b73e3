/** A hint at a table. It tells of the seat's holder, so on a shared screen it lasts only as long as
 * the peek, and never enters the status line, which is also the tab's title. */

/** @import { Scene } from "../game/stage.js" */
/** @import { TableScreen } from "../table/screen.js" */
/** @import { Table } from "../types.js" */
/** @import { Advice } from "./types.js" */

import { holder } from "../game/holder.js";
import { keyFor, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { report } from "../lib/notice.js";
import { button } from "../lib/widgets.js";
import { adviceCard, planArrows } from "./advice.js";

/** @typedef {{seat: number, at: Table, peek: Table | null, advice?: Advice}} Asked */

export class Hint {
  /** @type {Asked | null} */
  #asked = null;

  /** @param {TableScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  button() {
    const { table, acting, peek } = this.screen;
    if (!table.options.hints) return null;
    const shown = this.#current();
    const toggle = () => {
      if (shown) this.#asked = null;
      else if (acting) this.#ask({ seat: acting, at: table, peek }).catch(report);
      this.screen.draw();
    };
    return button(t("hint.button"), toggle, {
      icon: "hint",
      "aria-pressed": Boolean(shown),
      "aria-keyshortcuts": "H",
      "data-action": "hint",
      off: !acting || (this.#isSecret() && !peek && t("hint.peek_first")),
    });
  }

  /** @returns {Partial<Scene>} */
  scene() {
    const asked = this.#current();
    if (!asked) return this.#restOfPlan();
    const { seat, advice } = asked;
    const position = this.screen.peek ?? this.screen.table;
    const tray = h(
      "div.hinted",
      null,
      holder(position, seat, this.screen.own.length === 1),
      adviceCard(position, advice),
    );
    return { tray, arrows: planArrows(advice?.plan ?? []) };
  }

  #isSecret() {
    const { own, table } = this.screen;
    return own.length > 1 && !table.options.open_holders;
  }

  /** The hint, while it is for the decision on the screen. */
  #current() {
    const { table, acting, peek, sending } = this.screen;
    if (this.#isSecret() && (!peek || this.#asked?.peek !== peek)) this.#asked = null;
    const asked = this.#asked;
    return !sending && asked?.seat === acting && asked.at.step === table.step ? asked : null;
  }

  /**
   * The later arrows stay for as long as the turn goes as planned.
   * @returns {Partial<Scene>}
   */
  #restOfPlan() {
    if (!this.#asked?.advice) return {};
    const { at, advice } = this.#asked;
    const since = this.screen.playback.events.filter(
      ({ n, then, kind }) => n > at.last_event && (then || kind === "undo"),
    );
    const followed = since.every(({ action }, index) => action === advice.plan[index]?.action);
    if (!followed || since.length >= advice.plan.length || this.screen.table.is_over) {
      this.#asked = null;
      return {};
    }
    return { arrows: planArrows(advice.plan.slice(since.length)) };
  }

  /** @param {Asked} asked */
  async #ask(asked) {
    const { id, signal } = this.screen;
    this.#asked = asked;
    this.screen.plan.clear();
    try {
      // With a signal there is no time limit: the search may first have to be compiled.
      const path = `tables/${encodeURIComponent(id)}/seats/${asked.seat}/hint`;
      const answer = await request("POST", path, { key: keyFor(id), signal });
      if (answer.step === asked.at.step) asked.advice = answer;
    } finally {
      if (!asked.advice && this.#asked === asked) this.#asked = null;
      this.screen.draw();
    }
  }
}
