/** What the buttons do during a turn: moves, take-backs, peeks, hints and plans. */

/** @import { Choice, TableDocument as Table } from "../../api/types.js" */
/** @import { Commands } from "../commands.js" */

import { call } from "../../api/transport.js";
import { nameOf, told } from "../../game/words.js";
import { confirmed } from "../../lib/dialog.js";
import { t } from "../../lib/i18n.js";
import { announce, report } from "../../lib/notice.js";
import { askToBeHelped } from "../../players/stakes.js";
import { changed, currentHint, hinted, peeked, planned, sending } from "../state.js";

export class TurnCommands {
  #hintRequest = new AbortController();

  /** @param {Commands} table */
  constructor(table) {
    this.table = table;
    table.signal.addEventListener("abort", () => this.dropHintRequest());
  }

  /** @param {Choice | {action: string}} choice */
  async act(choice) {
    const { action } = choice;
    const { seat, latest, mode } = this.table.state;
    if (!seat || this.table.state.sending) return;
    const moving = mode === "deciding" && this.table.stage.anticipate(choice);
    this.table.update(sending, action);
    try {
      // Otherwise a quick answer would get in the way of the motion's first frame.
      await moving;
      await this.table.send("act", { seat, step: latest.step, action });
    } finally {
      // What was shown ahead of the answer goes back, if no event has come to take it over.
      if (this.table.state.shown === this.table.state.latest) this.table.stage.withdraw();
      this.table.update(changed, { sending: false });
    }
  }

  /** @param {Choice} choice */
  async move(choice) {
    const { shown } = this.table.state;
    if (choice.gold && choice.dragon !== shown.mover) {
      const name = nameOf(shown, choice.dragon);
      const [title, text] = [t("gift.title", { name }), t("gift.text", { name })];
      if (!(await confirmed(title, text, t("gift.yes")))) return;
    }
    if (this.table.state.mode === "deciding" && this.table.state.shown.step === shown.step)
      await this.act(choice);
  }

  async undo() {
    const { can_undo, undo_seat: seat, step } = this.table.state.shown;
    if (!seat) return;
    const words = { title: t("undo.title"), text: t("undo.turn"), yes: t("undo.yes") };
    if (can_undo === "action" || (await askToBeHelped(this.table.state.latest, seat, words)))
      await this.table.send("undo", { seat, step });
  }

  async togglePeek() {
    const { peek, seat, latest } = this.table.state;
    if (peek || !seat) return this.table.update(peeked, null);
    const table =
      latest.phase === "setup"
        ? null
        : await call("read_table", { table: this.table.id, seat, after: latest.last_event });
    if (!document.hidden) this.table.update(peeked, { seat, table });
  }

  async toggleHint() {
    const { seat, latest, shown: at } = this.table.state;
    const hint = currentHint(this.table.state) ? null : { at };
    if (hint && seat && !(await askToBeHelped(latest, seat))) return;
    if (this.table.state.shown.step !== at.step) return; // time ran out during the question
    this.table.update(hinted, hint);
    if (hint && seat) this.#fetchHint(hint, seat).catch(report);
  }

  /**
   * @param {{at: Table}} hint
   * @param {number} seat
   */
  async #fetchHint(hint, seat) {
    let advice;
    this.#hintRequest = new AbortController();
    try {
      // With a signal there is no time limit: the search may first have to be compiled.
      advice = await call("hint", { table: this.table.id, seat }, this.#hintRequest);
    } finally {
      const fits = advice?.step === hint.at.step;
      if (this.table.state.hint === hint)
        this.table.update(hinted, fits ? { ...hint, advice } : null);
    }
  }

  /** Nobody is waiting for the hint any more. */
  dropHintRequest() {
    this.#hintRequest.abort();
  }

  /** @param {string} action */
  async addGhost(action) {
    const { seat, plan, shown } = this.table.state;
    if (!plan || !seat) return;
    const actions = [...plan.ghosts.map((ghost) => ghost.action), action];
    const after = await call("preview", { table: this.table.id, seat, actions });
    const last = after.events.at(-1);
    if (this.table.state.plan !== plan || !last) return;
    this.table.update(planned, [...plan.ghosts, { action, after }]);
    announce(told(shown, last));
  }
}
