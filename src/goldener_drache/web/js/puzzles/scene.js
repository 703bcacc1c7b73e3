/** What the stage shows of a puzzle, in each mode. */

/** @import { Arrow } from "../board/board.js" */
/** @import { Scene } from "../game/stage.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Commands } from "./solver.js" */
/** @import { Solving } from "./solving.js" */

import { ideaArrows } from "../coach/ideas.js";
import { controls } from "../game/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, icon, link } from "../lib/widgets.js";
import { result } from "./result.js";
import { briefing, flaw, KINDS, statusOf } from "./words.js";

/** @type {(state: Solving, commands: Commands) => Scene} */
export function solverScene(state, commands) {
  const { mode, puzzle, shown, nudge, guide } = state;
  const { position, events } = shown;
  const [asks, solved] = [mode === "task", mode === "solved"];
  const idea = flaw(state);
  const pointed = asks && !guide.length ? nudge : idea;
  return {
    kind: `puzzle ${KINDS[puzzle.kind].name}-puzzle`,
    own: [puzzle.seat],
    // Only with a second turn can a stone be played that a dragon sits on now.
    perches: puzzle.kind === "win next turn",
    position: asks ? position : { ...position, choices: [] },
    events,
    status: { seat: puzzle.seat, ...statusOf(state) },
    marks: pointed?.fields,
    markedStones: typeof pointed?.stone === "number" ? [pointed.stone] : [],
    arrows: asks ? guideArrows(state) : idea && ideaArrows(idea),
    onPick: ({ action }) => commands.attempt(action),
    ending: solved ? "won" : undefined,
    quiet: !solved,
    banner: solved && !position.winner && h("div.saved", null, icon("shield"), t("puzzle.saved")),
    tray: solved ? result(state) : undefined,
    side: events.length ? undefined : primer(state),
    tools: link(t("puzzles.all"), "#/puzzles", { icon: "close", bare: true }),
    actions: [
      buttons(state, commands),
      button(t("puzzle.menu"), commands.openMenu, { icon: "menu", "aria-keyshortcuts": "M" }),
    ],
  };
}

/**
 * The task at length, shown in place of the log while that is empty.
 * @param {Solving} state
 */
function primer(state) {
  const paragraphs = briefing(state).map((text) => h("p", null, text));
  return h("div.primer.stack", { tabindex: 0 }, paragraphs);
}

/** @type {(state: Solving) => Arrow[]} */
function guideArrows({ guide, shown }) {
  return shown.position.choices.flatMap(({ action, source, target }) =>
    action === guide[0] && target ? [{ source, target, kind: "hint" }] : [],
  );
}

/** @type {(state: Solving, commands: Commands) => Child} */
function buttons(state, commands) {
  const { mode, shown, guide, puzzle } = state;
  const skip = button(t("puzzle.skip"), commands.skip, {
    icon: "last",
    "aria-keyshortcuts": "End",
  });
  const watch = button(t("puzzle.watch_again"), commands.watchAgain, { icon: "eye" });
  const retry = button(t("try_again"), commands.retry, {
    icon: "again",
    class: "primary",
    "aria-keyshortcuts": "U",
  });
  if (mode === "refuting") return [retry, skip];
  if (mode === "refuted") return [retry, watch];
  if (mode === "replaying") return skip;
  if (mode === "solved") {
    const looks = { icon: "next", class: "primary", "aria-keyshortcuts": "N" };
    return [
      button(t("puzzle.next_one"), commands.next, looks),
      watch,
      !puzzle.own && button(t("puzzle.share"), commands.share, { icon: "link" }),
    ];
  }
  const asks = mode === "task";
  const rivalsPlay = mode === "right" && shown.position.mover !== puzzle.seat;
  return [
    controls(shown.position, asks ? commands.attempt : null, guide[0]),
    rivalsPlay ? skip : help(state, commands),
  ];
}

/** @type {(state: Solving, commands: Commands) => Child} */
function help({ mode, nudge, guide }, commands) {
  const looks = {
    icon: "hint",
    "aria-keyshortcuts": "H",
    off: mode !== "task" || guide.length > 0,
  };
  return nudge || guide.length
    ? button(t("puzzle.solution"), commands.showSolution, looks)
    : button(t("puzzle.nudge"), commands.nudge, looks);
}
