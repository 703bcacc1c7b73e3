/** The row of buttons under the holder. */

/** @import { TableScreen } from "./screen.js" */

import { controls } from "../game/controls.js";
import { confirmed } from "../lib/dialog.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { endActions } from "./ending.js";
import { canInvite, canJoin, openInvitation, openJoin } from "./invite.js";

/** @param {TableScreen} screen */
export function actions(screen) {
  const { table, own, acting, connection } = screen;
  if (table.is_over) return endActions(screen);
  const handedOver = table.holds.filter(
    (n) => table.seats[n - 1].stand_in && !table.seats[n - 1].resigned,
  );
  if (!own.length || table.phase === "setup") {
    return [
      handedOver.map((seat) =>
        button(t("menu.return"), () => connection.command(`/seats/${seat}/return`), {
          icon: "person",
          key: seat,
          class: "primary",
        }),
      ),
      canJoin(table) && button(t("join.yes"), () => openJoin(screen), { icon: "person" }),
      canInvite(table) && button(t("invite.title"), () => openInvitation(screen), { icon: "link" }),
    ];
  }
  const asked = Boolean(acting && table.question);
  const secret = own.length > 1 && !table.options.open_holders;
  return [
    controls(table, acting ? (action) => screen.act(action) : null),
    own.length > 1 && peekButton(screen),
    screen.hint.button(),
    !asked && [
      button(t("plan.start"), () => screen.plan.start(), {
        icon: "plan",
        "aria-keyshortcuts": "G",
        off: !acting || (secret && !screen.peek && t("plan.peek_first")),
      }),
      undoButton(screen),
    ],
  ];
}

/** @param {TableScreen} screen */
function peekButton(screen) {
  const toggle = () => (screen.peek ? screen.stopPeeking() : screen.startPeeking());
  return button(t(screen.peek ? "peek.stop" : "peek.start"), toggle, {
    icon: "eye",
    class: screen.peek && "on",
    "aria-keyshortcuts": "K",
    "data-action": "peek",
    off: !screen.acting,
  });
}

/** @param {TableScreen} screen */
function undoButton({ table, playback, connection }) {
  const undo = async () => {
    const harmless = table.can_undo === "action";
    if (harmless || (await confirmed(t("undo.title"), t("undo.turn"), t("undo.yes")))) {
      await connection.command("/undo", { seat: table.undo_seat, step: table.step });
    }
  };
  return button(t("undo.button"), undo, {
    icon: "undo",
    "aria-keyshortcuts": "U",
    off: !playback.caughtUp || (!table.can_undo && t("undo.impossible")),
  });
}
