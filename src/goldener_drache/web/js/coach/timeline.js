/** The positions of a replay, and the way along them. Position `n` is the one after `n` events. */

/** @import { Stage } from "../game/stage.js" */
/** @import { Position } from "../types.js" */
/** @import { Replay } from "./types.js" */

import { advance } from "../game/advance.js";
import { hasMessage } from "../lib/i18n.js";

const PAUSE_MS = 500;
const LEAST_PAUSE_MS = 150;

export class Timeline {
  /** The position that is drawn. */
  at = 0;
  /** The position that was asked for, which is ahead during an animation. */
  wanted = 0;
  /** @type {object | null} one run of autoplay */
  #run = null;
  /** Settles when the drawn position is the wanted one. */
  arrived = Promise.resolve();

  /**
   * @param {Replay} replay
   * @param {Stage} stage
   * @param {AbortSignal} signal
   * @param {() => void} moved
   */
  constructor(replay, stage, signal, moved) {
    this.events = replay.events;
    this.last = replay.events.length;
    this.positions = positionsOf(replay);
    this.stage = stage;
    this.moved = moved;
    signal.addEventListener("abort", () => this.stop());
  }

  get playing() {
    return this.#run !== null;
  }

  /** @param {number} to */
  jump(to) {
    this.stop();
    this.#go(to, false);
  }

  next() {
    this.stop();
    this.#go(this.wanted + 1, true);
  }

  stop() {
    this.#run = null;
  }

  async play() {
    const run = {};
    this.#run = run;
    await this.#go(this.wanted === this.last ? 0 : this.wanted + 1, true);
    while (this.#run === run && this.at < this.last) {
      const least = new Promise((resolve) => setTimeout(resolve, LEAST_PAUSE_MS));
      await Promise.all([this.stage.motion.pause(PAUSE_MS), least]);
      if (this.#run === run) await this.#go(this.wanted + 1, true);
    }
    if (this.#run !== run) return;
    this.stop();
    this.moved();
  }

  /**
   * @param {number} to
   * @param {boolean} animated
   */
  #go(to, animated) {
    const wanted = Math.max(0, Math.min(this.last, to));
    this.wanted = wanted;
    this.arrived = this.arrived.then(async () => {
      if (this.wanted !== wanted) return;
      const arrive = () => {
        this.at = wanted;
        this.moved();
      };
      if (animated && wanted === this.at + 1) await this.stage.play(this.events[this.at], arrive);
      else arrive();
    });
    return this.arrived;
  }
}

/**
 * A position with the names and levels of the replay's seats.
 * @param {Position} position
 * @param {Replay} replay
 * @returns {Position}
 */
export function seated(position, { names, levels }) {
  const seats = position.seats.map((seat, index) => {
    // A record may name any bot, and the page has words only for its own.
    const level = hasMessage(`level.${levels[index]}`) ? levels[index] : null;
    const name = names[index] ?? (level ? null : levels[index]);
    return { ...seat, name, level, kind: levels[index] ? /** @type {const} */ ("bot") : undefined };
  });
  return { ...position, seats };
}

/** @param {Replay} replay */
function positionsOf(replay) {
  const positions = [seated(replay.start, replay)];
  for (const event of replay.events)
    positions.push(advance(positions[positions.length - 1], event));
  if (replay.ending) {
    const end = { phase: "over", is_over: true, winner: replay.winner, mover: null, to_act: null };
    Object.assign(positions[positions.length - 1], end);
  }
  return positions;
}
