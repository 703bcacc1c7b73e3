/** What the buttons do during a turn: moves, take-backs, peeks, hints and plans. */

/** @import { Choice, TableDocument as Table } from "../../api/types.js" */
/** @import { Commands } from "../commands.js" */

import { Refused } from "../../api/refusal.js";
import { call } from "../../api/transport.js";
import { nameOf, told } from "../../game/words.js";
import { confirmed } from "../../lib/dialog.js";
import { t } from "../../lib/i18n.js";
import { announce, report } from "../../lib/notice.js";
import { askToBeHelped } from "../../players/stakes.js";
import { isCovered } from "../secrecy.js";
import {
  changed,
  currentHint,
  hinted,
  peeked,
  planned,
  sending,
  sentRest,
  waitingMover,
} from "../state.js";

export class TurnCommands {
  #hintRequest = new AbortController();
  #restShown = "";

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
    if (this.#laysOut) return this.#beginPlan(action);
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
    if (choice.gold && !this.#laysOut && !(await this.#mayWin(choice.dragon))) return;
    if (this.table.state.mode === "deciding" && this.table.state.shown.step === shown.step)
      await this.act(choice);
  }

  /** In a slow game, a move is laid out with the rest of its turn before anything is played. */
  get #laysOut() {
    const { state } = this.table;
    const { pace, mover, question } = state.latest;
    return pace === "slow" && Boolean(mover) && !question && !isCovered(state);
  }

  /**
   * Ask before the mover puts a rival on gold.
   * @param {number} winner
   */
  async #mayWin(winner) {
    const { shown } = this.table.state;
    if (winner === shown.mover) return true;
    const name = nameOf(shown, winner);
    return confirmed(t("gift.title", { name }), t("gift.text", { name }), t("gift.yes"));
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
  #beginPlan(action) {
    this.table.update(planned, []);
    return this.addGhost(action);
  }

  /** While a rival is asked, it opens with what has been sent. */
  async openPlan() {
    if (waitingMover(this.table.state)) await this.#planAsSent(true);
    else this.table.update(changed, { plan: { open: true, ghosts: [] } });
  }

  /** Forget a plan that was not sent. */
  dropPlan() {
    this.#restShown = "";
    this.table.update(changed, { plan: null });
  }

  /** Draw the arrows of what has been sent, if they are not there yet. */
  async showRest() {
    const { state } = this.table;
    const rest = sentRest(state);
    const occasion = `${state.latest.step} ${rest}`;
    if (!rest.length || state.plan || !state.online || this.#restShown === occasion) return;
    this.#restShown = occasion;
    await this.#planAsSent(false);
  }

  /** @param {boolean} open */
  async #planAsSent(open) {
    const { state } = this.table;
    const [seat, rest] = [waitingMover(state), sentRest(state)];
    if (!seat) return;
    const preview = (/** @type {number} */ length) =>
      call("preview", { table: this.table.id, seat, actions: rest.slice(0, length) }).catch(
        (error) => {
          // The rules refuse it: the turn has gone on, or a program has sent what will be dropped.
          if (!(error instanceof Refused && error.status === 422)) throw error;
        },
      );
    const [from, ...afters] = await Promise.all([0, ...rest].map((_, length) => preview(length)));
    const now = this.table.state;
    const isSame = now.latest.step === state.latest.step && `${sentRest(now)}` === `${rest}`;
    if (!from || !isSame || now.plan?.open) return;
    const ghosts = afters.flatMap((after, index) => (after ? { action: rest[index], after } : []));
    this.table.update(planned, ghosts, open, from);
  }

  /** The plan stays open until the table has it, so a lost connection loses no move. */
  async sendPlan() {
    const { plan, latest, seat: deciding } = this.table.state;
    const seat = deciding ?? waitingMover(this.table.state);
    const winner = plan?.ghosts.at(-1)?.after.winner;
    if (!plan || !seat || (winner && !(await this.#mayWin(winner)))) return;
    const [step, actions] = [latest.step, plan.ghosts.map(({ action }) => action)];
    if (!deciding) {
      // biome-ignore lint/suspicious/noThenProperty: it is a list, so nothing awaits it
      await this.table.send("resend", { seat, step, then: actions });
      return this.dropPlan();
    }
    const [action, ...then] = actions;
    this.table.update(changed, { sending: true });
    try {
      await this.table.send("act", { seat, step, action, then });
    } finally {
      this.table.update(changed, { sending: false });
    }
  }

  /** @param {string} action */
  async addGhost(action) {
    const { plan, shown } = this.table.state;
    const seat = shown.mover;
    if (!plan || !seat) return;
    const actions = [...plan.ghosts.map((ghost) => ghost.action), action];
    const after = await call("preview", { table: this.table.id, seat, actions });
    const last = after.events.at(-1);
    if (this.table.state.plan !== plan || !last) return;
    this.table.update(planned, [...plan.ghosts, { action, after }]);
    announce(told(shown, last));
  }
}
