/** The scenes of set-up: choosing the stone under the dragon and the order of the holder. */

/** @import { Hop } from "../api/types.js" */
/** @import { Arrow, Dragon } from "../board/board.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Part } from "./scene.js" */
/** @import { Order, State } from "./state.js" */

import { places, pointedAt } from "../board/geometry.js";
import { lookOf } from "../board/pieces.js";
import { arranging } from "../game/arranging.js";
import { dragonsOf } from "../game/layout.js";
import { nameOf } from "../game/words.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { grouped } from "../lib/share.js";
import { button } from "../lib/widgets.js";
import { portraitButton } from "../players/portrait.js";
import { openCode } from "./recovery.js";
import { inviteButton, openDragons, openSeats, seatingButtons } from "./seating.js";
import { isShared, keepsSecrets } from "./secrecy.js";
import { restingButtons, rests } from "./slow.js";
import { ordered, orderOf, sitsAround, tapped, unreadySeats } from "./state.js";

/** @type {Part} */
export function curtain(state, commands) {
  const { shown, seat } = state;
  const name = seat && nameOf(shown, seat);
  const detail = t("setup.look_away");
  return {
    dragons: dragons(state),
    status: {
      seat,
      text: t(sitsAround(state) ? "around.set_up" : "setup.hand_over", { name }),
      detail,
      urgent: true,
    },
    tray: h("p.curtain", null, t("setup.curtain", { name })),
    actions: [
      dealButton(commands),
      button(t("setup.open"), () => commands.turn.togglePeek(), {
        icon: "eye",
        key: "go",
        class: "primary",
        "data-action": "curtain",
      }),
      inviteButton(state.shown, commands),
    ],
    side: primer(),
  };
}

/** @type {Part} */
export function arrangingScene(state, commands) {
  const { shown, orders, lifted } = state;
  const seat = /** @type {number} */ (state.seat);
  /** @type {Order | undefined} missing until the first suggestion has come */
  const order = orders[seat];
  const text = t(isShared(state) ? "setup.named" : "setup.you", { name: nameOf(shown, seat) });
  const look = lookOf(shown, seat);
  // The curtain has its own Deal button, and a narrow phone has no room for both Deal and Invite.
  const canDeal = !keepsSecrets(state) && unreadySeats(state).length > 1 && !openSeats(shown);
  // Around a tablet the advice is in the status line, unless five players leave no room for it.
  const advises = sitsAround(state) && shown.players < 5;
  const detail = advises ? `${t("setup.help")} ${t("setup.good")}` : t("setup.help");
  const flip = () =>
    commands.update(ordered, seat, { ...order, side: order.side === "left" ? "right" : "left" });
  return {
    dragons: dragons(state, seat, order),
    status: { seat, text, detail, urgent: true },
    arrows: order?.flight?.hops.map(hopArrow) ?? [],
    tray: [
      advice(order),
      arranging(look, order?.winds ?? [], lifted, (wind) => commands.update(tapped, seat, wind)),
    ],
    actions: [
      keepsSecrets(state) &&
        button(t("peek.stop"), () => commands.turn.togglePeek(), { icon: "eye" }),
      portraitButton(look, t("dragons.button"), () => openDragons(commands, seat)),
      button(t("setup.suggest"), () => commands.setup.suggest(seat), { icon: "shuffle" }),
      canDeal && dealButton(commands),
      order?.side && button(t(`setup.${order.side}`), flip, { key: "side", class: "two-lines" }),
      !keepsSecrets(state) && (codeButton(state, commands) || inviteButton(state.shown, commands)),
      button(t("setup.ready"), () => commands.setup.sendOrder(), {
        icon: "check",
        key: "go",
        class: "primary",
        "data-action": "ready",
        off: !order,
      }),
    ],
    side: primer(),
  };
}

/**
 * Nothing is wanted from this screen. Only a seat's own document has its `start`.
 * @type {Part}
 */
export function ready(state, commands) {
  const { seat, start } = state.shown.seats.find(({ start }) => start) ?? {};
  const order = start ? orderOf(start) : undefined;
  return {
    dragons: dragons(state, seat, order),
    tray:
      seat && order
        ? arranging(lookOf(state.shown, seat), order.winds, null, null)
        : h("p.curtain", null, t("setup.wait")),
    actions: [
      seatingButtons(state, commands),
      codeButton(state, commands),
      rests(state) && restingButtons(state, commands),
    ],
    side: primer(),
  };
}

/** @type {(hop: Hop, index: number) => Arrow} */
function hopArrow({ source, wind, blocked }, index) {
  const kind = blocked ? "blocked" : "hint";
  return { source, target: pointedAt(source, wind), kind, label: index + 1 };
}

/** @param {Order} [order] */
function advice(order) {
  const count = order?.flight?.nearer;
  const verdict = h(
    "strong",
    { class: count === undefined && "pending" },
    t("setup.nearer", { count: count ?? 0 }),
  );
  return h("p.good-order", null, t("setup.good"), " ", h("span", { role: "status" }, verdict));
}

/** @param {Commands} commands */
function dealButton(commands) {
  return button(t("setup.deal"), () => commands.setup.deal(), { icon: "stones" });
}

/**
 * The dragons that have yet to set up wait on their start fields.
 * @param {State} state
 * @param {number} [own] the seat whose order is on the screen
 * @param {Order} [order]
 * @returns {Dragon[]}
 */
function dragons({ shown, mode }, own, order) {
  const all = places(shown.board.rows).sort((a, b) => a.column - b.column);
  const seats = shown.seats.map((seat) => {
    const starts = all.filter(({ symbol }) => symbol === `${seat.seat}`);
    const { field } = starts[seat.seat === own && order?.side === "right" ? 1 : 0];
    return { ...seat, field: seat.field ?? field };
  });
  return dragonsOf({ ...shown, seats }).map((dragon) =>
    dragon.seat === own
      ? { ...dragon, under: order?.winds[0], state: mode === "arranging" && "active" }
      : dragon,
  );
}

/**
 * @param {State} state
 * @param {Commands} commands
 */
function codeButton({ code, shown }, commands) {
  const label = code && shown.holds.length > 0 && t("code.button", { code: grouped(code) });
  return label && button(label, () => openCode(commands), { class: "two-lines" });
}

/** For those who skipped the tutorial. It takes the place of the log, which has nothing to tell yet. */
function primer() {
  const lines = ["goal", "turn", "swap", "cards"].map((key) => h("li", null, t(`primer.${key}`)));
  return h(
    "section.primer",
    { tabindex: 0, "aria-label": t("primer.title") },
    h("h2", null, t("primer.title")),
    h("ul", null, lines),
  );
}
