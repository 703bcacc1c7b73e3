/** The lessons' commands: opening one, judging a try, and playing its lines on the board. */

/** @import { ActedLesson, IdeaDocument } from "../../api/types.js" */
/** @import { ReplayScreen } from "../screen.js" */
/** @import { LineName } from "./state.js" */

import { call } from "../../api/transport.js";
import { actOut } from "../../game/act-out.js";
import { focusStart } from "../../lib/dom.js";
import { announce, hush, report } from "../../lib/notice.js";
import { sound } from "../../lib/sound.js";
import { openLessons } from "../dialogs.js";
import { changed, gameArgs, paused, sightOf } from "../state.js";
import { stepInShort } from "./scene.js";
import {
  attempted,
  compared,
  ideasShown,
  lessonChanged,
  lessonOpened,
  lessonsOf,
  lineOf,
  nextLesson,
} from "./state.js";
import { lineInWords, task } from "./words.js";

/** Time to take in a line's beginning or its end, and to read an idea. */
const LOOK_MS = 1400;
const IDEA_MS = 2600;

export class Lessons {
  /** @type {Map<number, Promise<ActedLesson>>} by position */
  #fetched = new Map();
  #showing = new AbortController();
  /** Settles when the board is still. */
  #still = Promise.resolve();

  /** @param {ReplayScreen} screen */
  constructor(screen) {
    this.screen = screen;
    screen.signal.addEventListener("abort", () => this.#showing.abort());
  }

  /** Open the first lesson or the linked one, if the review is done and nobody has browsed. */
  invite() {
    const { state } = this.screen;
    if (!state.inviting || state.review.next !== null) return;
    const at = state.linked ?? lessonsOf(state)[0];
    if (at !== undefined) this.open(at);
  }

  /** @param {number} seat */
  begin(seat) {
    this.choose(seat);
    this.invite();
  }

  /** @param {number} seat */
  choose(seat) {
    this.screen.store.update(changed, { learner: seat });
  }

  decline() {
    this.screen.store.update(paused);
  }

  /** The first lesson; or the list, once there is something to choose or to say. */
  resume() {
    const { state } = this.screen;
    const [first] = lessonsOf(state);
    if (first !== undefined && !Object.keys(state.done).length) this.open(first);
    else this.list();
  }

  list() {
    this.screen.pause();
    openLessons(this.screen);
  }

  /**
   * @param {number} at
   * @param {boolean} [asks] whether the learner first looks for a better action
   */
  async open(at, asks = true) {
    const { screen } = this;
    const { store } = screen;
    const mode = screen.state.mode === "playing" ? "looking" : screen.state.mode;
    store.update(changed, { opening: at, mode });
    try {
      const [taught] = await Promise.all([this.#fetch(at), screen.arrived]);
      if (screen.state.opening !== at) return;
      await this.#show(async (signal) => {
        if (screen.state.opening !== at) return;
        hush();
        store.update(lessonOpened, taught, asks);
        if (!document.querySelector("dialog[open]")) focusStart(screen.stage.root);
        const next = nextLesson(screen.state);
        // If it fails, opening it asks again and says why.
        if (next !== undefined) this.#fetch(next).catch(() => {});
        if (this.#lesson?.mode === "asking") this.#sayTask();
        else await this.#compare(signal);
      });
    } catch (error) {
      if (screen.state.opening === at) store.update(paused);
      report(error);
    }
  }

  async next() {
    const at = nextLesson(this.screen.state);
    if (at !== undefined) return this.open(at);
    const wasListed = lessonsOf(this.screen.state).includes(this.screen.state.at);
    await this.close();
    if (wasListed && !this.screen.signal.aborted) this.list();
  }

  /** Back to the game, at the lesson's position. */
  close() {
    return this.#show(() => this.screen.jump(this.screen.state.at));
  }

  /** @param {string} action */
  async attempt(action) {
    const { store } = this.screen;
    if (this.#lesson?.mode !== "asking") return;
    store.update(attempted, action);
    const tried = this.#lesson;
    if (tried.mode === "asking") return this.#sayTask();
    sound("turn");
    try {
      const isAtHand = action === tried.taught.better.action;
      const taught = isAtHand ? tried.taught : await this.#ask(this.screen.state.at, action);
      if (this.#lesson !== tried) return;
      store.update(compared, taught, true);
      this.#show((signal) => this.#compare(signal, true));
    } catch (error) {
      if (this.#lesson === tried) store.update(lessonChanged, { mode: "asking" });
      throw error;
    }
  }

  reveal() {
    if (this.#lesson?.mode !== "asking") return;
    this.screen.store.update(compared, this.#lesson.taught, false);
    this.#show((signal) => this.#compare(signal));
  }

  /**
   * Play a line, or pause it. A paused one goes on from where it is.
   * @param {LineName} name
   */
  toggle(name) {
    const pauses = this.#lesson?.line === name && this.#lesson.playing;
    this.#show(async (signal) => {
      const lesson = this.#lesson;
      if (!lesson || pauses) return;
      const goesOn = lesson.line === name && lesson.step < lineOf(lesson).events.length;
      await this.#play(name, goesOn ? lesson.step : 0, signal);
    });
  }

  pause() {
    this.#show(() => {});
  }

  /** @param {number} by 1 or -1 */
  step(by) {
    this.#show(async (signal) => {
      const lesson = this.#lesson;
      if (!lesson) return;
      const { events } = lineOf(lesson);
      const step = Math.max(0, Math.min(events.length, lesson.step + by));
      const arrive = () => this.screen.store.update(lessonChanged, { step });
      // Presses that pile up are not acted out one by one.
      if (step > lesson.step && !signal.aborted) {
        await this.screen.stage.play(events[lesson.step], arrive);
      } else {
        arrive();
        announce(stepInShort(this.screen.state, { ...lesson, step }));
      }
      this.#sayIdeas();
    });
  }

  /** @param {IdeaDocument} idea */
  pointAt(idea) {
    this.#show(() => this.#pointAt(idea));
  }

  get #lesson() {
    return this.screen.state.lesson;
  }

  /**
   * Stop what the board is showing, and show this once the flight in progress has landed.
   * @param {(signal: AbortSignal) => unknown} work
   */
  #show(work) {
    this.#showing.abort();
    this.#showing = new AbortController();
    const { signal } = this.#showing;
    this.#still = this.#still.then(async () => {
      if (this.screen.signal.aborted) return;
      await work(signal);
      if (this.#lesson?.playing) this.screen.store.update(lessonChanged, { playing: false });
    });
    return this.#still;
  }

  /**
   * Both lines, and then the place of the idea. Without motion nothing runs by itself.
   * @param {AbortSignal} signal
   * @param {boolean} [chosen] whether the learner has just made the first move
   */
  async #compare(signal, chosen = false) {
    if (!this.#lesson) return;
    const { taught } = this.#lesson;
    /** @type {LineName[]} */
    const names = taught.worse ? ["better", "worse"] : ["better"];
    if (!this.screen.stage.motion.isVisible) {
      this.screen.store.update(lessonChanged, { step: chosen ? 1 : 0 });
      this.#sayLine("better");
      this.#say(taught.ideas);
      return;
    }
    for (const name of names) {
      await this.#play(name, 0, signal, chosen && name === "better");
      await this.#pause(LOOK_MS, signal);
      if (signal.aborted) return;
    }
    this.#pointAt(taught.ideas[0] ?? { line: "better", step: 0 });
  }

  /**
   * It stops for a moment wherever an idea shows.
   * @param {LineName} line
   * @param {number} from
   * @param {AbortSignal} signal
   * @param {boolean} [chosen]
   */
  async #play(line, from, signal, chosen = false) {
    const { store, stage } = this.screen;
    store.update(lessonChanged, { line, step: from, playing: true });
    if (!this.#lesson) return;
    const { events } = lineOf(this.#lesson);
    if (!from) this.#sayLine(line);
    if (!from && !chosen) await this.#pause(this.#sayIdeas() ? IDEA_MS : LOOK_MS, signal);
    for (let step = from + 1; step <= events.length && !signal.aborted; step++) {
      const arrive = () => store.update(lessonChanged, { step });
      await actOut(stage, [events[step - 1]], arrive, signal, step === from + 1);
      if (!signal.aborted && this.#sayIdeas()) await this.#pause(IDEA_MS, signal);
    }
  }

  /**
   * A press cuts it short.
   * @param {number} milliseconds
   * @param {AbortSignal} signal
   */
  async #pause(milliseconds, signal) {
    if (signal.aborted) return;
    const pressed = new Promise((resolve) => signal.addEventListener("abort", resolve));
    await Promise.race([this.screen.stage.motion.pause(milliseconds), pressed]);
  }

  /** @param {Pick<IdeaDocument, "line" | "step">} place */
  #pointAt({ line, step }) {
    this.screen.store.update(lessonChanged, { line, step });
    this.#sayIdeas();
  }

  #sayTask() {
    if (this.#lesson) announce(task(this.screen.state, this.#lesson).join(" "));
  }

  /** @param {LineName} name */
  #sayLine(name) {
    if (this.#lesson) announce(lineInWords(this.screen.state, this.#lesson, name).join(" "));
  }

  /** @returns {boolean} whether any shows on the board */
  #sayIdeas() {
    const shown = this.#lesson ? ideasShown(this.#lesson) : [];
    this.#say(shown);
    const { root } = this.screen.stage;
    root.querySelector(".idea[aria-current]")?.scrollIntoView({ block: "nearest" });
    return shown.length > 0;
  }

  /** @param {IdeaDocument[]} ideas */
  #say(ideas) {
    for (const { code } of ideas) {
      announce(this.screen.stage.root.querySelector(`[data-idea="${code}"]`)?.textContent ?? "");
    }
  }

  /** @param {number} at */
  #fetch(at) {
    const fetched = this.#fetched.get(at) ?? this.#ask(at);
    this.#fetched.set(at, fetched);
    fetched.catch(() => this.#fetched.delete(at));
    return fetched;
  }

  /**
   * @param {number} at
   * @param {string} [tried]
   */
  #ask(at, tried) {
    const { signal, state } = this.screen;
    const { replay } = state;
    const game = { ...gameArgs(replay, replay.actions), ...sightOf(replay) };
    return call("lesson", { ...game, index: replay.players + at, tried }, { signal });
  }
}
