/** One lesson being played: it checks each try, and acts out what the server makes of it. */

/** @import { Arrow } from "../board/board.js" */
/** @import { Stage } from "../game/stage.js" */
/** @import { GameEvent, Position } from "../types.js" */
/** @import { Lesson } from "./lessons.js" */
/** @import { Teaching } from "./tutorial.js" */

import { advance } from "../game/advance.js";
import { controls } from "../game/controls.js";
import { victory } from "../game/victory.js";
import { reason } from "../game/words.js";
import { request } from "../lib/api.js";
import { hasMessage, t } from "../lib/i18n.js";
import { report } from "../lib/notice.js";
import { sound } from "../lib/sound.js";
import { button } from "../lib/widgets.js";
import { boardFile } from "./lessons.js";

const RIVAL_PAUSE_MS = 500;

export class Exercise {
  /** The last try, if it was not what the step wants. */
  #slip = "";
  #busy = false;
  /** Whether the puzzle has been missed before. */
  #missed = false;

  /**
   * @param {Lesson} lesson
   * @param {number} step how many steps are done already
   * @param {Stage} stage
   * @param {() => void} draw
   * @param {AbortSignal} signal aborts when the learner leaves the lesson
   */
  static async open(lesson, step, stage, draw, signal) {
    const done = lesson.steps.slice(0, step);
    const played = done.flatMap(({ wanted, solution = [], reply = [], refused }) =>
      wanted && !refused ? [wanted, ...reply] : solution,
    );
    const actions = [...lesson.opening, ...played];
    const position = await tried(lesson, actions, lesson.opening.length);
    return new Exercise(lesson, { step: done.length, actions, position }, stage, draw, signal);
  }

  /**
   * @param {Lesson} lesson
   * @param {{step: number, actions: string[], position: Position & {events: GameEvent[]}}} start
   * @param {Stage} stage
   * @param {() => void} draw
   * @param {AbortSignal} signal
   */
  constructor(lesson, start, stage, draw, signal) {
    this.lesson = lesson;
    this.start = start;
    this.stage = stage;
    this.draw = draw;
    this.signal = signal;
    this.step = start.step;
    this.actions = start.actions;
    /** @type {Position} */
    this.position = start.position;
    this.events = start.position.events;
  }

  get done() {
    return this.step === this.lesson.steps.length;
  }

  /** The puzzle's turn has ended without a win. */
  get #lost() {
    return !this.done && !this.#busy && this.position.to_act !== 1;
  }

  /** @returns {Teaching} */
  teaching() {
    const { lesson, position, done } = this;
    const waiting = !done && !this.#busy && !this.#lost;
    const { wanted, quiz } = lesson.steps[this.step] ?? {};
    const pointed = waiting && (!quiz || this.#slip) && wanted?.replace(" ", "-");
    const shown = waiting ? position : { ...position, choices: [] };
    return {
      story: this.#story(),
      task: t(`tutorial.task.${pointed || this.#task()}`, { count: position.moves_left }),
      mood: this.#busy ? "busy" : done ? "done" : this.#slip || this.#lost ? "slip" : "task",
      pointed,
      scene: {
        position: shown,
        events: this.events,
        arrows: waiting ? this.#arrows(Boolean(pointed)) : [],
        banner: position.winner && victory(position, position.winner),
        onTap: (dragon) => waiting && this.#attempt(`move ${dragon}`).catch(report),
        actions: this.#buttons(waiting),
      },
    };
  }

  /** What is wanted while no action is pointed out. */
  #task() {
    if (this.#busy) return "watch";
    if (this.done) return "next";
    if (this.#lost) return "again";
    return this.lesson.steps[this.step].quiz ? "choose" : "win";
  }

  #story() {
    const { lesson, position } = this;
    const key = `tutorial.${lesson.name}.${lesson.steps[this.step]?.name ?? "done"}`;
    if (this.#slip) {
      const choice = position.choices.find(({ action }) => action === this.#slip);
      if (choice?.refusal) return reason(position, choice.refusal);
      if (choice?.gold && choice.dragon !== 1) return t("tutorial.gift");
      if (position.question && this.#slip.startsWith("move")) return t("tutorial.answer_first");
      return t(hasMessage(`${key}.slip`) ? `${key}.slip` : "tutorial.slip");
    }
    if (this.#lost) return t(`${key}.lost`);
    return t(this.#missed && !this.done ? `${key}.tip` : key, { count: position.moves_left });
  }

  /**
   * @param {boolean} pointed
   * @returns {Arrow[]}
   */
  #arrows(pointed) {
    const { route, steps } = this.lesson;
    if (route) {
      const from = route.indexOf(this.position.seats[0].field ?? "");
      return route.slice(from + 1).map((target, n) => {
        return { source: route[from + n], target, kind: "hint", label: from + n + 1 };
      });
    }
    const { wanted } = steps[this.step];
    return this.position.choices.flatMap(({ action, source, target, refusal }) => {
      if (!target) return [];
      if (action === wanted) return pointed ? [{ source, target, kind: "hint" }] : [];
      return refusal ? [/** @type {Arrow} */ ({ source, target, kind: "blocked" })] : [];
    });
  }

  /** @param {boolean} waiting */
  #buttons(waiting) {
    if (this.#lost) {
      const looks = { icon: "again", class: "primary", "data-action": "again" };
      return button(t("tutorial.again"), () => this.#retry(), looks);
    }
    const offered = ["lightning", "allow", ...(this.lesson.buttons ?? [])];
    return controls(this.position, waiting ? (action) => this.#attempt(action) : null).filter(
      ({ props }) => !this.done && offered.includes(props["data-action"]),
    );
  }

  /** @param {string} action */
  async #attempt(action) {
    const { wanted, reply = [], refused } = this.lesson.steps[this.step];
    const choice = this.position.choices.find((choice) => choice.action === action);
    const gift = choice?.gold && choice.dragon !== 1;
    const right = wanted
      ? action === wanted
      : this.position.legal_actions.includes(action) && !gift;
    this.#slip = right ? "" : action;
    if (!right || refused) {
      if (right) this.step += 1;
      this.draw();
      return;
    }
    this.#busy = true;
    this.draw();
    if (choice) this.stage.anticipate(choice);
    try {
      await this.#play([...this.actions, action, ...reply]);
      if (wanted || this.position.winner) this.step += 1;
      if (this.done && !this.signal.aborted) sound(this.position.winner ? "victory" : "turn");
    } finally {
      this.#busy = false;
      if (!this.signal.aborted) this.stage.laid = null;
      this.draw();
    }
  }

  /** @param {string[]} actions all from the start */
  async #play(actions) {
    const after = await tried(this.lesson, actions, this.actions.length);
    for (const event of after.events) {
      if (event.seat !== 1) await this.stage.motion.pause(RIVAL_PAUSE_MS);
      if (this.signal.aborted) return;
      await this.stage.play(event, () => {
        this.position = advance(this.position, event);
        this.events = [...this.events, event];
        this.draw();
      });
    }
    this.actions = actions;
    this.position = after;
  }

  #retry() {
    this.#missed = true;
    this.actions = this.start.actions;
    this.position = this.start.position;
    this.events = this.start.position.events;
    this.draw();
  }
}

/**
 * The learner's view after these actions, with the events that follow the first few.
 * @param {Lesson} lesson
 * @param {string[]} actions
 * @param {number} after
 * @returns {Promise<Position & {events: GameEvent[]}>}
 */
async function tried(lesson, actions, after) {
  const body = { players: 2, board: boardFile(lesson), actions, viewer: 1, after };
  const position = await request("POST", "positions", { body });
  // Start fields are ordinary fields by now, and their numbers would only raise questions.
  const rows = lesson.rows.map((row) => row.replace(/\d/g, "."));
  return { ...position, board: { name: null, rows } };
}
