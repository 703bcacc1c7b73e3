/** The row of seats. Each is a button that picks its dragon, since a field is too small a target. */

/** @import { Choice } from "../api/types.js" */
/** @import { Position, Seat } from "../types.js" */

import { ANGLES } from "../board/geometry.js";
import { card, dragon, lookOf, stone } from "../board/pieces.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/widgets.js";
import { cardsInWords, nameParts, playedBy, reason, stonesInWords, windName } from "./words.js";

/**
 * @param {Position} position
 * @param {number[]} own the seats of the person at this screen
 * @param {(dragon: number) => void} pick
 */
export function seats(position, own, pick) {
  return h(
    "ul.seats",
    { "aria-label": t("seat.list"), "data-players": position.players },
    position.seats.map((listed) => {
      // The server hears of this screen only once its socket is open.
      const seat = own.includes(listed.seat) ? { ...listed, connected: true } : listed;
      const choice = position.choices.find(({ dragon }) => dragon === seat.seat);
      const movable = Boolean(choice && !choice.refusal);
      const isOwn = own.length === 1 && own[0] === seat.seat;
      const [start, end, colour] = nameParts(position, seat.seat);
      // The colour gives way first, since the dragon is beside it.
      const name = isOwn && !seat.name ? [t("seat.you")] : [start + colour, end];
      const active = position.phase === "play" && position.to_act === seat.seat;
      return h(
        "li",
        { key: seat.seat },
        h(
          "button.seat",
          {
            type: "button",
            class: [
              (active || position.winner === seat.seat) && "active",
              movable && "movable",
              choice?.refusal && "stuck",
            ],
            "data-seat": seat.seat,
            "aria-keyshortcuts": seat.seat,
            onclick: () => pick(seat.seat),
          },
          h(
            "span.face",
            null,
            dragon(lookOf(position, seat.seat)),
            badge(position, seat, movable),
            Boolean(seat.wins) &&
              h("span.score", { "aria-hidden": true }, icon("crown"), seat.wins),
          ),
          h(
            "span.name",
            { dir: "auto" },
            name.map((part) => part && h("span", null, part)),
          ),
          h("span.unseen", null, `. ${spoken(position, seat, choice)}`),
          h("span.about", { "aria-hidden": true }, about(seat, isOwn)),
          h(
            "span.cards",
            null,
            [1, 2].map((n) => card("storm", seat.storms < n)),
            [1, 2].map((n) => card("lightning", seat.lightning < n)),
          ),
          h(
            "span.memory",
            null,
            seat.holder.map(({ wind }) => stone(wind)),
            !seat.field && [1, 2, 3, 4, 5].map(() => h("span.vacant")),
          ),
        ),
      );
    }),
  );
}

/**
 * @param {Position} position
 * @param {Seat} seat
 * @param {boolean} movable
 */
function badge(position, seat, movable) {
  if (movable && position.front) {
    const style = { rotate: `${ANGLES[position.front]}deg` };
    return h("span.badge", { class: "wind", style }, icon("wind"));
  }
  if (position.winner === seat.seat) return h("span.badge", null, icon("crown"));
  if (seat.kind === "bot" || seat.stand_in) return h("span.badge", null, icon("bot"));
  if (seat.kind === "open") return h("span.badge", null, icon("plus"));
  if (isAway(seat)) return h("span.badge", { class: "away" }, icon("offline"));
  return position.phase === "setup" && seat.ready && h("span.badge", null, icon("check"));
}

/** @param {Seat} seat */
export function isAway(seat) {
  return seat.kind === "human" && !seat.stand_in && seat.connected === false;
}

/**
 * @param {Seat} seat
 * @param {boolean} isOwn
 */
function about(seat, isOwn) {
  const parts = [
    isOwn && seat.name && t("seat.you"),
    playedBy(seat),
    isAway(seat) && t("seat.away"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * What a screen reader says after the name: first what pressing would do.
 * @param {Position} position
 * @param {Seat} seat
 * @param {Choice | undefined} choice
 */
function spoken(position, seat, choice) {
  const move =
    choice?.flights &&
    !choice.refusal &&
    t(choice.gold ? "seat.move_gold" : "seat.move", {
      wind: windName(position.front),
      field: choice.target,
      before: choice.flights[0],
      after: choice.flights[1],
    });
  return [
    choice?.refusal ? reason(position, choice.refusal) : move,
    seat.field ? t("seat.on", { field: seat.field }) : seat.ready && t("seat.ready"),
    about(seat, false),
    seat.wins && t("seat.wins", { count: seat.wins }),
    cardsInWords(seat),
    seat.holder.some(({ wind }) => wind) &&
      t("seat.holder", { stones: stonesInWords(seat.holder) }),
  ]
    .filter(Boolean)
    .map((part) => String(part).replace(/[.!]$/, ""))
    .join(". ");
}
