/** The row of seats. Each is a button that picks its dragon, since a field is too small a target. */

/** @import { Choice } from "../api/types.js" */
/** @import { Position, Seat } from "../types.js" */
/** @import { Scene } from "./stage.js" */

import { ANGLES } from "../board/geometry.js";
import { card, lookOf, stone } from "../board/pieces.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/widgets.js";
import { hidesNumbers } from "../players/playing.js";
import { face } from "../players/portrait.js";
import { rivalFor } from "../players/rivals.js";
import { edgeOf } from "./edges.js";
import { bracket, stonesOf } from "./holder.js";
import {
  cardsInWords,
  levelOf,
  nameParts,
  playedBy,
  reason,
  stonesInWords,
  windName,
} from "./words.js";

const GOLD = h("svg", { viewBox: "0 -45 200 145" }, h("use", { href: "#golden-volcano" }));

/**
 * @param {Position} position
 * @param {number[]} own the seats of the person at this screen
 * @param {(dragon: number) => void} pick
 * @param {number | null} atDesk around a tablet, the seat that has the status and the buttons
 * @param {Pick<Scene, "perches" | "markedStones" | "rematches">} shown
 * @param {{mover: number, number: number}[]} trail
 */
export function seats(position, own, pick, atDesk, { perches, markedStones, rematches }, trail) {
  return h(
    "ul.seats",
    { "aria-label": t("seat.list") },
    position.seats.map((listed) => {
      // The server hears of this screen only once its socket is open.
      const seat = own.includes(listed.seat) ? { ...listed, connected: true } : listed;
      const choice = position.choices.find(({ dragon }) => dragon === seat.seat);
      const movable = Boolean(choice && !choice.refusal);
      const isOwn = own.length === 1 && own[0] === seat.seat;
      const active = position.phase === "play" && position.to_act === seat.seat;
      return h(
        "li",
        {
          key: seat.seat,
          class: [
            `look-${lookOf(position, seat.seat)}`,
            isOwn && "own",
            seat.seat === atDesk && "at-desk",
          ],
          "data-edge": atDesk && edgeOf(position.players, seat.seat, rematches),
        },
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
            face(position, seat.seat),
            perches ? perch(seat) : badge(position, seat, movable),
            Boolean(seat.wins) &&
              !hidesNumbers(position) &&
              h("span.score", { "aria-hidden": true }, icon("crown"), seat.wins),
          ),
          toGo(position, seat),
          nameLabel(position, seat.seat, own),
          h("span.unseen", null, `. ${spoken(position, seat, choice)}`),
          h("span.about", { "aria-hidden": true }, about(position, seat, isOwn)),
          numbers(trail.filter(({ mover }) => mover === seat.seat)),
          cards(position, seat),
          h(
            "span.memory",
            bracket(position, seat.seat),
            stonesOf(position, seat.seat).map(({ id, wind }) =>
              markedStones?.includes(id) ? h("span.marked", null, stone(wind)) : stone(wind),
            ),
          ),
        ),
      );
    }),
  );
}

/**
 * @param {Position} position
 * @param {number} seat
 * @param {number[]} own
 */
export function nameLabel(position, seat, own) {
  const [start, end, colour] = nameParts(position, seat);
  const isYou = own.length === 1 && own[0] === seat && !position.seats[seat - 1].name;
  const parts = [start, isYou ? t("seat.yours", { name: "" }) : end];
  return [
    h(
      "span.name",
      { dir: "auto", class: isYou && "yours" },
      parts.map((part) => part && h("span", null, part)),
    ),
    // The dragon beside the name shows it.
    colour && h("span.unseen", null, colour),
  ];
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
  if (position.winner === seat.seat && !seat.resigned) return h("span.badge", null, icon("crown"));
  if (rivalFor(levelOf(seat))) return null; // its portrait says that it is the computer
  if (seat.kind === "bot" || seat.stand_in) return h("span.badge", null, icon("bot"));
  if (seat.kind === "open") return h("span.badge", null, icon("plus"));
  if (isAway(position, seat)) return h("span.badge", { class: "away" }, icon("offline"));
  return position.phase === "setup" && seat.ready && h("span.badge", null, icon("check"));
}

/**
 * The flights that a dragon still needs. Whoever needs the fewest leads, unless all do.
 * @param {Position} position
 * @param {Seat} seat
 */
function toGo(position, seat) {
  if (position.phase !== "play") return null;
  return h(
    "span.to-go",
    { class: leads(position, seat) && "leads", "aria-hidden": true },
    GOLD,
    seat.flights,
    h("small", null, t("seat.to_go")),
  );
}

/**
 * @param {Position} position
 * @param {Seat} seat
 */
function leads({ seats }, { flights }) {
  const all = seats.map((seat) => seat.flights ?? Infinity);
  return flights === Math.min(...all) && flights < Math.max(...all);
}

/**
 * Which numbers of the trail are this seat's, so that more than colour says who made a flight.
 * @param {{number: number}[]} steps
 */
function numbers(steps) {
  const ends = new Set([steps[0]?.number, steps.at(-1)?.number]);
  return steps.length > 0 && h("span.numbers", { "aria-hidden": true }, [...ends].join("–"));
}

/**
 * The stone that a dragon sits on, at the same corner as on the board.
 * @param {Seat} seat
 */
function perch({ under }) {
  const label = t("seat.under", { wind: windName(under?.wind ?? null) });
  return under?.wind && h("span.perched", null, stone(under.wind, label));
}

/**
 * A card that the seat never had is struck out, so that a handicap shows for the whole game.
 * @param {Position} position
 * @param {Seat} seat
 */
function cards(position, seat) {
  const dealt = position.cards[seat.seat - 1];
  const { hints, open_holder } = favours(position, seat);
  /** @type {(kind: "storm" | "lightning", had: number, has: number) => unknown[]} */
  const pair = (kind, had, has) =>
    [1, 2].map((n) => (had < n ? h("span.forgone") : card(kind, has < n)));
  return h(
    "span.cards",
    null,
    pair("storm", dealt.storms, seat.storms),
    pair("lightning", dealt.lightning, seat.lightning),
    hints && icon("hint"),
    open_holder && icon("eye"),
  );
}

/**
 * What a seat has that others at the table have not.
 * @param {Position} position
 * @param {Seat} seat
 */
function favours({ seats }, seat) {
  const people = seats.filter(({ kind }) => kind !== "bot");
  const only = (/** @type {"hints" | "open_holder"} */ what) =>
    seat.kind !== "bot" && seat[what] && people.some((other) => !other[what]);
  return { hints: only("hints"), open_holder: only("open_holder") };
}

/**
 * In a slow game, being away is normal.
 * @param {Position} position
 * @param {Seat} seat
 */
export function isAway(position, seat) {
  if ("pace" in position && position.pace === "slow") return false;
  return seat.kind === "human" && !seat.stand_in && seat.connected === false;
}

/**
 * @param {Position} position
 * @param {Seat} seat
 * @param {boolean} isOwn
 */
function about(position, seat, isOwn) {
  const { storms, lightning } = position.cards[seat.seat - 1];
  const { hints, open_holder } = favours(position, seat);
  const parts = [
    isOwn && seat.name && t("seat.you"),
    playedBy(seat),
    isAway(position, seat) && t("seat.away"),
    Math.min(storms, lightning) < 2 && t("seat.fewer_cards"),
    hints && t("seat.hints"),
    open_holder && t("seat.open_holder"),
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
    !move && seat.flights && t("read.flights", { count: seat.flights }),
    position.phase === "play" && leads(position, seat) && t("seat.leads"),
    about(position, seat, false),
    seat.wins && !hidesNumbers(position) && t("seat.wins", { count: seat.wins }),
    cardsInWords(seat),
    seat.holder.some(({ wind }) => wind) &&
      t("seat.holder", { stones: stonesInWords(seat.holder) }),
  ]
    .filter(Boolean)
    .map((part) => String(part).replace(/[.!]$/, ""))
    .join(". ");
}
