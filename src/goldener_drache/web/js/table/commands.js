/** What the table screen's buttons do. Requests and dialogs go through here, and each phase of the
 * game has its own commands. */

/** @import { Calls, TableDocument as Table } from "../api/types.js" */
/** @import { UseCase } from "../api/transport.js" */
/** @import { Stage } from "../game/stage.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { State } from "./state.js" */

import { keepKey, keyFor } from "../api/keys.js";
import { Refused } from "../api/refusal.js";
import { call } from "../api/transport.js";
import { Dialog } from "../lib/dialog.js";
import { t } from "../lib/i18n.js";
import { remember } from "../lib/settings.js";
import { EndingCommands } from "./commands/ending.js";
import { SetupCommands } from "./commands/setup.js";
import { TurnCommands } from "./commands/turn.js";
import { openRequest, requestsToAnswer } from "./recovery.js";
import { placed } from "./state.js";

const RESEND_MS = [200, 500, 1000];

export class Commands {
  /** @type {Map<Dialog, (table: Table) => boolean>} each with whether it still has a purpose */
  #dialogs = new Map();
  #requestsShown = new Set();

  /**
   * @param {Store<State>} store
   * @param {Stage} stage
   * @param {() => Promise<void>} refresh
   * @param {AbortSignal} signal
   */
  constructor(store, stage, refresh, signal) {
    this.store = store;
    this.update = store.update.bind(store);
    this.stage = stage;
    this.refresh = refresh;
    this.signal = signal;
    this.id = store.state.latest.id;
    this.setup = new SetupCommands(this);
    this.turn = new TurnCommands(this);
    this.ending = new EndingCommands(this);
  }

  get state() {
    return this.store.state;
  }

  /**
   * Run a use case at this table, and wait until the state shows its effect. A request that got no
   * answer is sent again, which is safe because the service ignores a repeat.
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
      if ("version" in answer && answer.version > this.state.latest.version) await this.refresh();
      return answer;
    } catch (error) {
      if (error instanceof Refused && error.status === 409) await this.refresh();
      if (!(error instanceof Refused) || error.status || !wait || this.signal.aborted) throw error;
      this.refresh();
      await new Promise((resolve) => setTimeout(resolve, wait));
      return this.send(name, args, later);
    }
  }

  /** @param {boolean} flat */
  sitAround(flat) {
    remember("around", flat);
    this.update(placed, { flat });
  }

  /** @param {string} next */
  goTo(next) {
    if (this.signal.aborted) return;
    keepKey(next, keyFor(this.id));
    location.hash = `#/table/${next}`;
  }

  /**
   * Open a dialog that follows the state.
   * @param {string} title a message's key
   * @param {(state: State, dialog: Dialog) => Child} content
   * @param {(table: Table) => boolean} [stays] it closes once this is no longer so
   */
  dialog(title, content, stays = () => true) {
    if (this.signal.aborted || !stays(this.state.latest)) return;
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
