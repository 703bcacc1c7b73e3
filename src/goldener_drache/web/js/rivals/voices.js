/** What the rivals say. A line follows from what everyone has seen, so it gives nothing away. */

/** @import { GameEvent } from "../api/types.js" */
/** @import { Position, Seat } from "../types.js" */
/** @typedef {{seat: number, text: string}} Speech */

import { isSameTurn, isSetback } from "../game/trail.js";
import { levelOf } from "../game/words.js";
import { t } from "../lib/i18n.js";
import { setting } from "../lib/settings.js";
import { isRival } from "../players/rivals.js";

/** A rival speaks of its first push back, and then of one in so many. */
const PUSHES_A_LINE = 4;

/**
 * The line that is in the air: an answer to the last turn played at this screen, or a greeting.
 * @param {Position} position
 * @param {GameEvent[]} played
 * @param {number[]} own
 */
export function speech(position, played, own) {
  const ours = played.filter(({ mover }) => mover && own.includes(mover));
  const lines = ours
    .filter((event) => isSameTurn(event, ours[ours.length - 1]))
    .map((event) => answer(position, event, ours));
  return lines.findLast(Boolean) ?? (position.round === 1 ? say(host(position), "hello") : null);
}

/**
 * A rival's last words, once a dragon is on gold.
 * @param {Position} position
 */
export function farewell(position) {
  const winner = position.seats.find(({ seat }) => seat === position.winner);
  if (!winner || winner.flights || winner.resigned) return null;
  return winner.level ? say(winner, "won") : say(host(position), "lost");
}

/**
 * @param {Position} position
 * @param {GameEvent} event
 * @param {GameEvent[]} ours
 */
function answer({ seats }, event, ours) {
  const owner = seats.find(({ seat }) => seat === event.dragon);
  if (event.kind === "veto") return say(owner, "veto");
  const pushes = ours.filter((one) => one.dragon === event.dragon && isSetback(one));
  const lines = pushes.indexOf(event) / PUSHES_A_LINE;
  return Number.isInteger(lines) ? say(owner, lines % 2 ? "pushed_again" : "pushed") : null;
}

/**
 * The rival who speaks for all. Rematches move the seats up, so they take turns.
 * @param {Position} position
 */
function host({ seats }) {
  return seats.find((seat) => isRival(levelOf(seat)));
}

/**
 * @param {Seat | undefined} speaker a person has no lines, even while the computer stands in
 * @param {string} occasion
 * @returns {Speech | null}
 */
function say(speaker, occasion) {
  const level = speaker && levelOf(speaker);
  if (!speaker || !isRival(level) || !setting("talk")) return null;
  return { seat: speaker.seat, text: t(`voice.${level}.${occasion}`) };
}
