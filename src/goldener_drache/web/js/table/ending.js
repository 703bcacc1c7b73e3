/** The scene of a game that is over: the standings, a rival's last words, and what to play next. */

/** @import { TableDocument as Table } from "../api/types.js" */
/** @import { Status } from "../game/stage.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Part } from "./scene.js" */

import { saveRecord } from "../coach/save-record.js";
import { bubble } from "../game/narration.js";
import { nameLabel } from "../game/seats.js";
import { endStatus } from "../game/status.js";
import { nameOf } from "../game/words.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, icon, link } from "../lib/widgets.js";
import { hidesNumbers } from "../players/playing.js";
import { face } from "../players/portrait.js";
import { farewell } from "../rivals/voices.js";
import { hasPlayers, leadsOn, outcomeScene } from "./outcome.js";
import { wayBackButton } from "./seating.js";

/** @type {Part} */
export function over({ shown: table, outcomes }, commands) {
  const { id, next_table, holds, is_host } = table;
  const winner = table.seats.find(({ seat }) => seat === table.winner);
  const plays = holds.length > 0 || is_host;
  const said = holds.length > 0 && farewell(table);
  return {
    ending: isConsoled(table) || !winner || winner.resigned ? "lost" : "won",
    tray: h(
      "div.outcome",
      null,
      standings(table),
      said && bubble(table, said),
      hasPlayers(table) && outcomeScene(table, outcomes),
    ),
    side: [],
    actions: [
      (next_table || plays) &&
        button(t(next_table ? "end.next" : "end.rematch"), () => commands.ending.rematch(false), {
          icon: "again",
          class: !leadsOn(table, outcomes) && "primary",
        }),
      plays ? !next_table && shiftButton(table, commands) : wayBackButton(table, commands),
      link(t("end.review"), `#/replay/${id}`),
      button(t("save_record"), () => saveRecord(id)),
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
 * The service offers either fewer cards for the winner, or cards back for some who lost.
 * @param {Table} table
 * @param {Commands} commands
 */
function shiftButton(table, commands) {
  const seats = table.rematch_shift.map(({ seat }) => seat);
  if (!seats.length) return null;
  const isOwn = table.holds.length === 1 && table.holds[0] === seats[0];
  const key = `end.shift_${seats[0] === table.winner ? "fewer" : "more"}${isOwn ? "_own" : ""}`;
  const label = t(seats.length > 1 ? "end.shift_others" : key, { name: nameOf(table, seats[0]) });
  return button(label, () => commands.ending.rematch(true), { class: "shift" });
}
