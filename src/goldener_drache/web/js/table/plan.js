/** The scene of a plan: the turn's coming stones as ghost moves. The service works them out from
 * the seat's view alone, and nothing is played. */

/** @import { Arrow, Dragon } from "../board/board.js" */
/** @import { Part } from "./scene.js" */
/** @import { Ghost } from "./state.js" */

import { controls } from "../game/controls.js";
import { dragonsOf } from "../game/layout.js";
import { windName } from "../game/words.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { seen } from "./secrecy.js";
import { planned } from "./state.js";

/** @type {Part} */
export function planning(state, commands) {
  const { seat } = state;
  const ghosts = state.plan?.ghosts ?? [];
  const real = seen(state);
  const after = ghosts.at(-1)?.after ?? real;
  const more = after.mover === seat && after.legal_actions.length > 0;
  const seats = real.seats.map((known, index) => ({ ...known, ...after.seats[index] }));
  const position = { ...after, seats, viewer: seat };
  const moved = dragonsOf(position).filter((one) => real.seats[one.seat - 1].field !== one.field);
  const detail = more
    ? t("plan.next", { wind: windName(after.front), count: after.moves_left })
    : t(after.winner ? "plan.gold" : "plan.complete");
  return {
    kind: "planning",
    position: { ...position, winner: null, choices: more ? after.choices : [] },
    events: [],
    side: [],
    dragons: [
      ...dragonsOf(real),
      ...moved.map((dragon) => /** @type {Dragon} */ ({ ...dragon, state: "ghost" })),
    ],
    arrows: ghostArrows(ghosts),
    status: { seat, text: t("plan.title"), detail },
    onPick: ({ action }) => commands.turn.addGhost(action),
    actions: [
      controls(after, more ? (action) => commands.turn.addGhost(action) : null),
      button(t("plan.back"), () => commands.update(planned, ghosts.slice(0, -1)), {
        icon: "undo",
        "aria-keyshortcuts": "U",
        off: !ghosts.length,
      }),
      button(t("plan.done"), () => commands.update(planned, ghosts, false), {
        icon: "check",
        key: "plan",
        class: "primary",
        "aria-keyshortcuts": "G",
      }),
    ],
  };
}

/**
 * @param {Ghost[]} ghosts
 * @returns {Arrow[]}
 */
export function ghostArrows(ghosts) {
  return ghosts
    .flatMap(({ after }) => after.events.slice(-1))
    .flatMap(({ source, target }) => (source && target ? [{ source, target }] : []))
    .map((flight, index) => ({ ...flight, kind: "ghost", label: index + 1 }));
}
