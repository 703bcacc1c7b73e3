/** The table's menu: the position in words, the log, the seats, and ways to leave. */

/** @import { Dialog } from "../lib/dialog.js" */
/** @import { Seat, Table } from "../types.js" */
/** @import { Commands } from "./commands.js" */
/** @import { State } from "./state.js" */

import { dragon, lookOf } from "../board/pieces.js";
import { log } from "../game/log.js";
import { isAway } from "../game/seats.js";
import { boardInWords, fullName, nameOf, playedBy, seatInWords } from "../game/words.js";
import { confirmed } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { report, reportUnloaded } from "../lib/notice.js";
import { openSettings } from "../lib/preferences.js";
import { button, link, select } from "../lib/widgets.js";
import { openInvitation, openSeatLink } from "./seating.js";

/** @param {Commands} commands */
export function openMenu(commands) {
  const openLog = () => commands.dialog("log.title", ({ shown, events }) => log(shown, events));
  const openPosition = () => commands.dialog("menu.position", position);
  commands.dialog("menu.title", ({ shown: table }, menu) => {
    const abandon = async () => {
      if (!(await confirmed(t("menu.abandon"), t("menu.abandon_text"), t("menu.abandon")))) return;
      await commands.send("abandon");
      menu.close();
    };
    return [
      h(
        "div.tiles",
        null,
        link(t("home"), "#/", { icon: "home" }),
        button(t("rules"), openRules, { icon: "book" }),
        button(t("settings.title"), openSettings, { icon: "settings" }),
        button(t("log.title"), openLog, { icon: "list" }),
        button(t("menu.position"), openPosition, { icon: "grid" }),
        button(t("invite.button"), () => openInvitation(commands), { icon: "link" }),
      ),
      !table.is_over && [
        table.seats.map((seat) =>
          seatSection(table, seat, seatOptions(table, seat, commands, menu)),
        ),
        table.is_host && button(t("menu.abandon"), abandon, { icon: "trash" }),
      ],
    ];
  });
}

/** In a dialog, so that the reader stays at the table and misses no question. */
function openRules() {
  return import("../teach/rules.js").then((rules) => rules.openInDialog()).catch(reportUnloaded);
}

/** @param {State} state */
function position({ shown: table }) {
  return [
    table.seats.map((seat) =>
      h("p.with-dragon", null, dragon(lookOf(table, seat.seat)), seatInWords(table, seat)),
    ),
    h("p", null, boardInWords(table.board.rows)),
  ];
}

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {unknown[]} options
 */
function seatSection(table, seat, options) {
  const about = playedBy(seat) || (isAway(seat) && t("seat.away"));
  const name = [dragon(lookOf(table, seat.seat)), fullName(table, seat.seat)];
  return (
    options.some(Boolean) &&
    h(
      "section.seat-options",
      { key: seat.seat, "data-seat": seat.seat },
      h("h3.with-dragon", null, name, h("small", null, about)),
      options,
    )
  );
}

/**
 * @param {Table} table
 * @param {Seat} one
 * @param {Commands} commands
 * @param {Dialog} menu
 */
function seatOptions(table, one, commands, menu) {
  const { seat } = one;
  const name = nameOf(table, seat);
  const handOver = async () => {
    // With no person left to wait for, the computer plays the game out within a second.
    const others = table.seats.some(
      (other) => other !== one && other.kind !== "bot" && !other.stand_in,
    );
    if (
      others ||
      (await confirmed(t("menu.finish_title"), t("menu.finish_text"), t("menu.finish")))
    ) {
      await commands.send("seat_bot", { seat });
    }
  };
  const resign = async () => {
    const text = t(table.players > 2 ? "menu.resign_bot" : "menu.resign_ends");
    if (!(await confirmed(t("menu.resign_title", { name }), text, t("menu.resign")))) return;
    await commands.send("resign", { seat });
    menu.close();
  };
  const free =
    table.is_host &&
    !one.ready &&
    one.kind !== "open" &&
    button(t("menu.free"), () => commands.send("free_seat", { seat }), { icon: "plus" });
  if (table.holds.includes(seat) && !one.resigned) {
    return [
      select(
        t("standing.title"),
        one.standing ?? "ask",
        ["ask", "gains", "never"].map((answer) => [answer, t(`standing.${answer}`)]),
        (answer) => commands.send("set_standing", { seat, answer }).catch(report),
      ),
      button(t("menu.move_seat"), () => openSeatLink(commands, seat), { icon: "phone" }),
      one.stand_in
        ? button(t("menu.return"), () => commands.send("come_back", { seat }), { icon: "person" })
        : button(t("menu.hand_over"), handOver, { icon: "bot", key: "person" }),
      button(t("menu.resign"), resign, { icon: "flag" }),
      free,
    ];
  }
  const awaited = table.phase === "setup" ? !one.ready : table.to_act === seat;
  const missed = one.kind !== "bot" && !one.stand_in && (awaited || isAway(one));
  return [table.is_host && missed && button(t("menu.fill"), handOver, { icon: "bot" }), free];
}
