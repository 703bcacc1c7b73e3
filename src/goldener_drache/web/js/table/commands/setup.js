/** What the buttons do during set-up: arranging the stones, and sending their order. */

/** @import { Commands } from "../commands.js" */

import { call } from "../../api/transport.js";
import { report } from "../../lib/notice.js";
import {
  changed,
  drafted,
  flown,
  lacksDraft,
  ordered,
  orderOf,
  startOf,
  unreadySeats,
} from "../state.js";

const ASK_AGAIN_MS = 3000;

export class SetupCommands {
  /** @param {Commands} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {number} seat */
  async suggest(seat) {
    this.table.update(ordered, seat, await this.#suggestion(seat));
  }

  /**
   * Keeps trying, since the player can do nothing until there is an order on the screen.
   * @param {number} seat
   */
  fetchFirstOrder(seat) {
    const { mode, orders, seat: arranging } = this.table.state;
    if (this.table.signal.aborted || mode !== "arranging" || arranging !== seat || orders[seat])
      return;
    this.fetchOrder(seat).catch((error) => this.table.state.orders[seat] || report(error));
    setTimeout(() => this.fetchFirstOrder(seat), ASK_AGAIN_MS);
  }

  /**
   * The seat's latest draft, or a suggestion if it has none.
   * @param {number} seat
   */
  async fetchOrder(seat) {
    if (lacksDraft(this.table.state, seat)) {
      const after = this.table.state.latest.last_event;
      const own = await call("read_table", { table: this.table.id, seat, after });
      this.table.update(drafted, own.seats[seat - 1]);
    } else if (!this.table.state.orders[seat]) {
      const order = await this.#suggestion(seat);
      if (!this.table.state.orders[seat] && !lacksDraft(this.table.state, seat))
        this.table.update(ordered, seat, order);
      else await this.fetchOrder(seat);
    }
  }

  /** @param {number} seat */
  async #suggestion(seat) {
    return orderOf((await call("suggest_start", { table: this.table.id, seat })).action);
  }

  /**
   * Make the order on the screen the seat's draft, and draw its flight.
   * @param {number} seat
   */
  async keepOrder(seat) {
    const order = this.table.state.orders[seat];
    const { revision } = order;
    const flight = await this.table.send("preview_start", {
      seat,
      action: startOf(order),
      revision,
    });
    this.table.update(flown, seat, order, flight);
  }

  /** Set up every seat at this screen. An order that its player has seen stays as it is. */
  async deal() {
    this.table.update(changed, { dealing: true });
    try {
      for (const seat of unreadySeats(this.table.state)) {
        await this.fetchOrder(seat);
        const { latest, orders } = this.table.state;
        await this.table.send("act", { seat, step: latest.step, action: startOf(orders[seat]) });
      }
    } finally {
      this.table.update(changed, { dealing: false });
    }
  }

  async sendOrder() {
    const { seat, orders } = this.table.state;
    if (seat) await this.table.turn.act({ action: startOf(orders[seat]) });
  }

  async fetchCode() {
    const { code } = await this.table.send("seat_code", {});
    this.table.update(changed, { code });
  }
}
