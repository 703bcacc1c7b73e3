/** The game in words: names, the log's lines and the position read out. */

/** @import { RefusalDocument as Refusal, StoneDocument, Wind } from "../api/types.js" */
/** @import { Position, Seat, TableEvent } from "../types.js" */

import { refusalText } from "../api/refusal.js";
import { places } from "../board/geometry.js";
import { lookOf } from "../board/pieces.js";
import { listed, t } from "../lib/i18n.js";
import { botName, familyOf, isRival, levelNamed, stepOf } from "../players/rivals.js";
import { isPlayed } from "./advance.js";

/** @typedef {{name?: string | null, level?: string | null, stand_in?: string | null}} Sitter */
/** @typedef {{seats: Sitter[]}} Seated */

const NAME_LETTERS = 16;
/** About as much of a name as the smallest seat shows. */
const FIRST_LETTERS = 4;

/**
 * A seat's name within a sentence. A long one is cut short, so that it leaves room for the board.
 * It is never "You", which would be wrong for a second reader and needs other verbs.
 * @param {Seated} position
 * @param {number} seat
 */
export function nameOf(position, seat) {
  const [start, ...rest] = nameParts(position, seat);
  const end = rest.join("");
  const first = cut(start, Math.max(FIRST_LETTERS + 1, NAME_LETTERS - lettersOf(end).length));
  return first + cut(end, NAME_LETTERS - lettersOf(first).length);
}

/** @param {string} name of someone who has no seat */
export function shortName(name) {
  return cut(name, NAME_LETTERS);
}

/**
 * @param {Seated} position
 * @param {number} seat
 */
export function fullName(position, seat) {
  return nameParts(position, seat).join("");
}

/**
 * The name as typed; or else a rival's, or a level that no other has; or else the dragon's colour.
 * @param {Seated} position
 * @param {number} seat
 * @returns {[string, string, string]} its start; its end, if only that tells it from another's; and
 *   the dragon's colour, if only that does
 */
export function nameParts(position, seat) {
  const sitter = position.seats[seat - 1] ?? {};
  const [name, level] = [sitter.name, levelOf(sitter)];
  const others = position.seats.filter((_, index) => index !== seat - 1);
  const colour = t(`dragon.${lookOf(position, seat)}`);
  const unique = level && others.every((other) => levelOf(other) !== level);
  const names = others.map((other) => other.name?.toLowerCase() ?? "");
  if (!name && isRival(level)) {
    // By dragon and not by seat, so that each keeps its name in a rematch.
    const elders = position.seats.filter(
      (other, index) =>
        !other.name &&
        levelOf(other) === level &&
        lookOf(position, index + 1) < lookOf(position, seat),
    );
    const free = familyOf(level).filter((one) => !names.includes(one.toLowerCase()));
    return [free[elders.length], "", ""];
  }
  if (!name) return [unique ? botName(level) : colour, "", ""];
  if (names.includes(name.toLowerCase())) return [name, "", `\u00a0(${colour})`];
  const letters = lettersOf(name);
  const start = (/** @type {number} */ length) => letters.slice(0, length).join("");
  let shared = letters.length - 1;
  while (shared && !names.some((other) => other.startsWith(start(shared).toLowerCase()))) shared--;
  if (shared < FIRST_LETTERS) return [name, "", ""];
  // From the start of the word that differs, if that is not the first.
  const first = start(shared).match(/^.{4,}(?=\s)|^.{4,}-/u)?.[0] ?? start(shared);
  return [first, name.slice(first.length), ""];
}

/**
 * Where a level could not be started, a weaker one plays, and must not pass for it.
 * @param {Sitter} sitter
 */
export function levelOf({ level, stand_in }) {
  return level && levelNamed(stand_in ?? level);
}

/** @param {string} text */
function lettersOf(text) {
  return text.match(/.\p{M}*/gu) ?? [];
}

/**
 * @param {string} text
 * @param {number} most letters
 */
function cut(text, most) {
  const letters = lettersOf(text);
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/**
 * Someone who has resigned does not win, though their dragon may.
 * @param {Position} position
 * @param {number} winner
 * @param {boolean} [isOwn]
 */
export function winsInWords(position, winner, isOwn) {
  const name = nameOf(position, winner);
  if (position.seats[winner - 1].resigned) return t("status.stand_in_wins", { name });
  return t(isOwn ? "status.you_win" : "status.wins", { name });
}

/** @param {Wind | null} wind */
export function windName(wind) {
  return t(wind ? `wind.${wind}` : "wind.unknown");
}

/** @param {Wind} wind */
export function windLetters(wind) {
  return t(`compass.${wind}`);
}

/**
 * A refusal by the rules, with names in place of seat numbers.
 * @param {Position} position
 * @param {Refusal} refusal
 */
export function reason(position, refusal) {
  const seats = ["seat", "dragon", "other"].filter((name) => refusal.params[name]);
  const names = seats.map((name) => [name, nameOf(position, refusal.params[name])]);
  return refusalText(refusal, Object.fromEntries(names));
}

/**
 * One line of the log.
 * @param {Position} position
 * @param {TableEvent} event
 */
export function told(position, event) {
  const name = (/** @type {number | null | undefined} */ seat) => seat && fullName(position, seat);
  if (isPlayed(event)) {
    const { kind, seat, mover, dragon, stone, target: field, by } = event;
    const key = kind !== "fly" ? kind : dragon === mover ? "fly_own" : "fly_rival";
    const names = { name: name(seat), mover: name(mover), owner: name(dragon) };
    const line = t(`event.${key}`, { ...names, wind: stone && windName(stone.wind), field });
    return by === "timer" ? t("event.by_timer", { line }) : line;
  }
  const { kind, seat, level } = event;
  if (kind === "end" && event.winner && position.seats[event.winner - 1].resigned) {
    return winsInWords(position, event.winner);
  }
  let key = kind === "end" ? `end_${event.ending}` : kind;
  if (kind === "stand_in" && event.by_host) key = "stand_in_imposed";
  const wanted = seat && ["stand_in", "returned"].includes(kind) && position.seats[seat - 1].level;
  if (kind === "stand_in" && wanted) key = event.fault ? `bot_${event.fault}` : "engine_failed";
  return t(`event.${key}`, {
    name: wanted ? botName(wanted) : name(seat),
    winner: name(event.winner),
    colour: seat && t(`dragon.${lookOf(position, seat)}`),
    level: level && botName(level),
  });
}

/** @param {StoneDocument[]} stones */
export function stonesInWords(stones) {
  return stones.map(({ wind }) => windName(wind)).join(", ");
}

/** @param {Seat} seat */
export function cardsInWords({ storms, lightning }) {
  return listed([t("seat.storms", { count: storms }), t("seat.lightning", { count: lightning })]);
}

/**
 * Who plays a seat, if not simply a person.
 * @param {Seat} seat
 */
export function playedBy({ kind, level, stand_in }) {
  const bot = levelNamed(stand_in ?? level);
  if (isRival(bot)) return t("seat.rival", { step: stepOf(bot) });
  if (bot) return t("seat.computer", { level: botName(bot) });
  return kind === "open" ? t("seat.open") : "";
}

/**
 * @param {Position} position
 * @param {Seat} seat
 */
export function seatInWords(position, seat) {
  const name = nameOf(position, seat.seat);
  if (!seat.field) return t("read.not_set_up", { name });
  return [
    t("read.dragon", { name, field: seat.field }),
    seat.flights ? t("read.flights", { count: seat.flights }) : "",
    t("read.cards", { cards: cardsInWords(seat) }),
    t("read.stones", {
      under: windName(seat.under?.wind ?? null),
      holder: stonesInWords(seat.holder),
    }),
  ].join(" ");
}

/** @param {string[]} rows */
export function boardInWords(rows) {
  const named = (/** @type {string} */ wanted) =>
    listed(places(rows).flatMap(({ symbol, field }) => (symbol === wanted ? [field] : [])));
  return [
    t("read.board", { columns: rows[0].length, rows: rows.length, gold: named("G") }),
    named("V") && t("read.volcanoes", { fields: named("V") }),
  ].join(" ");
}

/** @param {Position} position */
export function positionInWords(position) {
  const seats = position.seats.map((seat) => seatInWords(position, seat));
  return [...seats, boardInWords(position.board.rows)].join(" ");
}
