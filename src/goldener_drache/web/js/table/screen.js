/** The table screen: it ties the connection, the playback and the player's choices together. */

/** @import { Refused } from "../lib/api.js" */
/** @import { Choice, Table, Visit } from "../types.js" */

import { Hint } from "../coach/hint.js";
import { Stage } from "../game/stage.js";
import { nameOf } from "../game/words.js";
import { keepKey, keyFor, refusalText, tableRequest } from "../lib/api.js";
import { confirmed, redrawDialogs } from "../lib/dialog.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hush, notice, report } from "../lib/notice.js";
import { isUnsaved } from "../lib/settings.js";
import { button, page } from "../lib/widgets.js";
import { actions } from "./actions.js";
import { Alerts } from "./alerts.js";
import { Connection } from "./connection.js";
import { banner } from "./ending.js";
import { welcome } from "./invite.js";
import { openMenu } from "./menu.js";
import { Plan } from "./plan.js";
import { Playback } from "./playback.js";
import { SetUp } from "./setup.js";
import { status } from "./status.js";

const REMATCH_PAUSE_MS = 2500;

/** @param {Visit} visit */
export async function open(visit) {
  const secret = visit.query.get("claim");
  if (secret) {
    history.replaceState(null, "", `#/table/${visit.id}`);
    await tableRequest("POST", visit.id, "/claim", { secret })
      .then(() => keepKey(visit.id))
      .catch(report);
  }
  const table = await tableRequest("GET", visit.id, "?screen=true");
  if (visit.signal.aborted) return undefined;
  const screen = new TableScreen(visit, table);
  welcome(screen);
  if (isUnsaved("keys") && !table.is_over) notice(t("no_storage"));
  return () => screen.draw();
}

export class TableScreen {
  /**
   * On a shared screen, one seat's own document for as long as that seat peeks.
   * @type {Table | null}
   */
  peek = null;
  /** An action is on its way to the server. */
  sending = false;
  #peeked = false;
  #gone = false;

  /**
   * @param {Visit} visit
   * @param {Table} table
   */
  constructor({ root, id, signal }, table) {
    this.id = id;
    this.signal = signal;
    this.stage = new Stage(root, signal);
    this.playback = new Playback(table, this.stage, signal, () => this.draw());
    this.alerts = new Alerts(this);
    this.setUp = new SetUp(this);
    this.plan = new Plan(this);
    this.hint = new Hint(this);
    this.connection = new Connection(table, signal, {
      news: (news) => this.#receive(news),
      state: () => this.draw(),
      gone: (refused) => this.#showGone(refused),
    });
    document.addEventListener("visibilitychange", () => this.stopPeeking(), { signal });
    this.draw();
  }

  /** The table as it is drawn. */
  get table() {
    return this.playback.shown;
  }

  /** The seats of the people at this screen; none while the computer stands in for them all. */
  get own() {
    const { holds, seats, is_over } = this.playback.latest;
    return is_over || holds.some((seat) => !seats[seat - 1].stand_in) ? holds : [];
  }

  /** The seat at this screen that can act now, after set-up. */
  get acting() {
    const { phase, acting, legal_actions } = this.table;
    const ready = this.playback.caughtUp && phase === "play" && legal_actions.length > 0;
    return ready && acting && this.own.includes(acting) ? acting : null;
  }

  draw() {
    if (this.signal.aborted || this.#gone) return;
    if (this.#peeked && !this.peek) hush();
    this.#peeked = Boolean(this.peek);
    const seen = this.peek ?? this.table;
    const position = this.acting && !this.sending ? seen : { ...seen, choices: [] };
    const scene = {
      position,
      events: this.playback.events,
      status: status(this),
      own: this.own,
      tools: [
        this.alerts.clock(),
        button(t("menu.title"), () => openMenu(this), {
          icon: "menu",
          bare: true,
          "aria-keyshortcuts": "M",
        }),
      ],
      actions: actions(this),
      banner: banner(this),
      onPick: (/** @type {Choice} */ choice) => this.#move(choice).catch(report),
      ...this.setUp.scene(),
      ...this.hint.scene(),
      ...this.plan.scene(),
    };
    this.stage.show(scene);
    this.stage.root.dataset.step = this.playback.caughtUp && !this.sending ? `${seen.step}` : "";
    this.alerts.update(scene.status);
    redrawDialogs();
  }

  /** @param {string} action */
  async act(action) {
    const seat = this.acting;
    if (!seat || this.sending) return;
    this.sending = true;
    this.peek = null;
    this.plan.follow(action);
    this.draw();
    try {
      await this.connection.act({ seat, step: this.table.step, action });
    } finally {
      this.sending = false;
      if (this.playback.caughtUp) this.stage.laid = null;
      this.draw();
    }
  }

  async startPeeking() {
    const seat = this.acting;
    if (!seat) return;
    const { step, last_event } = this.table;
    const peek = await tableRequest("GET", this.id, `?seat=${seat}&after=${last_event}`);
    if (this.acting === seat && peek.step === step && !this.sending) this.peek = peek;
    this.draw();
  }

  stopPeeking() {
    if (!this.peek) return;
    this.peek = null;
    this.plan.clear();
    this.draw();
  }

  /** @param {Choice} choice */
  async #move(choice) {
    const { step, mover } = this.table;
    if (choice.gold && choice.dragon !== mover) {
      const name = nameOf(this.table, choice.dragon);
      const sure = await confirmed(
        t("gift.title", { name }),
        t("gift.text", { name }),
        t("gift.yes"),
      );
      if (!sure || this.table.step !== step) return;
    }
    if (!this.acting || this.sending) return;
    this.stage.anticipate(choice);
    await this.act(choice.action);
  }

  /** @param {Table} table */
  #receive(table) {
    const before = this.playback.latest;
    if (table.step !== before.step || table.is_over || `${table.holds}` !== `${before.holds}`) {
      if (this.peek) this.plan.clear();
      this.peek = null;
      this.plan.check(table);
    }
    this.alerts.setClock(table);
    this.playback.receive(table);
    if (table.next_table && !before.next_table) this.#followRematch(table.next_table);
  }

  /**
   * Someone else may have asked for it: let this screen see the end and read why it changes.
   * @param {string} next
   */
  async #followRematch(next) {
    await this.playback.finished;
    await this.stage.motion.pause(REMATCH_PAUSE_MS);
    if (!this.signal.aborted) this.goToRematch(next);
  }

  /** @param {string} next */
  goToRematch(next) {
    keepKey(next, keyFor(this.id));
    location.hash = `#/table/${next}`;
  }

  /** @param {Refused} refused */
  #showGone(refused) {
    this.#gone = true;
    const text = h("p", null, refusalText(refused.refusal));
    render(this.stage.root, page(t("failure"), null, h("section.card", null, text)));
  }
}
