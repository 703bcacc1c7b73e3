/** A slow game's turn that is laid out and not yet sent outlasts a reload, or a look elsewhere. */

/** @import { Commands } from "./commands.js" */
/** @import { State } from "./state.js" */

import { call } from "../api/transport.js";
import { isCovered } from "./secrecy.js";
import { planned } from "./state.js";

/** @param {State} state */
function keyOf({ latest }) {
  return `drache.laid.${latest.id}`;
}

/** @param {State} state */
export function keepLaid(state) {
  const { latest, seat, plan } = state;
  if (latest.pace !== "slow") return;
  const actions = seat && plan?.open ? plan.ghosts.map(({ action }) => action) : [];
  try {
    if (!actions.length) sessionStorage.removeItem(keyOf(state));
    else sessionStorage.setItem(keyOf(state), JSON.stringify({ step: latest.step, actions }));
  } catch {
    // A browser that stores nothing has been warned of that.
  }
}

/**
 * @param {State} state
 * @returns {string[]} none if the game has gone on since
 */
function kept(state) {
  try {
    const { step, actions } = JSON.parse(sessionStorage.getItem(keyOf(state)) ?? "");
    return step === state.latest.step ? actions : [];
  } catch {
    return [];
  }
}

/** @param {Commands} commands */
export async function layOutAgain(commands) {
  const { id: table, state } = commands;
  const [{ seat }, actions] = [state, kept(state)];
  if (!seat || !actions.length || isCovered(state)) return;
  const ghosts = await Promise.all(
    actions.map(async (action, index) => ({
      action,
      after: await call("preview", { table, seat, actions: actions.slice(0, index + 1) }),
    })),
  );
  const { plan, latest } = commands.state;
  if (!plan && latest.step === state.latest.step) commands.update(planned, ghosts);
}
