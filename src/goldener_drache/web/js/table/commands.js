/** What the table screen's buttons do. Only here are requests sent and dialogs opened. */

/** @import { Calls, Choice, PlayerDocument, TableDocument as Table, Wind } from "../api/types.js" */
/** @import { UseCase } from "../api/transport.js" */
/** @import { Stage } from "../game/stage.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { Ghost, Order, State } from "./state.js" */

import { keepKey, keyFor } from "../api/keys.js";
import { Refused } from "../api/refusal.js";
import { call } from "../api/transport.js";
import { nameOf, told } from "../game/words.js";
import { confirmed, Dialog } from "../lib/dialog.js";
import { t } from "../lib/i18n.js";
import { announce, report } from "../lib/notice.js";
import { remember } from "../lib/settings.js";
import { startMatch } from "../players/match.js";
import { playAs, playing } from "../players/playing.js";
import { askToBeHelped } from "../players/stakes.js";
import { openMenu } from "./menu.js";
import { openCode, openRequest, openWayBack, requestsToAnswer } from "./recovery.js";
import { openDragons, openInvitation, welcome } from "./seating.js";
import {
  answered,
  coded,
  counted,
  currentHint,
  dealt,
  drafted,
  flown,
  hinted,
  lacksDraft,
  ordered,
  orderOf,
  peeked,
  placed,
  planned,
  sending,
  startOf,
  swung,
  tapped,
  unreadySeats,
} from "./state.js";

const REMATCH_PAUSE_MS = 2500;
const ASK_AGAIN_MS = 3000;
const RESEND_MS = [200, 500, 1000];

/**
 * The ending is whole without its extras, so a refusal of one is not worth a notice.
 * @param {unknown} error
 */
function doWithout(error) {
  if (!(error instanceof Refused)) report(error);
}

export class Commands {
  #store;
  #stage;
  #refresh;
  #signal;
  /** @type {Map<Dialog, (table: Table) => boolean>} each with whether it still has a purpose */
  #dialogs = new Map();
  #requestsShown = new Set();
  #hintRequest = new AbortController();

  /**
   * @param {Store<State>} store
   * @param {Stage} stage
   * @param {() => Promise<void>} refresh
   * @param {AbortSignal} signal
   */
  constructor(store, stage, refresh, signal) {
    this.#store = store;
    this.#stage = stage;
    this.#refresh = refresh;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.dropHintRequest());
    this.id = store.state.latest.id;
  }

  get state() {
    return this.#store.state;
  }

  /**
   * Run a use case at this table, and see to it that its effect has arrived. The service takes a
   * repeated request once, so one that got no answer is sent again.
   * @template {UseCase} Name
   * @param {Name} name
   * @param {Omit<Calls[Name]["args"], "table">} args
   * @param {number[]} [waits] before each further try
   * @returns {Promise<Calls[Name]["answer"]>}
   */
  async send(name, args, [wait, ...later] = RESEND_MS) {
    try {
      const answer = await call(
        name,
        /** @type {Calls[Name]["args"]} */ ({ table: this.id, ...args }),
      );
      if ("version" in answer && answer.version > this.state.latest.version) await this.#refresh();
      return answer;
    } catch (error) {
      if (error instanceof Refused && error.status === 409) await this.#refresh();
      if (!(error instanceof Refused) || error.status || !wait || this.#signal.aborted) throw error;
      this.#refresh();
      await new Promise((resolve) => setTimeout(resolve, wait));
      return this.send(name, args, later);
    }
  }

  /** @param {Choice | {action: string}} choice */
  async act(choice) {
    const { action } = choice;
    const { seat, latest, mode } = this.state;
    if (!seat || this.state.sending) return;
    const moving = mode === "deciding" && this.#stage.anticipate(choice);
    this.#store.update(sending, action);
    try {
      // Otherwise a quick answer would get in the way of the motion's first frame.
      await moving;
      await this.send("act", { seat, step: latest.step, action });
    } finally {
      // What was shown ahead of the answer goes back, if no event has come to take it over.
      if (this.state.shown === this.state.latest) this.#stage.withdraw();
      this.#store.update(answered);
    }
  }

  /** @param {Choice} choice */
  async move(choice) {
    const { shown } = this.state;
    if (choice.gold && choice.dragon !== shown.mover) {
      const name = nameOf(shown, choice.dragon);
      const [title, text] = [t("gift.title", { name }), t("gift.text", { name })];
      if (!(await confirmed(title, text, t("gift.yes")))) return;
    }
    if (this.state.mode === "deciding" && this.state.shown.step === shown.step)
      await this.act(choice);
  }

  async undo() {
    const { can_undo, undo_seat: seat, step } = this.state.shown;
    if (!seat) return;
    const words = { title: t("undo.title"), text: t("undo.turn"), yes: t("undo.yes") };
    if (can_undo === "action" || (await askToBeHelped(this.state.latest, seat, words)))
      await this.send("undo", { seat, step });
  }

  async togglePeek() {
    const { peek, seat, latest } = this.state;
    if (peek || !seat) return this.#store.update(peeked, null);
    const table =
      latest.phase === "setup"
        ? null
        : await call("read_table", { table: this.id, seat, after: latest.last_event });
    if (!document.hidden) this.#store.update(peeked, { seat, table });
  }

  async toggleHint() {
    const { seat, latest, shown: at } = this.state;
    const hint = currentHint(this.state) ? null : { at };
    if (hint && seat && !(await askToBeHelped(latest, seat))) return;
    if (this.state.shown.step !== at.step) return; // time ran out during the question
    this.#store.update(hinted, hint);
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
      advice = await call("hint", { table: this.id, seat }, this.#hintRequest);
    } finally {
      const fits = advice?.step === hint.at.step;
      if (this.state.hint === hint) this.#store.update(hinted, fits ? { ...hint, advice } : null);
    }
  }

  /** Nobody is waiting for the hint any more. */
  dropHintRequest() {
    this.#hintRequest.abort();
  }

  /**
   * @param {Ghost[]} ghosts
   * @param {boolean} [open]
   */
  plan(ghosts, open) {
    this.#store.update(planned, ghosts, open);
  }

  /** @param {string} action */
  async addGhost(action) {
    const { seat, plan, shown } = this.state;
    if (!plan || !seat) return;
    const actions = [...plan.ghosts.map((ghost) => ghost.action), action];
    const after = await call("preview", { table: this.id, seat, actions });
    const last = after.events.at(-1);
    if (this.state.plan !== plan || !last) return;
    this.plan([...plan.ghosts, { action, after }]);
    announce(told(shown, last));
  }

  /** @param {number} seat */
  async suggest(seat) {
    this.arrange(seat, await this.#suggestion(seat));
  }

  /**
   * With no order there is nothing to press, so this asks until it has one.
   * @param {number} seat
   */
  fetchFirstOrder(seat) {
    const { mode, orders, seat: arranging } = this.state;
    if (this.#signal.aborted || mode !== "arranging" || arranging !== seat || orders[seat]) return;
    this.fetchOrder(seat).catch((error) => this.state.orders[seat] || report(error));
    setTimeout(() => this.fetchFirstOrder(seat), ASK_AGAIN_MS);
  }

  /**
   * The seat's latest draft, or a suggestion if it has none.
   * @param {number} seat
   */
  async fetchOrder(seat) {
    if (lacksDraft(this.state, seat)) {
      const after = this.state.latest.last_event;
      const own = await call("read_table", { table: this.id, seat, after });
      this.#store.update(drafted, own.seats[seat - 1]);
    } else if (!this.state.orders[seat]) {
      const order = await this.#suggestion(seat);
      if (!this.state.orders[seat] && !lacksDraft(this.state, seat)) this.arrange(seat, order);
      else await this.fetchOrder(seat);
    }
  }

  /** @param {number} seat */
  async #suggestion(seat) {
    return orderOf((await call("suggest_start", { table: this.id, seat })).action);
  }

  /**
   * @param {number} seat
   * @param {Order} order
   */
  arrange(seat, order) {
    this.#store.update(ordered, seat, order);
  }

  /**
   * @param {number} seat
   * @param {Wind} wind
   */
  tapStone(seat, wind) {
    this.#store.update(tapped, seat, wind);
  }

  /**
   * Make the order on the screen the seat's draft, and draw its flight.
   * @param {number} seat
   */
  async keepOrder(seat) {
    const order = this.state.orders[seat];
    const { revision } = order;
    const flight = await this.send("preview_start", { seat, action: startOf(order), revision });
    this.#store.update(flown, seat, order, flight);
  }

  /** Set up every seat at this screen. An order that its player has seen stays as it is. */
  async deal() {
    this.#store.update(dealt, true);
    try {
      for (const seat of unreadySeats(this.state)) {
        await this.fetchOrder(seat);
        const { latest, orders } = this.state;
        await this.send("act", { seat, step: latest.step, action: startOf(orders[seat]) });
      }
    } finally {
      this.#store.update(dealt, false);
    }
  }

  async sendOrder() {
    const { seat, orders } = this.state;
    if (seat) await this.act({ action: startOf(orders[seat]) });
  }

  /** @param {boolean} flat */
  sitAround(flat) {
    remember("around", flat);
    this.#store.update(placed, { flat });
  }

  fetchSwing() {
    call("biggest_swing", { table: this.id }, { signal: this.#signal }).then(
      (found) => this.#store.update(swung, found.swing),
      doWithout,
    );
  }

  async fetchOutcomes() {
    const { players } = await call("outcome", { table: this.id }, { signal: this.#signal });
    // The first screen then has the new rival from its first drawing.
    for (const { player } of players) if (player.id === playing()?.id) playAs(player);
    this.#store.update(counted, players);
  }

  /** They wait among the player's puzzles. */
  keepMissedWins() {
    call("keep_missed_wins", { table: this.id }).catch(doWithout);
  }

  /** @param {PlayerDocument} player */
  playNextRival(player) {
    return startMatch(player);
  }

  /**
   * The service names the next table, and makes one if there is none, or no longer.
   * @param {boolean} shift the handicap, towards whoever lost
   */
  async rematch(shift) {
    const { holds, is_host } = this.state.latest;
    if (holds.length || is_host) return this.goTo((await this.send("rematch", { shift })).id);
    // A spectator cannot make one. If it has just been deleted, the button goes.
    await this.#refresh();
    const { next_table } = this.state.latest;
    if (next_table) this.goTo(next_table);
  }

  /**
   * Someone else may have asked for it: let this screen see the end and read why it changes.
   * @param {string} next
   */
  async followRematch(next) {
    await this.#stage.motion.pause(REMATCH_PAUSE_MS);
    this.goTo(next);
  }

  /** @param {string} next */
  goTo(next) {
    if (this.#signal.aborted) return;
    keepKey(next, keyFor(this.id));
    location.hash = `#/table/${next}`;
  }

  openMenu() {
    this.#store.update(peeked, null);
    openMenu(this);
  }

  openInvitation() {
    return openInvitation(this);
  }

  openWayBack() {
    openWayBack(this);
  }

  openCode() {
    return openCode(this);
  }

  async fetchCode() {
    this.#store.update(coded, (await this.send("seat_code", {})).code);
  }

  /** @param {number} seat */
  openDragons(seat) {
    openDragons(this, seat);
  }

  welcome() {
    welcome(this);
  }

  /**
   * Open a dialog that follows the state.
   * @param {string} title a message's key
   * @param {(state: State, dialog: Dialog) => Child} content
   * @param {(table: Table) => boolean} [stays] it closes once this is no longer so
   */
  dialog(title, content, stays = () => true) {
    if (this.#signal.aborted || !stays(this.state.latest)) return;
    const dialog = new Dialog(
      () => t(title),
      (self) => content(this.state, self),
    );
    this.#dialogs.set(dialog, stays);
    dialog.closed.then(() => this.#dialogs.delete(dialog));
  }

  /** Close the dialogs that have no purpose any more, and show each request for a seat once. */
  tendDialogs() {
    for (const [dialog, stays] of this.#dialogs) if (!stays(this.state.latest)) dialog.close();
    for (const asked of requestsToAnswer(this.state)) {
      const occasion = `${asked.request} ${asked.obstacle?.code}`;
      if (!this.#requestsShown.has(occasion)) openRequest(this, asked);
      this.#requestsShown.add(occasion);
    }
  }
}
