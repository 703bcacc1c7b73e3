/** From the table screen's state to what is drawn. Drawing runs no command; only a press does. */

/** @import { Scene } from "../game/stage.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Mode, State } from "./state.js" */

import { adviceCard, planArrows, planCard } from "../coach/advice.js";
import { controls } from "../game/controls.js";
import { holder } from "../game/holder.js";
import { narration } from "../game/narration.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { report } from "../lib/notice.js";
import { button, link, toggle } from "../lib/widgets.js";
import { over } from "./ending.js";
import { openMenu } from "./menu.js";
import { ghostArrows, planning } from "./plan.js";
import { seatingButtons } from "./seating.js";
import { isCovered, isShared, ownSeats, seen } from "./secrecy.js";
import { arrangingScene, curtain, ready } from "./setup.js";
import { restingButtons, rests, slowClock } from "./slow.js";
import { advisedSteps, canSitAround, currentHint, sitsAround, waitingMover } from "./state.js";
import { clock, hasResigned, status } from "./status.js";

/** @typedef {(state: State, commands: Commands) => Partial<Scene>} Part what a mode puts on stage */

/** @type {Record<Exclude<Mode, "gone">, Part>} */
const MODES = {
  watching,
  curtain,
  arranging: arrangingScene,
  ready,
  waiting: playing,
  deciding: playing,
  sending: playing,
  planning,
  over,
};

/**
 * @param {State} state in any mode but "gone", which has no stage
 * @param {Commands} commands
 * @returns {Scene}
 */
export function scene(state, commands) {
  const menu = { icon: "menu", bare: true, "aria-keyshortcuts": "M" };
  const around = sitsAround(state);
  return {
    position: { ...seen(state), choices: [] },
    events: state.events,
    narration: narration(
      state.shown,
      state.mode === "planning" ? [] : state.events,
      ownSeats(state),
    ),
    status: status(state),
    own: ownSeats(state),
    around,
    rematches: state.shown.rematches,
    tools: [
      clock(state) ?? slowClock(state),
      canSitAround(state) &&
        button(t("around.button"), () => commands.sitAround(!around), {
          icon: "around",
          class: "sit-around",
          "aria-pressed": around,
        }),
      button(t("menu.title"), () => openMenu(commands), menu),
    ],
    actions: [],
    ...MODES[/** @type {keyof typeof MODES} */ (state.mode)](state, commands),
  };
}

/** @type {Part} */
function watching(state, commands) {
  if (state.shown.phase === "setup") return ready(state, commands);
  const leave = hasResigned(state.shown) && link(t("home"), "#/", { icon: "home" });
  return { actions: [leave, seatingButtons(state, commands)] };
}

/** @type {Part} */
function playing(state, commands) {
  const { shown, seat, mode, plan } = state;
  const position = mode === "deciding" ? seen(state) : { ...seen(state), choices: [] };
  const [hint, advised] = [currentHint(state), advisedSteps(state)];
  const card = hint
    ? adviceCard(position, hint.advice)
    : mode === "deciding" && planCard(position, advised);
  const asked = Boolean(seat && shown.question);
  const isSlow = shown.pace === "slow";
  const whyNot = (/** @type {string} */ key) => !seat || (isCovered(state) && t(key));
  return {
    kind: card ? "hinting" : undefined,
    position,
    arrows: plan?.ghosts.length ? ghostArrows(plan.ghosts) : planArrows(advised),
    onPick: (choice) => commands.turn.move(choice),
    tray:
      card && seat ? h("div.hinted", null, holder(position, seat, !isShared(state)), card) : null,
    prompt:
      seat && asked && !card && !shown.options.as_in_box && fewerQuestions(state, seat, commands),
    actions: rests(state)
      ? restingButtons(state, commands)
      : [
          controls(
            shown,
            seat ? (action) => commands.turn.act({ action }) : null,
            advised[0]?.action,
          ),
          isShared(state) &&
            button(t(state.peek ? "peek.stop" : "peek.start"), () => commands.turn.togglePeek(), {
              icon: "eye",
              class: state.peek && "on",
              "aria-keyshortcuts": "K",
              "data-action": "peek",
              off: !seat,
            }),
          shown.holds.some((own) => shown.seats[own - 1].hints && (!seat || own === seat)) &&
            button(t("hint.button"), () => commands.turn.toggleHint(), {
              icon: "hint",
              "aria-pressed": Boolean(hint),
              "aria-keyshortcuts": "H",
              "data-action": "hint",
              off: whyNot("hint.peek_first"),
            }),
          !asked &&
            !shown.options.as_in_box &&
            !isSlow &&
            button(t("plan.start"), () => commands.turn.openPlan(), {
              icon: "plan",
              "aria-keyshortcuts": "G",
              off: !waitingMover(state) && whyNot("plan.peek_first"),
            }),
          (!(asked || isSlow) || shown.can_undo) &&
            !shown.options.as_in_box &&
            button(t("undo.button"), () => commands.turn.undo(), {
              icon: "undo",
              "aria-keyshortcuts": "U",
              off: shown !== state.latest || (!shown.can_undo && t("undo.impossible")),
            }),
        ],
  };
}

/**
 * Offered on the question itself, which is where people tire of it.
 * @param {State} state
 * @param {number} seat
 * @param {Commands} commands
 */
function fewerQuestions({ shown }, seat, commands) {
  return toggle(t("standing.hurts"), shown.seats[seat - 1].standing === "hurts", (on) =>
    commands.send("set_standing", { seat, answer: on ? "hurts" : "ask" }).catch(report),
  );
}
