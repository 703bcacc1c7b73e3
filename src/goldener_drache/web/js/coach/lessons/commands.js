/** The lessons' commands: opening one, trying a move, and playing its lines on the board. */

/** @import { ActedLesson, IdeaDocument } from "../../api/types.js" */
/** @import { Task } from "../../game/trainer.js" */
/** @import { ReplayScreen } from "../screen.js" */
/** @import { State } from "../state.js" */
/** @import { Lesson, LineName } from "./state.js" */

import { call } from "../../api/transport.js";
import { Trainer } from "../../game/trainer.js";
import { focusStart } from "../../lib/dom.js";
import { announce, hush, report } from "../../lib/notice.js";
import { sound } from "../../lib/sound.js";
import { openLessons } from "../dialogs.js";
import { changed, gameRequest, paused } from "../state.js";
import { stepInShort } from "./scene.js";
import { levelOf, seekLessons } from "./seeking.js";
import {
  attempted,
  compared,
  ideasShown,
  lessonChanged,
  lessonNumber,
  lessonOpened,
  lessonsFound,
  lessonsOf,
  lineOf,
  listedLessons,
  nextLesson,
  stepped,
} from "./state.js";

/** Time to take in a line's beginning or its end, and to read an idea. */
const LOOK_MS = 1400;
const IDEA_MS = 2600;

export class Lessons {
  /** @type {Map<number, Promise<void>>} by seat */
  #seeking = new Map();
  /** @type {Map<number, string>} by seat, the level for which its lessons are cut */
  #levels = new Map();

  /** @param {ReplayScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.store = screen.store;
    /** @type {Task<State, ActedLesson>} */
    const task = {
      tried: attempted,
      stepped,
      ask: async ({ lesson }, action) => {
        sound("turn");
        const { taught } = /** @type {Lesson} */ (lesson);
        if (action === taught.better.action) return taught;
        const level = taught.depth ? this.#levels.get(taught.seat) : undefined;
        return this.#ask(taught.index, level, action);
      },
      actOut: (taught, signal) => this.#compare(taught, signal, true),
    };
    this.trainer = new Trainer(screen.stage, screen.store, task, screen.signal);
  }

  /** Once the review is done, find the lessons. Open one, unless somebody has begun to browse. */
  async invite() {
    try {
      await this.#seek();
    } catch (error) {
      return this.screen.stop(error);
    }
    const { state } = this.store;
    if (!state.inviting || state.review.next !== null || this.screen.signal.aborted) return;
    const at = state.linked ?? lessonsOf(state)[0];
    if (at !== undefined) this.open(at);
  }

  /** @param {number} seat */
  choose(seat) {
    this.store.update(changed, { learner: seat });
    this.invite();
  }

  /** Open the first lesson. If there is none, or one has been done already, show the list. */
  resume() {
    const { state } = this.store;
    const [first] = lessonsOf(state);
    const isSought = state.learner && !listedLessons(state) && !state.review.refusal;
    if (isSought && state.replay.events.length) {
      this.store.update((now) => changed(paused(now), { inviting: true, linked: null }));
      this.invite();
    } else if (first !== undefined && !Object.keys(state.done).length) this.open(first);
    else openLessons(this.screen);
  }

  /**
   * @param {number} at
   * @param {boolean} [asks] whether the learner first looks for a better action. If not, it is
   *   the review that asks why, and the lesson is whole
   */
  async open(at, asks = true) {
    const { store, screen } = this;
    const mode = store.state.mode === "playing" ? "looking" : store.state.mode;
    store.update(changed, { opening: at, mode });
    try {
      const index = store.state.replay.players + at;
      const listed = asks && listedLessons(store.state)?.find((one) => one.index === index);
      const taught = listed || (await this.#ask(index));
      if (store.state.opening !== at) return;
      await this.trainer.show(async (signal) => {
        if (store.state.opening !== at) return;
        hush();
        this.trainer.forgetSaid();
        store.update(lessonOpened, taught, asks);
        if (!document.querySelector("dialog[open]")) focusStart(screen.stage.root);
        this.#seek().catch((error) => screen.stop(error)); // the learner may be another now
        if (store.state.mode === "comparing") await this.#compare(taught, signal);
      });
    } catch (error) {
      if (store.state.opening === at) store.update(paused);
      report(error);
    }
  }

  async next() {
    const at = nextLesson(this.store.state);
    if (at !== undefined) return this.open(at);
    if (!lessonNumber(this.store.state)) return this.close();
    await this.trainer.show();
    if (!this.screen.signal.aborted) openLessons(this.screen);
  }

  /** Back to the game, at the lesson's position. */
  close() {
    return this.trainer.show(() => this.screen.jump(this.store.state.at));
  }

  reveal() {
    this.#show(({ taught }, signal) => this.#compare(taught, signal));
  }

  /**
   * Play a line, or pause it. A paused one goes on from where it is.
   * @param {LineName} line
   */
  toggle(line) {
    const pauses = this.store.state.lesson?.line === line && this.store.state.lesson.playing;
    this.#show(async (lesson, signal) => {
      const goesOn = lesson.line === line && lesson.step < lineOf(lesson).events.length;
      if (!pauses) await this.#play({ ...lesson, line, step: goesOn ? lesson.step : 0 }, signal);
    });
  }

  /** @param {number} by 1 or -1 */
  step(by) {
    this.#show(async (lesson, signal) => {
      const { events } = lineOf(lesson);
      const step = Math.max(0, Math.min(events.length, lesson.step + by));
      // If another press is already waiting, this step is not animated.
      const isAnimated = step > lesson.step && !signal.aborted;
      if (isAnimated) return this.trainer.play([events[lesson.step]], signal, true);
      announce(stepInShort(this.store.state, { ...lesson, step }));
      this.store.update(lessonChanged, { step });
    });
  }

  /** @param {Pick<IdeaDocument, "line" | "step">} place */
  pointAt({ line, step }) {
    this.#show(() => this.store.update(lessonChanged, { line, step }));
  }

  /** @param {(lesson: Lesson, signal: AbortSignal) => unknown} work skipped if no lesson is open */
  #show(work) {
    this.trainer.show((signal) => this.store.state.lesson && work(this.store.state.lesson, signal));
  }

  /**
   * Play both lines, and then go to where the idea shows. With reduced motion, no line starts.
   * @param {ActedLesson} taught
   * @param {AbortSignal} signal
   * @param {boolean} [found] whether the learner has just made the first move
   */
  async #compare(taught, signal, found = false) {
    const { store, screen } = this;
    store.update(compared, taught, found);
    const { lesson } = store.state;
    if (!lesson || !screen.stage.motion.isVisible) {
      store.update(lessonChanged, { step: found ? 1 : 0 });
      const others = screen.stage.root.querySelectorAll(".idea:not([aria-current])");
      for (const idea of others) announce(idea.textContent ?? "");
      return;
    }
    await this.#play(lesson, signal, found, LOOK_MS);
    if (taught.worse) await this.#play({ ...lesson, line: "worse" }, signal, false, LOOK_MS);
    if (!signal.aborted) this.pointAt(taught.ideas[0] ?? lesson);
  }

  /**
   * Play a line to its end, and stop for a moment wherever an idea shows.
   * @param {Lesson} from with the line, and the step at which to begin
   * @param {AbortSignal} signal
   * @param {boolean} [chosen] whether the learner chose its first move
   * @param {number} [lingers] milliseconds to stay at the end
   */
  async #play(from, signal, chosen = false, lingers = 0) {
    if (signal.aborted) return;
    const { store, trainer } = this;
    const showsIdea = () => ideasShown(store.state.lesson ?? from).length > 0;
    store.update(lessonChanged, { line: from.line, step: from.step, playing: true });
    if (!from.step && !chosen) await trainer.pause(showsIdea() ? IDEA_MS : LOOK_MS, signal);
    for (const [index, event] of lineOf(from).events.slice(from.step).entries()) {
      await trainer.play([event], signal, index === 0);
      if (showsIdea()) await trainer.pause(IDEA_MS, signal);
    }
    await trainer.pause(lingers, signal);
    store.update(lessonChanged, { playing: false });
  }

  /** Find the learner's lessons, once. */
  async #seek() {
    const { state } = this.store;
    const { learner: seat } = state;
    if (!seat || state.review.next !== null) return;
    const seek = async () => {
      const level = await levelOf(state, seat);
      this.#levels.set(seat, level);
      const found = await seekLessons(state, seat, (index) => this.#ask(index, level));
      this.store.update(lessonsFound, seat, found);
    };
    const seeking = this.#seeking.get(seat) ?? seek();
    this.#seeking.set(seat, seeking);
    seeking.catch(() => this.#seeking.delete(seat));
    await seeking;
  }

  /**
   * @param {number} index
   * @param {string} [level]
   * @param {string} [tried]
   */
  #ask(index, level, tried) {
    const { signal, state } = this.screen;
    const game = gameRequest(state.replay, state.replay.actions);
    return call("lesson", { game, index, level, tried }, { signal });
  }
}
