/** The scene of a plan: the turn's coming stones as ghost moves. The service works them out from
 * the seat's view alone, and nothing is played until the plan is sent. */

/** @import { Arrow, Dragon } from "../board/board.js" */
/** @import { Part } from "./scene.js" */
/** @import { Ghost } from "./state.js" */

import { planArrows } from "../coach/advice.js";
import { controls } from "../game/controls.js";
import { dragonsOf } from "../game/layout.js";
import { mustPass } from "../game/status.js";
import { windName } from "../game/words.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { seen } from "./secrecy.js";
import { advisedSteps, planned, sentRest } from "./state.js";

/** @type {Part} */
export function planning(state, commands) {
  const { mover: seat, pace } = state.latest;
  const isSlow = pace === "slow";
  const ghosts = state.plan?.ghosts ?? [];
  const real = seen(state);
  const after = ghosts.at(-1)?.after ?? state.plan?.from ?? real;
  const more = after.mover === seat && after.legal_actions.length > 0;
  const seats = real.seats.map((known, index) => ({ ...known, ...after.seats[index] }));
  const position = { ...after, seats, pace, viewer: seat };
  const moved = dragonsOf(position).filter((one) => real.seats[one.seat - 1].field !== one.field);
  const detail = more
    ? t(mustPass(after) ? "status.must_pass" : "plan.next", {
        wind: windName(after.front),
        count: after.moves_left,
      })
    : t(after.winner ? "plan.gold" : isSlow ? "plan.now_send" : "plan.complete");
  // Only a plan for one's own move in a live game can be closed, and then followed move by move.
  const staysAsArrows = !isSlow && Boolean(state.seat);
  const { source, target } = real.question ?? {};
  /** @type {Arrow[]} */
  const asked = source && target ? [{ source, target, kind: "threat" }] : [];
  const back = () =>
    ghosts.length > (isSlow && state.seat ? 1 : 0)
      ? commands.update(planned, ghosts.slice(0, -1))
      : commands.turn.dropPlan();
  return {
    kind: "planning",
    position: { ...position, winner: null, choices: more ? after.choices : [] },
    events: [],
    side: [],
    dragons: [
      ...dragonsOf(real),
      ...moved.map((dragon) => /** @type {Dragon} */ ({ ...dragon, state: "ghost" })),
    ],
    arrows: [...asked, ...(isSlow ? planArrows(advisedSteps(state)) : []), ...ghostArrows(ghosts)],
    status: { seat, text: t(isSlow ? "plan.lay_out" : "plan.title"), detail },
    onPick: ({ action }) => commands.turn.addGhost(action),
    actions: [
      controls(after, more ? (action) => commands.turn.addGhost(action) : null),
      button(t("plan.back"), back, {
        icon: "undo",
        "aria-keyshortcuts": "U",
        off: staysAsArrows && !ghosts.length,
      }),
      staysAsArrows &&
        button(t("plan.done"), () => commands.update(planned, ghosts, false), {
          icon: "check",
          key: "plan",
          "aria-keyshortcuts": "G",
        }),
      button(t("plan.send"), () => commands.turn.sendPlan(), {
        icon: "play",
        class: !more && "primary",
        "aria-keyshortcuts": !staysAsArrows && "G",
        "data-action": "send",
        off: !ghosts.length && !sentRest(state).length,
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
