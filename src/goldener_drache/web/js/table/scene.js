/** From the table screen's state to what is drawn. Buttons call the commands; nothing else does. */

/** @import { Scene } from "../game/stage.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Mode, State } from "./state.js" */

import { adviceCard, planArrows, planCard } from "../coach/advice.js";
import { saveRecord } from "../coach/save-record.js";
import { controls } from "../game/controls.js";
import { holder } from "../game/holder.js";
import { victory } from "../game/victory.js";
import { nameOf } from "../game/words.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, link } from "../lib/widgets.js";
import { ghostArrows, planning } from "./plan.js";
import { seatingButtons, wayBackButton } from "./seating.js";
import { isCovered, isShared, ownSeats, seen } from "./secrecy.js";
import { arrangingScene, curtain, ready } from "./setup.js";
import { advisedSteps, currentHint } from "./state.js";
import { clock, status } from "./status.js";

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
  return {
    position: { ...seen(state), choices: [] },
    events: state.events,
    status: status(state),
    own: ownSeats(state),
    tools: [clock(state), button(t("menu.title"), () => commands.openMenu(), menu)],
    actions: [],
    ...MODES[/** @type {keyof typeof MODES} */ (state.mode)](state, commands),
  };
}

/** @type {Part} */
function watching(state, commands) {
  if (state.shown.phase === "setup") return ready(state, commands);
  return { actions: seatingButtons(state, commands) };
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
  const whyNot = (/** @type {string} */ key) => !seat || (isCovered(state) && t(key));
  return {
    position,
    arrows: plan?.ghosts.length ? ghostArrows(plan.ghosts) : planArrows(advised),
    onPick: (choice) => commands.move(choice),
    tray:
      card && seat ? h("div.hinted", null, holder(position, seat, !isShared(state)), card) : null,
    actions: [
      controls(shown, seat ? (action) => commands.act({ action }) : null, advised[0]?.action),
      isShared(state) &&
        button(t(state.peek ? "peek.stop" : "peek.start"), () => commands.togglePeek(), {
          icon: "eye",
          class: state.peek && "on",
          "aria-keyshortcuts": "K",
          "data-action": "peek",
          off: !seat,
        }),
      shown.holds.some((own) => shown.seats[own - 1].hints && (!seat || own === seat)) &&
        button(t("hint.button"), () => commands.toggleHint(), {
          icon: "hint",
          "aria-pressed": Boolean(hint),
          "aria-keyshortcuts": "H",
          "data-action": "hint",
          off: whyNot("hint.peek_first"),
        }),
      !asked &&
        button(t("plan.start"), () => commands.plan([]), {
          icon: "plan",
          "aria-keyshortcuts": "G",
          off: whyNot("plan.peek_first"),
        }),
      (!asked || shown.can_undo) &&
        button(t("undo.button"), () => commands.undo(), {
          icon: "undo",
          "aria-keyshortcuts": "U",
          off: shown !== state.latest || (!shown.can_undo && t("undo.impossible")),
        }),
    ],
  };
}

/** @type {Part} */
function over({ shown: table }, commands) {
  const { id, seats, winner, next_table, holds, is_host } = table;
  const scored = seats.filter(({ wins }) => wins || seats.length === 2);
  const score = scored.map(({ seat, wins }) => t("end.wins", { name: nameOf(table, seat), wins }));
  return {
    banner: winner && victory(table, winner, t("end.score", { score: score.join(" · ") })),
    actions: [
      (next_table || holds.length > 0 || is_host) &&
        button(t(next_table ? "end.next" : "end.rematch"), () => commands.rematch(), {
          icon: "again",
          class: "primary",
        }),
      !holds.length && !is_host && wayBackButton(table, commands),
      link(t("end.review"), `#/replay/${id}`, { icon: "chart" }),
      button(t("end.record"), () => saveRecord(id), { icon: "download" }),
    ],
  };
}
