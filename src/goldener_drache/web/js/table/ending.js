/** The scene of a game that is over: the standings, its biggest swing, and what to play next. */

/** @import { Swing, TableDocument as Table } from "../api/types.js" */
/** @import { Status } from "../game/stage.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Part } from "./scene.js" */

import { percent } from "../coach/advice.js";
import { saveRecord } from "../coach/save-record.js";
import { nameLabel } from "../game/seats.js";
import { endStatus } from "../game/status.js";
import { nameOf } from "../game/words.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, icon, link } from "../lib/widgets.js";
import { hidesNumbers } from "../players/playing.js";
import { face } from "../players/portrait.js";
import { hasPlayers, outcomeScene } from "./outcome.js";
import { wayBackButton } from "./seating.js";

/** @type {Part} */
export function over({ shown: table, swing, outcomes }, commands) {
  const { id, next_table, holds, is_host } = table;
  const winner = table.seats.find(({ seat }) => seat === table.winner);
  const plays = holds.length > 0 || is_host;
  return {
    ending: isConsoled(table) || !winner || winner.resigned ? "lost" : "won",
    tray: h(
      "div.outcome",
      null,
      standings(table),
      hasPlayers(table) && outcomeScene(table, outcomes),
      swing && !winner?.resigned && swingLink(table, swing),
    ),
    side: [],
    actions: [
      (next_table || plays) &&
        button(t(next_table ? "end.next" : "end.rematch"), () => commands.ending.rematch(false), {
          icon: "again",
          class: "primary",
        }),
      plays ? !next_table && shiftButton(table, commands) : wayBackButton(table, commands),
      link(t("end.review"), `#/replay/${id}`, { icon: "chart" }),
      button(t("end.record"), () => saveRecord(id), { icon: "download", bare: true }),
    ],
  };
}

/**
 * Whether the computer has beaten the people at this screen. Nobody wants fireworks for that.
 * @param {Table} table
 */
export function isConsoled({ winner, seats, holds }) {
  const won = winner && seats[winner - 1];
  return Boolean(won && holds.length > 0 && (won.kind === "bot" || won.resigned));
}

/**
 * After a loss to the computer, the line is about the best of the people at this screen.
 * @param {Table} table
 * @returns {Status}
 */
export function overStatus(table) {
  const { holds, winner, ending } = table;
  const line = endStatus(table, ending, holds);
  const best = ranked(table).find(({ seat, resigned }) => holds.includes(seat) && !resigned);
  if (
    ending !== "gold" ||
    !isConsoled(table) ||
    !winner ||
    !best?.flights ||
    table.seats[winner - 1].resigned
  )
    return line;
  return {
    seat: best.seat,
    text: t("end.lost", { name: nameOf(table, winner) }),
    detail: t("end.consolation", { count: best.flights }),
  };
}

/**
 * Whoever resigned comes last, however far the computer flew their dragon.
 * @param {Table} table
 */
function ranked({ seats, winner }) {
  const behind = (/** @type {Table["seats"][0]} */ { seat, flights }) =>
    seat === winner ? -1 : (flights ?? Number.MAX_SAFE_INTEGER);
  return [...seats].sort(
    (one, other) => Number(one.resigned) - Number(other.resigned) || behind(one) - behind(other),
  );
}

/** @param {Table} table */
function standings(table) {
  const rows = ranked(table).map(({ seat, flights, wins, resigned }) => {
    const won = seat === table.winner && !resigned;
    const toGo = flights ? t("end.to_go", { count: flights }) : "";
    const place = resigned ? t("end.resigned") : won ? t("end.winner") : toGo;
    return h(
      "li",
      { key: seat, class: won && "winner", "data-seat": seat },
      face(table, seat),
      nameLabel(table, seat, table.holds),
      h("span.place", null, place),
      wins > 0 &&
        !hidesNumbers(table) &&
        h(
          "span.score",
          { role: "img", "aria-label": t("seat.wins", { count: wins }) },
          icon("crown"),
          wins,
        ),
    );
  });
  return h("ol.standings", { "aria-label": t("end.standings") }, rows);
}

/**
 * A turn that someone at this screen threw away leads to their lessons. The review would show the
 * answer at that position, and the figures would tell what there is to find.
 * @param {Table} table
 * @param {Swing} swing
 */
function swingLink(table, swing) {
  const { index, round, mover } = swing;
  const isLesson = mover !== table.winner && table.holds.includes(mover);
  return h(
    "a.button.swing",
    { href: `#/replay/${table.id}${isLesson ? "" : `?at=${index - table.players}`}` },
    h(
      "span",
      null,
      h("strong", null, about(table, mover, "end.swing", { round })),
      " ",
      isLesson ? t("end.swing_lesson") : swingInWords(table, swing),
    ),
    icon("next"),
  );
}

/**
 * A proven win or loss is told in words, and not as a percentage.
 * @param {Table} table
 * @param {Swing} swing
 */
function swingInWords(table, { mover, before, after }) {
  const winner = table.winner ?? mover;
  if (after === 1) return t("end.swing_decided");
  if (before === 0) return about(table, winner, "end.swing_escape");
  const chances = { before: percent(before), after: percent(after) };
  return !hidesNumbers(table) && about(table, winner, "end.swing_chances", chances);
}

/**
 * The service offers either fewer cards for the winner, or cards back for some who lost.
 * @param {Table} table
 * @param {Commands} commands
 */
function shiftButton(table, commands) {
  const seats = table.rematch_shift.map(({ seat }) => seat);
  if (!seats.length) return null;
  const key = seats[0] === table.winner ? "end.shift_fewer" : "end.shift_more";
  const label = seats.length > 1 ? t("end.shift_others") : about(table, seats[0], key);
  return button(label, () => commands.ending.rematch(true), { class: "shift" });
}

/**
 * A message about a seat, which says "you" to someone who is alone at this screen.
 * @param {Table} table
 * @param {number} seat
 * @param {string} key
 * @param {Record<string, string | number>} [params]
 */
function about(table, seat, key, params) {
  const isOwn = table.holds.length === 1 && table.holds[0] === seat;
  return t(isOwn ? `${key}_own` : key, { ...params, name: nameOf(table, seat) });
}
