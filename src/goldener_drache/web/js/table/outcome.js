/** What a finished game did for the players at this screen, and who their next rival is. */

/** @import { PlayerOutcome, TableDocument as Table } from "../api/types.js" */

import { nameOf } from "../game/words.js";
import { h } from "../lib/dom.js";
import { listed, t } from "../lib/i18n.js";
import { button, icon } from "../lib/widgets.js";
import { matchOf, startMatch } from "../players/match.js";
import { portrait } from "../players/portrait.js";
import { isRival, levelNamed } from "../players/rivals.js";

/** @param {Table} table */
export function hasPlayers({ seats, holds }) {
  return holds.some((seat) => seats[seat - 1].player);
}

/**
 * Whether the next rival is the ending's main button, and not the rematch: after a player has
 * beaten one rival. That is known before the service has answered, unless the player is gone.
 * @param {Table} table
 * @param {PlayerOutcome[] | null} outcomes
 */
export function leadsOn({ seats, holds, winner, next_table }, outcomes) {
  const won = seats.find(({ seat, resigned }) => seat === winner && !resigned);
  const isDuel = seats.length === 2 && seats.some(({ kind }) => kind === "bot");
  const isOwn = Boolean(won?.player && holds.includes(won.seat));
  return isDuel && isOwn && !next_table && outcomes?.length !== 0;
}

/**
 * Its box is drawn before the service has answered, so that no button moves under a finger.
 * @param {Table} table
 * @param {PlayerOutcome[] | null} outcomes
 */
export function outcomeScene(table, outcomes) {
  const own = (outcomes ?? []).filter(({ seat }) => table.holds.includes(seat));
  const isAlone = table.seats.filter(({ kind }) => kind !== "bot").length === 1;
  const isOne = table.holds.length === 1;
  const firsts = own.flatMap(({ seat, newly_beaten }) =>
    newly_beaten.length
      ? t(isOne ? "outcome.first_own" : "outcome.first", {
          name: nameOf(table, seat),
          rival: listed(newly_beaten.map((level) => t(`level.${level}`))),
        })
      : [],
  );
  const ratings = own
    .filter(({ before, after, player }) => after !== before && showsRating(player))
    .map(({ seat, before, after }) =>
      t(isOne ? "outcome.rating_own" : "outcome.rating", {
        name: nameOf(table, seat),
        rating: after,
        change: signed(after - before),
      }),
    );
  const reasons = new Set(own.flatMap((one) => reason(table, one) || []));
  const lines = [
    firsts.map((first) => h("strong", null, icon("crown"), first)),
    ratings.length > 0 &&
      h(
        "span.ratings",
        null,
        ratings.map((one) => h("span", null, one)),
      ),
    [...reasons].map((reason) => h("span", null, reason)),
  ].flat();
  const otherwise = outcomes && t(own.length ? "outcome.well_played" : "outcome.gone");
  const isMain = leadsOn(table, outcomes);
  return h(
    "div.gains",
    { class: isMain && "leading" },
    h("p", { role: "status" }, lines.some(Boolean) ? lines : otherwise),
    isAlone && own.length > 0 && nextRival(own[0], isMain),
  );
}

/**
 * Why the game did more or less than the player may have expected.
 * @param {Table} table
 * @param {PlayerOutcome} outcome
 */
function reason({ ending, seats }, { outcome, unrated, player }) {
  if (outcome === "won" && (!unrated || !showsRating(player))) {
    const level = seats.map((seat) => levelNamed(seat.level)).find(isRival);
    const lacksCrown = level && !player.beaten.includes(level);
    if (lacksCrown && unrated && unrated !== "handicap")
      return t("outcome.no_crown", { why: t(`unrated.${unrated}`) });
    return lacksCrown && t("outcome.crown", { rival: t(`level.${level}`) });
  }
  if (player.hide_numbers) return null;
  if (unrated) return showsRating(player) && t("outcome.unrated", { why: t(`unrated.${unrated}`) });
  return ending === "abandoned" && outcome === "lost" && t("outcome.given_up");
}

/** @param {PlayerOutcome["player"]} player */
function showsRating({ hide_numbers, is_guess }) {
  return !hide_numbers && !is_guess;
}

/** @param {number} points */
function signed(points) {
  return `${points < 0 ? "−" : "+"}${Math.abs(points)}`;
}

/**
 * @param {PlayerOutcome} outcome
 * @param {boolean} isMain
 */
function nextRival({ player }, isMain) {
  const { level, look } = matchOf(player);
  const name = t(`level.${level}`);
  return {
    ...button(name, () => startMatch(player), { class: ["next-rival", isMain && "primary"] }),
    children: [
      portrait(level, look),
      h("span", null, h("small", null, t("outcome.next")), " ", name),
      icon("play"),
    ],
  };
}
