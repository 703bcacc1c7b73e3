/** The server never waits, so the page plays its news back at a pace that the eye can follow. */

/** @import { Stage } from "../game/stage.js" */
/** @import { GameEvent, Table } from "../types.js" */

import { advance } from "../game/advance.js";
import { told } from "../game/words.js";
import { announce, notice } from "../lib/notice.js";
import { sound } from "../lib/sound.js";

/** After a longer absence the table is shown as it is. */
const MOST_ACTED_OUT = 40;
const BOT_PAUSE_MS = 450;
const QUIET = ["start", "ready", "end", "abandoned"];

export class Playback {
  /** @type {GameEvent[]} */
  #waiting = [];
  #playing = false;
  /** Settles once all that has been received is shown. */
  finished = Promise.resolve();

  /**
   * @param {Table} table
   * @param {Stage} stage
   * @param {AbortSignal} signal
   * @param {() => void} draw
   */
  constructor(table, stage, signal, draw) {
    /** The table as the server last sent it. */
    this.latest = table;
    /** The table as it is drawn. */
    this.shown = table;
    /** The events that have been shown. */
    this.events = [...table.events];
    this.stage = stage;
    this.signal = signal;
    this.draw = draw;
  }

  get caughtUp() {
    return this.shown === this.latest && !this.#playing;
  }

  /** @param {Table} table */
  receive(table) {
    this.latest = table;
    this.#waiting.push(...table.events);
    this.stage.motion.hurry = Boolean(table.timer && table.holds.includes(table.timer.seat));
    if (!this.#playing) this.finished = this.#playAll();
  }

  async #playAll() {
    this.#playing = true;
    try {
      while (this.#waiting.length && !this.signal.aborted) {
        const tooMany = this.#waiting.length > MOST_ACTED_OUT;
        if (tooMany) this.events.push(...this.#waiting.splice(0));
        else await this.#play(/** @type {GameEvent} */ (this.#waiting.shift()));
      }
    } finally {
      this.#playing = false;
      this.shown = this.latest;
      this.draw();
    }
  }

  /** @param {GameEvent} event */
  async #play(event) {
    if (!event.then || event.kind === "start") {
      this.#tell(event);
      return;
    }
    if (!this.shown.holds.includes(event.seat) || event.by !== "person") {
      this.draw();
      await this.stage.motion.pause(event.by === "bot" ? BOT_PAUSE_MS : 0);
    }
    await this.stage.play(event, () => {
      this.shown = this.#forgetful(advance(this.shown, event));
      this.events.push(event);
      this.draw();
    });
  }

  /** @param {GameEvent} event */
  #tell(event) {
    this.events.push(event);
    const line = told(this.latest, event);
    const others = !this.latest.holds.includes(event.seat) || event.by_host;
    if (event.kind === "undo" || (others && !QUIET.includes(event.kind))) notice(line);
    else announce(line);
    if (event.kind === "end" && event.winner) sound("victory");
    if (event.kind === "start") this.#setUp(event);
    // What stood before the undo is not known here: show the table as it now is.
    if (event.kind === "undo") this.events.push(...this.#waiting.splice(0));
  }

  /**
   * A seat's stones come into play. Their winds follow with the next document that is drawn.
   * @param {GameEvent} event
   */
  #setUp({ seat: number, target, then }) {
    const known = this.latest.seats.flatMap(({ under, holder }) => [under, ...holder]);
    const [under, ...holder] = [0, 1, 2, 3, 4, 5].map((slot) => {
      const id = (number - 1) * 6 + slot;
      const wind = number === this.latest.viewer && known.find((stone) => stone?.id === id)?.wind;
      return { id, wind: wind || null, origin: number };
    });
    const seats = this.shown.seats.map((seat) =>
      seat.seat === number ? { ...seat, field: target, under, holder, ready: true } : seat,
    );
    const phase = then?.mover ? "play" : "setup";
    this.shown = this.#forgetful({ ...this.shown, ...then, seats, phase, legal_actions: [] });
  }

  /**
   * Without the memory aid, a stone is turned over again once it has been played.
   * @param {Table} table
   * @returns {Table}
   */
  #forgetful(table) {
    const { memory_aid, open_holders } = table.options;
    if (memory_aid) return table;
    const seats = table.seats.map((seat) => ({
      ...seat,
      under: seat.under && { ...seat.under, wind: null },
      holder:
        open_holders || seat.seat === table.viewer
          ? seat.holder
          : seat.holder.map((stone) => ({ ...stone, wind: null })),
    }));
    return { ...table, seats };
  }
}
