/** The buttons for the actions that are not moves. */

/** @import { Position } from "../types.js" */

import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { reason } from "./words.js";

const BUTTONS = {
  storm: { icon: "storm", "aria-keyshortcuts": "S" },
  pass: { icon: "pass", "aria-keyshortcuts": "P" },
  lightning: { icon: "lightning", "aria-keyshortcuts": "L" },
  allow: { icon: "check", "aria-keyshortcuts": "A" },
};

/**
 * Lightning and allow when that is the question; otherwise storm and pass, which say why when
 * they cannot be played.
 * @param {Position} position
 * @param {((action: string) => unknown) | null} act null while nobody here may act
 * @param {string} [advised] the action that a hint points to
 */
export function controls(position, act, advised) {
  const legal = act ? position.legal_actions : [];
  /** @type {(keyof typeof BUTTONS)[]} */
  const offered = legal.includes("allow") ? ["lightning", "allow"] : ["storm", "pass"];
  return offered.map((action) => {
    const refusal = act && position.refusals[/** @type {"storm" | "pass"} */ (action)];
    const possible = legal.includes(action);
    return button(t(`action.${action}`), () => act?.(action), {
      ...BUTTONS[action],
      class: possible && [
        action !== "storm" && `primary ${action}`,
        action === advised && "advised",
      ],
      "data-action": action,
      off: !possible && (refusal ? reason(position, refusal) : true),
    });
  });
}
