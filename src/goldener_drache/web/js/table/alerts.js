/** Making sure that nobody misses a turn or a question: the tab's title, a sound and the clock. */

/** @import { Status } from "../game/stage.js" */
/** @import { Table } from "../types.js" */
/** @import { TableScreen } from "./screen.js" */

import { closeDialogs } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { announce, notice } from "../lib/notice.js";
import { sound } from "../lib/sound.js";
import { setTitle } from "../lib/widgets.js";

const WARNING_SECONDS = 5;

export class Alerts {
  #spoken = "";
  #called = "";
  #deadline = 0;
  #seconds = 0;

  /** @param {TableScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.setClock(screen.table);
    const ticking = setInterval(() => this.#tick(), 250);
    screen.signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /** @param {Table} table */
  setClock({ timer }) {
    this.#deadline = timer && !timer.paused ? Date.now() + timer.seconds_left * 1000 : 0;
    this.#seconds = this.#secondsLeft();
  }

  clock() {
    if (!this.#deadline || this.screen.table.is_over) return null;
    const seconds = this.#seconds;
    const label = t("clock", { count: seconds });
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const short = seconds <= WARNING_SECONDS;
    return h("span.clock", { role: "timer", "aria-label": label, class: short && "short" }, text);
  }

  /** @param {Status} status */
  update({ text, detail, urgent }) {
    const { table, acting, playback } = this.screen;
    setTitle(urgent ? `● ${text}` : text);
    if (!playback.caughtUp) return;
    const line = [text, detail].filter(Boolean).join(". ");
    if (line !== this.#spoken) announce(line);
    this.#spoken = line;
    if (!acting) return;
    if (table.question) this.#call("question", `${table.step}`, text);
    else this.#call("turn", `${table.round} ${acting}`, text);
  }

  /**
   * @param {"turn" | "question"} kind
   * @param {string} occasion
   * @param {string} text
   */
  #call(kind, occasion, text) {
    if (this.#called === `${kind} ${occasion}`) return;
    this.#called = `${kind} ${occasion}`;
    sound(kind);
    // A dialog hides the table, and must not use up a running clock.
    if (this.#deadline) closeDialogs();
    else if (document.querySelector("dialog[open]")) notice(text);
  }

  #secondsLeft() {
    return Math.max(0, Math.ceil((this.#deadline - Date.now()) / 1000));
  }

  #tick() {
    const seconds = this.#secondsLeft();
    if (seconds === this.#seconds) return;
    this.#seconds = seconds;
    if (seconds === WARNING_SECONDS && this.screen.acting) announce(t("clock", { count: seconds }));
    this.screen.draw();
  }
}
