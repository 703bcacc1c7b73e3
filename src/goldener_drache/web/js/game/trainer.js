/** Try a move, judge it, act out the answer: the controller of the tutorial, puzzles and lessons. */

/** @import { GameEvent } from "../api/types.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { Stage } from "./stage.js" */

import { announce, report } from "../lib/notice.js";

/**
 * What a screen gives the trainer. Its state needs the modes "task" and "busy".
 * @template State, Answer
 * @typedef {object} Task
 * @property {(state: State, action: string) => State} tried a result that is "busy" leads to `ask`
 * @property {(state: State, action: string) => Promise<Answer>} ask the service
 * @property {(answer: Answer, signal: AbortSignal, action: string) => Promise<void>} actOut
 * @property {(state: State, event: GameEvent) => State} stepped shows the position after an event
 * @property {boolean} [anticipates] the move begins on the stage before the service has answered
 */

const PAUSE_MS = 500;

/**
 * @template {{mode: string}} State
 * @template Answer
 */
export class Trainer {
  #showing = new AbortController();
  /** Resolves when nothing moves on the board. */
  #still = Promise.resolve();
  #tries = 0;
  /** @type {string[] | undefined} */
  #said;

  /**
   * @param {Stage} stage
   * @param {Store<State>} store
   * @param {Task<State, Answer>} task
   * @param {AbortSignal} signal aborts when the screen is left
   */
  constructor(stage, store, task, signal) {
    this.stage = stage;
    this.store = store;
    this.task = task;
    this.signal = signal;
    signal.addEventListener("abort", () => this.#showing.abort());
  }

  /**
   * If the request fails, the move can be made again. An answer that comes too late is dropped.
   * @param {string} action
   */
  async attempt(action) {
    const { stage, store, task } = this;
    if (store.state.mode === "busy") return;
    const tried = task.tried(store.state, action);
    this.forgetSaid();
    if (tried.mode !== "busy") return store.update(() => tried);
    const choice = stage.scene?.position.choices.find((one) => one.action === action);
    if (task.anticipates) stage.anticipate(choice ?? { action });
    store.update(() => tried);
    const number = ++this.#tries;
    const isAwaited = () => number === this.#tries && store.state.mode === "busy";
    try {
      const answer = await task.ask(tried, action);
      if (isAwaited()) this.show((signal) => task.actOut(answer, signal, action));
    } catch (error) {
      if (isAwaited()) this.reset((state) => ({ ...state, mode: "task" }));
      report(error);
    }
  }

  /**
   * Stop what is being shown, take back an anticipated move, and go to another state.
   * @param {(state: State) => State} next
   */
  reset(next) {
    return this.show(() => {
      this.stage.withdraw();
      this.store.update(next);
    });
  }

  /**
   * Stop what is being shown, and do this work as soon as the flight in progress has landed.
   * @param {(signal: AbortSignal) => unknown} [work] its signal aborts at the next `show`
   */
  show(work) {
    this.#showing.abort();
    this.stage.motion.hurry = true;
    this.#showing = new AbortController();
    const { signal } = this.#showing;
    const done = this.#still.then(async () => {
      this.stage.motion.hurry = false;
      if (!this.signal.aborted) await work?.(signal);
    });
    this.#still = done.catch(() => {});
    return done;
  }

  /**
   * Act out events, with a pause before each so that the player can follow them.
   * @param {GameEvent[]} events
   * @param {AbortSignal} signal stops the line before its next event
   * @param {boolean} [atOnce] the first event needs no pause, as when the player chose it
   */
  async play(events, signal, atOnce = false) {
    for (const [index, event] of events.entries()) {
      if (index > 0 || !atOnce) await this.pause(PAUSE_MS, signal);
      if (signal.aborted) return;
      await this.stage.play(event, () => this.store.update(this.task.stepped, event));
    }
  }

  /**
   * Tell screen readers what is new in these parts of the stage. Call it after each drawing.
   * @param {string} selector
   */
  narrate(selector) {
    if (this.store.state.mode === "busy") return;
    const texts = [...this.stage.root.querySelectorAll(selector)].map(
      (one) => one.textContent ?? "",
    );
    // The first drawing gets the focus, so it is read out anyway.
    for (const text of texts) if (this.#said && !this.#said.includes(text)) announce(text);
    this.#said = texts;
  }

  /** The next words are read out even if they are the same, as after a second wrong try. */
  forgetSaid() {
    this.#said = [];
  }

  /**
   * @param {number} milliseconds at normal speed
   * @param {AbortSignal} signal cuts the pause short
   */
  async pause(milliseconds, signal) {
    if (signal.aborted) return;
    const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
    await Promise.race([this.stage.motion.pause(milliseconds), aborted]);
  }
}
