/** What the replay screen shows in each state. */

/** @import { Scene, Status } from "../game/stage.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { ReplayScreen } from "./screen.js" */
/** @import { State } from "./state.js" */

import { refusalText } from "../api/refusal.js";
import { controls } from "../game/controls.js";
import { holder } from "../game/holder.js";
import { endStatus, playStatus } from "../game/status.js";
import { nameOf, told } from "../game/words.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { adviceCard, planArrows } from "./advice.js";
import { graph, legend } from "./graph.js";
import { invitation, onItsWay } from "./lessons/list.js";
import { lessonScene } from "./lessons/scene.js";
import { isCostly, momentList, reviewProgress, verdict, verdictArrows } from "./moments.js";
import { canGoOn, shownGame } from "./state.js";

/**
 * @param {State} state
 * @param {ReplayScreen} commands
 * @returns {Scene}
 */
export function scene(state, commands) {
  const menu = { icon: "menu", bare: true, "aria-keyshortcuts": "M" };
  const tools = button(t("replay.menu"), () => commands.openMenu(), menu);
  if (state.lesson) {
    const game = { icon: "chart", bare: true, "aria-keyshortcuts": "G" };
    return {
      own: [],
      tools: [button(t("lesson.whole_game"), () => commands.lessons.close(), game), tools],
      ...lessonScene(state, state.lesson, commands.lessons),
    };
  }
  return { own: [], tools, ...(state.mode === "trying" ? tryScene : gameScene)(state, commands) };
}

/**
 * The record's comments on the last action; at the start, those on the set-ups and before them.
 * @param {State} state
 */
export function comments({ replay, at }) {
  const last = replay.players + at - 1;
  return Object.keys(replay.comments)
    .map(Number)
    .filter((index) => (at ? index === last : index <= last))
    .sort((a, b) => a - b)
    .map((index) => replay.comments[index]);
}

/**
 * @param {State} state
 * @param {ReplayScreen} commands
 */
function gameScene(state, commands) {
  const { position, events } = shownGame(state);
  const decision = state.review.decisions[state.at];
  const costly = state.at === state.wanted && !state.inviting && isCostly(decision);
  const invited = invitation(state, commands.lessons);
  return {
    kind: "replay",
    position,
    events: costly ? [] : events, // no traces among its arrows
    status: status(state),
    arrows: costly ? verdictArrows(decision) : [],
    banner: onItsWay(state),
    tray: [
      invited,
      h(
        "div.study",
        { class: invited && "withheld" },
        h(
          "div.remark",
          null,
          note(state),
          costly &&
            button(t("lesson.why"), () => commands.lessons.open(state.at, false), {
              icon: "eye",
              "aria-keyshortcuts": "W",
            }),
        ),
        graph(state, commands),
        legend(state),
        button(t("review.button"), () => commands.openMoments(), { icon: "list" }),
      ),
    ],
    actions: steppers(state, commands),
    side: h(
      "section.review",
      { "aria-label": t("review.title") },
      !invited && momentList(state, commands),
    ),
  };
}

/**
 * @param {State} state
 * @param {ReplayScreen} commands
 * @returns {Omit<Scene, "own" | "tools">}
 */
function tryScene(state, commands) {
  const { tried, sending } = state;
  const { events, position, advice } = shownGame(state);
  const { is_over, winner, mover, to_act } = position;
  const counsel = advice && "code" in advice ? refusalText(advice) : advice;
  const plan = typeof counsel === "object" && !sending ? counsel.plan : [];
  const act = (/** @type {string} */ action) => commands.tryAction(action);
  const name = to_act && nameOf(position, to_act);
  return {
    kind: "replay planning",
    position: sending ? { ...position, choices: [] } : position,
    events,
    status: is_over
      ? endStatus(position, winner ? "gold" : "round_limit", [])
      : { ...playStatus(position, [], true), text: t("try.title", { name }) },
    arrows: planArrows(plan),
    tray: h(
      "div.hinted",
      null,
      holder(position, mover ?? winner ?? 1, false),
      !is_over && adviceCard(position, counsel),
    ),
    onPick: ({ action }) => act(action),
    actions: [
      controls(position, is_over ? null : act, plan[0]?.action),
      button(t("try.back"), () => commands.showTried(tried.slice(0, -1)), {
        icon: "undo",
        "aria-keyshortcuts": "U",
        "data-repeats": true,
        off: sending || tried.length < 2,
      }),
      button(t("play_on.button"), () => commands.playOn(), { icon: "bot", off: is_over }),
      button(t("try.done"), () => commands.showTried([]), {
        icon: "check",
        key: "try",
        "aria-keyshortcuts": "T",
        off: sending,
      }),
    ],
  };
}

/**
 * @param {State} state
 * @returns {Status}
 */
function status({ positions, replay, at }) {
  const position = positions[at];
  if (position.is_over) return endStatus(position, replay.ending, []);
  const { to_act: seat, round, moves_left: count, question } = position;
  if (!seat || !round) return { seat: null, text: t("review.title"), detail: t("replay.no_game") };
  const before = replay.events[at - 1];
  const detail = question
    ? playStatus(position, [], false).detail
    : before
      ? told(position, before)
      : t("replay.moves_left", { count });
  return { seat, text: t("replay.title", { round, name: nameOf(position, seat) }), detail };
}

/** @param {State} state */
function note(state) {
  const { review, positions, replay, at } = state;
  const count = review.costliest.length;
  // A lesson may be about to ask for this very answer.
  const isWithheld = state.inviting && isCostly(review.decisions[at]);
  const summary = [
    !replay.ending && `${t("replay.unfinished")} `,
    count ? t("review.summary", { count }) : t("review.clean"),
  ];
  return h(
    "div.note",
    { tabindex: 0, role: "group", "aria-label": t("replay.note") },
    comments(state).map((text) => h("blockquote", null, text)),
    review.decisions[at] && !isWithheld
      ? verdict(positions[at], review.decisions[at])
      : h("p", null, reviewProgress(state) || summary),
  );
}

/**
 * @param {State} state
 * @param {ReplayScreen} commands
 */
function steppers(state, commands) {
  const { wanted, mode, replay } = state;
  const last = replay.events.length;
  /** @type {(name: string, key: string, off: boolean, go: () => void) => Child} */
  const step = (name, key, off, go) =>
    button(t(`replay.${name}`), () => void go(), {
      icon: name,
      key,
      bare: true,
      class: name,
      "aria-keyshortcuts": key,
      "data-repeats": key.startsWith("Arrow"),
      off,
    });
  return [
    step("first", "Home", wanted === 0, () => commands.jump(0)),
    step("previous", "ArrowLeft", wanted === 0, () => commands.jump(wanted - 1)),
    mode === "playing"
      ? step("pause", "P", false, () => commands.pause())
      : step("play", "P", last === 0, () => commands.play()),
    step("next", "ArrowRight", wanted === last, () => commands.next()),
    step("last", "End", wanted === last, () => commands.jump(last)),
    button(t("lesson.list"), () => commands.lessons.resume(), {
      icon: "hint",
      class: "primary",
      "aria-keyshortcuts": "L",
      off: state.review.refusal?.code === "no_engine" && refusalText(state.review.refusal),
    }),
    button(t("try.button"), () => commands.startTrying(), {
      icon: "plan",
      key: "try",
      "aria-keyshortcuts": "T",
      off: !canGoOn(state) && t("replay.no_more"),
    }),
  ];
}
