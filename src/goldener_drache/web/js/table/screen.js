/** The table screen: it draws each state, and starts what a change of state calls for. */

/** @import { TableDocument as Table } from "../api/types.js" */
/** @import { Visit } from "../types.js" */
/** @import { State } from "./state.js" */

import { Refused } from "../api/refusal.js";
import { call, offers, watch } from "../api/transport.js";
import { Stage } from "../game/stage.js";
import { closeDialogs, redrawDialogs } from "../lib/dialog.js";
import { render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notice, report } from "../lib/notice.js";
import { isUnsaved, setting } from "../lib/settings.js";
import { Store } from "../lib/store.js";
import { failurePage } from "../screens/failure.js";
import { noteLooks, showMissed } from "./absence.js";
import { Alerts } from "./alerts.js";
import { Commands } from "./commands.js";
import { keepLaid, layOutAgain } from "./laid.js";
import { hasPlayers } from "./outcome.js";
import { playBack } from "./playback.js";
import { offerLinkedSeat } from "./recovery.js";
import { scene } from "./scene.js";
import { welcome } from "./seating.js";
import { lookAround } from "./slow.js";
import {
  connected,
  currentHint,
  lacksDraft,
  lost,
  opened,
  peeked,
  placed,
  received,
  ticked,
} from "./state.js";

const TICK_MS = 250;
const ROOMY =
  "(min-width: 640px) and (min-height: 920px), (min-width: 920px) and (min-height: 640px)";

/** @param {Visit} visit */
export async function open(visit) {
  const secret = visit.query.get("claim");
  if (secret) {
    try {
      return await offerLinkedSeat(visit, secret);
    } catch (error) {
      if (!(error instanceof Refused && error.refusal.code === "bad_link")) throw error;
      history.replaceState(null, "", `#/table/${visit.id}`);
      report(error);
    }
  }
  const table = await call("read_table", { table: visit.id, screen: true });
  if (visit.signal.aborted) return undefined;
  const screen = new TableScreen(visit, table);
  if (isUnsaved("keys") && !table.is_over) notice(t("no_storage"));
  return () => screen.draw();
}

class TableScreen {
  #alerts = new Alerts();

  /**
   * @param {Visit} visit
   * @param {Table} table
   */
  constructor({ root, signal }, table) {
    const room = matchMedia(ROOMY);
    const first = placed(opened(table, Date.now()), {
      roomy: room.matches,
      flat: setting("around"),
    });
    const store = new Store(first, (state, before) => this.#follow(state, before), signal);
    const refresh = watch(
      table,
      {
        news: (news) => store.update(received, news, Date.now()),
        online: (online) => store.update(connected, online),
        gone: ({ refusal }) => store.update(lost, refusal),
      },
      signal,
    );
    this.store = store;
    this.signal = signal;
    this.stage = new Stage(root, signal);
    this.commands = new Commands(store, this.stage, refresh, signal);
    const ticking = setInterval(() => {
      store.update(ticked, Date.now());
      if (store.state.latest.seats.some(({ bot_wait }) => bot_wait)) redrawDialogs();
    }, TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
    document.addEventListener("visibilitychange", () => store.update(peeked, null), { signal });
    room.addEventListener("change", () => store.update(placed, { roomy: room.matches }), {
      signal,
    });
    welcome(this.commands);
    lookAround(this.commands);
    this.#follow(first, { ...first, mode: "waiting" });
    showMissed(table, this.stage).catch(report);
    noteLooks(store, signal);
    layOutAgain(this.commands).catch(report);
  }

  draw() {
    const { state } = this.store;
    const { root } = this.stage;
    if (state.gone) {
      this.stage.show(undefined);
      render(root, failurePage(state.gone, state.latest.id));
      return;
    }
    this.stage.show(scene(state, this.commands));
    root.dataset.step = state.shown === state.latest && !state.sending ? `${state.shown.step}` : "";
    redrawDialogs();
  }

  /**
   * @param {State} state
   * @param {State} before
   */
  #follow(state, before) {
    const { commands, stage } = this;
    const { mode, seat, shown, latest } = state;
    this.draw();
    if (!stage.scene) return closeDialogs();
    commands.tendDialogs();
    if (state.plan !== before.plan) keepLaid(state);
    if (!currentHint(state)) commands.turn.dropHintRequest();
    this.#alerts.tell(state, before, stage.scene.status);
    if (mode === "arranging" && seat && (mode !== before.mode || seat !== before.seat)) {
      commands.setup.fetchFirstOrder(seat);
      const isGuest = !latest.is_host && offers("seat_code", latest.id);
      if (isGuest && !state.code) commands.setup.fetchCode().catch(report);
    }
    const isNew = latest !== before.latest || mode !== before.mode || seat !== before.seat;
    if (mode === "arranging" && seat && isNew && state.orders[seat] && lacksDraft(state, seat)) {
      commands.setup.fetchOrder(seat).catch(report);
    }
    const order = mode === "arranging" && seat && state.orders[seat];
    if (order && !order.flight && (order !== before.orders[seat] || mode !== before.mode)) {
      commands.setup.keepOrder(seat).catch(report);
    }
    if (mode === "over" && before.mode !== "over" && hasPlayers(shown)) {
      commands.ending.fetchOutcomes().catch(report);
      commands.ending.keepMissedWins();
    }
    if (shown.next_table && shown.next_table !== before.shown.next_table) {
      commands.ending.followRematch(shown.next_table);
    }
    commands.turn.showRest().catch(report);
    if (latest.version !== before.latest.version) lookAround(commands);
    // This changes the state again, so it comes last.
    if (shown !== latest && before.shown === before.latest)
      playBack(this.store, stage, this.signal);
  }
}
