/** The questions before something that costs a player: giving a game up, and taking help. */

/** @import { TableDocument as Table } from "../api/types.js" */

import { unreachable } from "../api/refusal.js";
import { nameOf } from "../game/words.js";
import { chosen, confirmed } from "../lib/dialog.js";
import { loadMessages, t } from "../lib/i18n.js";
import { hidesNumbers } from "./playing.js";

/**
 * @typedef {object} Words
 * @property {string} title
 * @property {string} text
 * @property {string} yes
 */

/** The seats, with their tables, that have agreed to help. A hint can be long in coming. */
const agreed = new Set();

function loadWords() {
  return loadMessages("stakes").catch(() => {
    throw unreachable();
  });
}

/**
 * Ask before a game is deleted, abandoned or resigned, and say whose loss that is. Where several
 * people at this screen could be the one who gives up, it asks who.
 * @param {Table} table
 * @param {Words} words
 * @param {number[]} [seats] those that could be the one
 * @returns {Promise<{seat?: number} | undefined>} with no seat, all of them give up
 */
export async function askToGiveUp(table, { title, text, yes }, seats = table.holds) {
  const playing = seats.filter((seat) => !table.seats[seat - 1].resigned);
  if (!playing.some((seat) => table.seats[seat - 1].at_stake))
    return (await confirmed(title, text, yes)) ? {} : undefined;
  await loadWords();
  if (playing.length === 1) {
    const [seat] = playing;
    const loss = t("stakes.loss", { name: nameOf(table, seat) });
    return (await confirmed(title, `${text} ${loss}`, yes)) ? { seat } : undefined;
  }
  /** @type {[string, {seat?: number}][]} */
  const each = playing.map((seat) => [
    t("stakes.gives_up", { name: nameOf(table, seat) }),
    { seat },
  ]);
  return chosen(title, `${text} ${t("stakes.who")}`, [...each, [t("stakes.all"), {}]]);
}

/**
 * Ask before a hint, a turn taken back or a stand-in, if that costs this seat's player something.
 * Only the first help in a game does.
 * @param {Table} table
 * @param {number} seat
 * @param {Partial<Words>} [words] of a question that is asked even if the help costs nothing
 */
export async function askToBeHelped(table, seat, { title, text, yes } = {}) {
  const who = `${table.id} ${seat}`;
  if (agreed.has(who) || !table.seats[seat - 1].help_costs)
    return !title || confirmed(title, `${text}`, `${yes}`);
  await loadWords();
  const cost = t(hidesNumbers(table) ? "stakes.help_crown" : "stakes.help_rating");
  const isWanted = await confirmed(
    title ?? t("stakes.help_title"),
    text ? `${text} ${cost}` : cost,
    yes ?? t("stakes.help_yes"),
  );
  if (isWanted) agreed.add(who);
  return isWanted;
}

/**
 * Ask what becomes of a game under way, before another begins against the same rival.
 * @param {Table} table of two
 * @param {number} seat the player's
 * @returns {Promise<"go_on" | "give_up" | undefined>}
 */
export async function askAboutResting(table, seat) {
  await loadWords();
  const [name, rival] = [seat, 3 - seat].map((one) => nameOf(table, one));
  return chosen(
    t("stakes.resting_title", { rival }),
    t("stakes.resting_text", { name, round: table.round }),
    [
      [t("stakes.go_on"), "go_on", "primary"],
      [t("stakes.start_anew"), "give_up"],
    ],
  );
}
