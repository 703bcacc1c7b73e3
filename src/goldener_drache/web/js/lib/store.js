/**
 * The one value that a screen is drawn from. A screen has three parts:
 *
 * - its state, with an explicit `mode`, and pure functions from a state to the next;
 * - a pure function from the state to its scene, whose buttons call the commands it was given;
 * - those commands. Only they send requests, wait, open dialogs and call `update`.
 *
 * The first two need no browser, and are tested in Node.
 * @template State
 */
export class Store {
  #show;
  #signal;

  /**
   * @param {State} state
   * @param {(state: State, before: State) => void} show called after each change
   * @param {AbortSignal} signal once it has aborted, late answers change nothing
   */
  constructor(state, show, signal) {
    this.state = state;
    this.#show = show;
    this.#signal = signal;
  }

  /**
   * @template {unknown[]} Args
   * @param {(state: State, ...args: Args) => State} next returns its argument to change nothing
   * @param {Args} args
   */
  update(next, ...args) {
    if (this.#signal.aborted) return;
    const before = this.state;
    this.state = next(before, ...args);
    if (this.state !== before) this.#show(this.state, before);
  }
}
