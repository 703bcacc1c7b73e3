/** The replay screen: a game that has been played, with its review. */

/** @import { Status } from "../game/stage.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Visit } from "../types.js" */
/** @import { Replay } from "./types.js" */

import { Stage } from "../game/stage.js";
import { endStatus, playStatus } from "../game/status.js";
import { nameOf, told } from "../game/words.js";
import { redrawDialogs } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { announce } from "../lib/notice.js";
import { button, setTitle } from "../lib/widgets.js";
import { openMenu, openReview } from "./dialogs.js";
import { graph, legend } from "./graph.js";
import { isCostly, momentList, reviewState, verdict, verdictArrows } from "./moments.js";
import { Review } from "./review.js";
import { Timeline } from "./timeline.js";
import { Variation } from "./variation.js";

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 350;

export class ReplayScreen {
  #addressTimer = 0;

  /**
   * @param {Visit} visit
   * @param {Replay} replay
   * @param {() => Child} links the menu's entries for where the game came from
   */
  constructor({ root, query, signal }, replay, links) {
    this.replay = replay;
    this.links = links;
    this.signal = signal;
    this.stage = new Stage(root, signal);
    this.timeline = new Timeline(replay, this.stage, signal, () => this.#moved());
    this.review = new Review(replay, signal, () => this.draw());
    this.variation = new Variation(this);
    signal.addEventListener("abort", () => clearTimeout(this.#addressTimer));
    this.timeline.jump(Number.parseInt(query.get("at") ?? "", 10) || 0);
    this.review.run();
  }

  get position() {
    return this.timeline.positions[this.timeline.at];
  }

  /** The actions that lead to the position. */
  get actions() {
    return this.replay.actions.slice(0, this.replay.players + this.timeline.at);
  }

  /** Whether the rules allow an action here, as they do after a resignation. */
  get canGoOn() {
    const { start, events } = this.replay;
    return start.phase === "play" && events[this.timeline.at - 1]?.then?.to_act !== null;
  }

  pause() {
    this.timeline.stop();
    this.draw();
  }

  draw() {
    if (this.signal.aborted) return;
    const { timeline, review, position } = this;
    const decision = review.decisions[timeline.at];
    const costly = timeline.at === timeline.wanted && isCostly(decision);
    this.stage.show({
      kind: "replay",
      position,
      events: costly ? [] : timeline.events.slice(0, timeline.at), // no traces among its arrows
      status: this.#status(),
      own: [],
      tools: button(t("replay.menu"), () => openMenu(this), {
        icon: "menu",
        bare: true,
        "aria-keyshortcuts": "M",
      }),
      arrows: costly ? verdictArrows(decision) : [],
      tray: h("div.study", null, this.#note(), graph(this), legend(this)),
      actions: this.#buttons(),
      side: h("section.review", { "aria-label": t("review.title") }, momentList(this)),
      ...this.variation.scene(),
    });
    Object.assign(this.stage.root.dataset, { at: timeline.at, reviewed: review.done });
    setTitle(t("review.title"));
    redrawDialogs();
  }

  #moved() {
    const { at, playing } = this.timeline;
    if (this.signal.aborted) return;
    this.draw();
    const worthSaying = this.#comments().length || isCostly(this.review.decisions[at]);
    const note = this.stage.root.querySelector(".note");
    if (note) note.scrollTop = 0;
    if (worthSaying && !playing) announce(note?.textContent ?? "");
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => {
      history.replaceState(null, "", `${location.hash.split("?")[0]}${at ? `?at=${at}` : ""}`);
    }, ADDRESS_DELAY_MS);
  }

  /** @returns {Status} */
  #status() {
    const { position, replay, timeline } = this;
    if (position.is_over) return endStatus(position, replay.ending, []);
    const { to_act: seat, round, moves_left: count, question } = position;
    if (!seat || !round)
      return { seat: null, text: t("review.title"), detail: t("replay.no_game") };
    const before = timeline.events[timeline.at - 1];
    const detail = question
      ? playStatus(position, [], false).detail
      : `${before ? told(position, before) : ""} ${t("replay.moves_left", { count })}`;
    return { seat, text: t("replay.title", { round, name: nameOf(position, seat) }), detail };
  }

  /** Those on the last action; at the start, those on the set-ups and before them. */
  #comments() {
    const last = this.actions.length - 1;
    return Object.entries(this.replay.comments)
      .map(([index, text]) => ({ index: Number(index), text }))
      .filter(({ index }) => (this.timeline.at ? index === last : index <= last))
      .sort((a, b) => a.index - b.index);
  }

  #note() {
    const { timeline, review, position, replay } = this;
    const decision = review.decisions[timeline.at];
    const count = review.costliest.length;
    const summary = [
      !replay.ending && t("replay.unfinished"),
      count ? t("review.summary", { count }) : t("review.clean"),
    ];
    return h(
      "div.note",
      { tabindex: 0, role: "group", "aria-label": t("replay.note") },
      this.#comments().map(({ text }) => h("blockquote", null, text)),
      decision
        ? verdict(position, decision)
        : h("p", null, reviewState(this) || summary.filter(Boolean).join(" ")),
    );
  }

  #buttons() {
    const { timeline, variation } = this;
    const { wanted, last, playing } = timeline;
    /** @type {(name: string, key: string, off: boolean, go: () => void) => Child} */
    const step = (name, key, off, go) => {
      const press = () => {
        go();
        this.draw();
      };
      return button(t(`replay.${name}`), press, {
        icon: name,
        key,
        bare: true,
        class: name,
        "aria-keyshortcuts": key,
        "data-repeats": key.startsWith("Arrow"),
        off,
      });
    };
    return [
      step("first", "Home", wanted === 0, () => timeline.jump(0)),
      step("previous", "ArrowLeft", wanted === 0, () => timeline.jump(timeline.wanted - 1)),
      playing
        ? step("pause", "P", false, () => timeline.stop())
        : step("play", "P", last === 0, () => timeline.play()),
      step("next", "ArrowRight", wanted === last, () => timeline.next()),
      step("last", "End", wanted === last, () => timeline.jump(last)),
      button(t("review.button"), () => openReview(this), { icon: "chart" }),
      button(t("try.button"), () => variation.start(), {
        icon: "plan",
        key: "try",
        "aria-keyshortcuts": "T",
        off: !this.canGoOn && t("replay.no_more"),
      }),
    ];
  }
}
