/** A game's review, which the server works out slice by slice. */

/** @import { Refusal } from "../types.js" */
/** @import { Decision, Replay } from "./types.js" */

import { Refused, request } from "../lib/api.js";
import { report } from "../lib/notice.js";

/** For each seat, as in `drache analyse`. */
const MISTAKES_SHOWN = 3;

/**
 * How the server is told a game.
 * @param {Replay} replay
 * @param {string[]} actions
 */
export function gameBody({ players, board, round_limit }, actions) {
  return { players, board: board.rows.join("\n"), round_limit, actions };
}

export class Review {
  /** @type {Decision[]} the one that follows each position */
  decisions = [];
  /** @type {number[][]} every seat's chance in each position that has been judged */
  chances = [];
  /** @type {Refusal | null} why it has stopped */
  refusal = null;
  done = false;

  /**
   * @param {Replay} replay
   * @param {AbortSignal} signal
   * @param {() => void} grown
   */
  constructor(replay, signal, grown) {
    this.replay = replay;
    this.signal = signal;
    this.grown = grown;
  }

  /** The share of the work that is done. */
  get progress() {
    return this.decisions.length / (this.replay.events.length + 1);
  }

  /** Every missed win and each seat's worst mistakes, in the order of the game. */
  get costliest() {
    const worst = this.replay.start.seats.flatMap(({ seat }) =>
      this.decisions
        .filter((decision) => decision.kind === "mistake" && decision.seat === seat)
        .sort((a, b) => b.cost - a.cost)
        .slice(0, MISTAKES_SHOWN),
    );
    return this.decisions.filter((one) => one.kind === "missed win" || worst.includes(one));
  }

  /** The costliest decisions, and those with which a seat's run of proven wins begins. */
  get moments() {
    const kept = new Set(this.costliest);
    /** @type {Record<number, string>} */
    const previous = {};
    return this.decisions.filter((decision) => {
      const begins = decision.kind === "proven win" && previous[decision.seat] !== decision.kind;
      previous[decision.seat] = decision.kind;
      return begins || kept.has(decision);
    });
  }

  /**
   * The position in which a decision was taken.
   * @param {Decision} decision
   */
  positionOf({ index }) {
    return index - this.replay.players;
  }

  /** Start, or go on after a refusal. */
  async run() {
    const { replay, signal } = this;
    this.refusal = null;
    try {
      while (!this.done) {
        this.grown();
        const start = replay.players + this.decisions.length;
        const body = { ...gameBody(replay, replay.actions), start };
        const { decisions, next, last_chances } = await request("POST", "reviews", {
          body,
          signal,
        });
        this.decisions.push(...decisions);
        this.chances = this.decisions.map(({ chances }) => chances);
        if (last_chances) this.chances.push(last_chances);
        this.done = next === null;
      }
    } catch (error) {
      if (error instanceof Refused) this.refusal = error.refusal;
      else report(error);
    }
    this.grown();
  }
}
