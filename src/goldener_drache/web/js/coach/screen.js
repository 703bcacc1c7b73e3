/** The replay screen's commands: a game that has been played, its review, and trying moves. */

/** @import { GameEvent, Replay, TableDocument } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Visit } from "../types.js" */
/** @import { State, Tried } from "./state.js" */

import { Refused } from "../api/refusal.js";
import { call } from "../api/transport.js";
import { Stage } from "../game/stage.js";
import { redrawDialogs } from "../lib/dialog.js";
import { t } from "../lib/i18n.js";
import { announce, report } from "../lib/notice.js";
import { Store } from "../lib/store.js";
import { setTitle } from "../lib/widgets.js";
import { openMenu, openMoments } from "./dialogs.js";
import { Lessons } from "./lessons/commands.js";
import { entered, progressOf } from "./lessons/state.js";
import { isCostly } from "./moments.js";
import { openPlayOn, playOnAtOnce } from "./play-on.js";
import { comments, scene } from "./scene.js";
import {
  advised,
  changed,
  gameRequest,
  opened,
  paused,
  reviewed,
  reviewStopped,
  seated,
  shownGame,
  trying,
  wanting,
} from "./state.js";

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 350;
const PAUSE_MS = 500;
const LEAST_PAUSE_MS = 150;

export class ReplayScreen {
  #addressTimer = 0;
  /** Counts the presses of Play, so that an earlier run stops. */
  #runs = 0;

  /**
   * @param {Visit} visit
   * @param {Replay} replay
   * @param {(state: State) => Child} links the menu's entries for where the game came from
   * @param {TableDocument} [table] at which it was played
   */
  constructor({ root, query, signal }, replay, links, table) {
    this.links = links;
    this.signal = signal;
    this.stage = new Stage(root, signal);
    const show = (/** @type {State} */ state, /** @type {State} */ before) => {
      this.draw();
      if (placeOf(state) !== placeOf(before)) this.#moved();
      if (state.learner !== before.learner || state.done !== before.done) {
        history.replaceState(progressOf(state), "");
      }
    };
    const [own, players] = [table?.holds ?? [], table?.seats.map(({ player }) => player) ?? []];
    const start = entered(changed(opened(replay), { own, players }), query, history.state);
    this.store = new Store(start, show, signal);
    this.lessons = new Lessons(this);
    this.trainer = this.lessons.trainer;
    signal.addEventListener("abort", () => clearTimeout(this.#addressTimer));
    this.draw();
    this.review();
  }

  get state() {
    return this.store.state;
  }

  draw() {
    const { state, stage } = this;
    stage.show(scene(state, this));
    Object.assign(stage.root.dataset, { at: state.at, reviewed: state.review.next === null });
    setTitle(t("review.title"));
    redrawDialogs();
    this.trainer.narrate(".lesson-card :is(.task, .lines .shown, .idea[aria-current])");
    stage.root.querySelector(".idea[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} to */
  jump(to) {
    this.#go(to, "looking", false);
  }

  next() {
    this.#go(this.state.wanted + 1, "looking", true);
  }

  pause() {
    this.store.update(paused);
  }

  async play() {
    const run = ++this.#runs;
    const goesOn = () => run === this.#runs && this.state.mode === "playing";
    const last = this.state.replay.events.length;
    await this.#go(this.state.wanted === last ? 0 : this.state.wanted + 1, "playing", true);
    while (goesOn() && this.state.at < last && !this.signal.aborted) {
      const least = new Promise((resolve) => setTimeout(resolve, LEAST_PAUSE_MS));
      await Promise.all([this.stage.motion.pause(PAUSE_MS), least]);
      if (goesOn()) await this.#go(this.state.wanted + 1, "playing", true);
    }
    if (goesOn()) this.pause();
  }

  /** Start the review, or go on after a refusal. */
  async review() {
    const { store, signal } = this;
    const { replay } = this.state;
    const whole = { game: gameRequest(replay, replay.actions), stood_in: replay.stood_in };
    store.update(reviewStopped, null);
    try {
      while (this.state.review.next !== null && !signal.aborted) {
        const { next: start, highlights } = this.state.review;
        store.update(reviewed, await call("review", { ...whole, start, highlights }, { signal }));
      }
      this.lessons.invite();
    } catch (error) {
      this.stop(error);
    }
  }

  /** @param {unknown} error why the review, or the search for lessons, cannot go on */
  stop(error) {
    if (error instanceof Refused) return this.store.update(reviewStopped, error.refusal);
    this.pause();
    report(error);
  }

  async startTrying() {
    this.pause();
    await this.trainer.show();
    const { at } = this.state;
    const { actions, events } = shownGame(this.state);
    const first = await this.#load(actions, events);
    if (this.state.wanted === at && this.state.mode === "looking") this.showTried([first]);
  }

  /** @param {string} action */
  async tryAction(action) {
    const { tried, sending } = this.state;
    if (sending) return;
    const { actions, events } = shownGame(this.state);
    this.store.update(changed, { sending: true });
    try {
      const next = await this.#load([...actions, action], events);
      await this.stage.play(next.events[events.length], () => this.showTried([...tried, next]));
    } finally {
      this.store.update(changed, { sending: false });
    }
  }

  /** @param {Tried[]} tried */
  showTried(tried) {
    this.store.update(trying, tried);
    const last = tried.at(-1);
    if (last && !last.advice && !last.position.is_over) this.#advise(last.actions).catch(report);
  }

  openMenu() {
    this.pause();
    if (this.state.lesson) this.trainer.show();
    openMenu(this);
  }

  openMoments() {
    this.pause();
    openMoments(this);
  }

  playOn() {
    return openPlayOn(this.state, this.signal);
  }

  /** @param {number} seat */
  playOnAs(seat) {
    return playOnAtOnce(this.state, seat, this.signal);
  }

  /**
   * @param {number} to
   * @param {State["mode"]} mode
   * @param {boolean} animated
   */
  #go(to, mode, animated) {
    this.store.update(wanting, to, mode);
    const { wanted, replay } = this.state;
    const arrive = () => this.store.update(changed, { at: wanted });
    return this.trainer.show(async () => {
      const { at } = this.state;
      if (this.state.wanted !== wanted) return;
      if (animated && wanted === at + 1) await this.stage.play(replay.events[at], arrive);
      else arrive();
    });
  }

  #moved() {
    const { at, mode, review } = this.state;
    const worthSaying = comments(this.state).length || isCostly(review.decisions[at]);
    const note = this.stage.root.querySelector(".note");
    if (note) note.scrollTop = 0;
    if (worthSaying && mode === "looking") announce(note?.textContent ?? "");
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => {
      const address = `${location.hash.split("?")[0]}${placeOf(this.state)}`;
      history.replaceState(history.state, "", address);
    }, ADDRESS_DELAY_MS);
  }

  /**
   * @param {string[]} actions
   * @param {GameEvent[]} known the events that need not be sent
   * @returns {Promise<Tried>}
   */
  async #load(actions, known) {
    const { replay } = this.state;
    const after = replay.players + known.length;
    const game = gameRequest(replay, actions);
    const { events, ...position } = await call("position", { game, viewer: "all", after });
    return { actions, events: [...known, ...events], position: seated(position, replay) };
  }

  /** @param {string[]} actions */
  async #advise(actions) {
    const args = { game: gameRequest(this.state.replay, actions) };
    try {
      this.store.update(advised, actions, await call("advice", args, { signal: this.signal }));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.store.update(advised, actions, error.refusal);
    }
  }
}

/**
 * The end of the address that leads to what is on the screen.
 * @param {State} state
 */
export function placeOf({ lesson, at }) {
  return `?${lesson ? "lesson" : "at"}=${at}`;
}
