/** The table's menu: the position in words, the log, the seats, and ways to leave. */

/** @import { Seat } from "../types.js" */
/** @import { TableScreen } from "./screen.js" */

import { dragon } from "../board/pieces.js";
import { log } from "../game/log.js";
import { isAway } from "../game/seats.js";
import { boardInWords, fullName, nameOf, playedBy, seatInWords } from "../game/words.js";
import { confirmed, Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { report, reportUnloaded } from "../lib/notice.js";
import { openSettings } from "../lib/preferences.js";
import { button, link, select } from "../lib/widgets.js";
import { openInvitation, openSeatLink } from "./invite.js";

const STAND_IN = "casual";

/** @param {TableScreen} screen */
export function openMenu(screen) {
  screen.stopPeeking();
  new Dialog(
    () => t("menu.title"),
    (menu) => {
      const { table } = screen;
      return [
        h(
          "div.tiles",
          null,
          link(t("home"), "#/", { icon: "home" }),
          button(t("rules"), openRules, { icon: "book" }),
          button(t("settings.title"), openSettings, { icon: "settings" }),
          button(t("log.title"), () => openLog(screen), { icon: "list" }),
          button(t("menu.position"), () => openPosition(screen), { icon: "grid" }),
          button(t("invite.button"), () => openInvitation(screen), { icon: "link" }),
        ),
        !table.is_over && table.seats.map((seat) => seatOptions(screen, seat, menu)),
        table.is_host &&
          !table.is_over &&
          button(t("menu.abandon"), () => abandon(screen, menu), { icon: "trash" }),
      ];
    },
  );
}

/** In a dialog, so that the reader stays at the table and misses no question. */
function openRules() {
  return import("../teach/rules.js").then((rules) => rules.openInDialog()).catch(reportUnloaded);
}

/** @param {TableScreen} screen */
function openLog(screen) {
  new Dialog(
    () => t("log.title"),
    () => log(screen.table, screen.playback.events),
  );
}

/** @param {TableScreen} screen */
function openPosition(screen) {
  new Dialog(
    () => t("menu.position"),
    () => [
      screen.table.seats.map((seat) =>
        h("p.with-dragon", null, dragon(seat.seat), seatInWords(screen.table, seat)),
      ),
      h("p", null, boardInWords(screen.table.board.rows)),
    ],
  );
}

/**
 * @param {TableScreen} screen
 * @param {Seat} seat
 * @param {Dialog} menu
 */
function seatOptions(screen, seat, menu) {
  const { table, connection } = screen;
  const command = (/** @type {string} */ what, body = {}) =>
    connection.command(`/seats/${seat.seat}/${what}`, body);
  const handOver = async () => {
    // With no person left to wait for, the computer plays the game out within a second.
    const others = table.seats.some(
      (other) => other !== seat && other.kind !== "bot" && !other.stand_in,
    );
    if (
      others ||
      (await confirmed(t("menu.finish_title"), t("menu.finish_text"), t("menu.finish")))
    ) {
      await command("bot", { level: STAND_IN });
    }
  };
  const toBot = (/** @type {string} */ label) => button(label, handOver, { icon: "bot" });
  const awaited = table.phase === "setup" ? !seat.ready : table.to_act === seat.seat;
  const options = [];
  if (table.holds.includes(seat.seat) && !seat.resigned) {
    options.push(
      select(
        t("standing.title"),
        seat.standing ?? "ask",
        ["ask", "gains", "never"].map((answer) => [answer, t(`standing.${answer}`)]),
        (answer) => command("standing", { answer }).catch(report),
      ),
      button(t("menu.move_seat"), () => openSeatLink(screen, seat.seat), { icon: "phone" }),
      seat.stand_in
        ? button(t("menu.return"), () => command("return"), { icon: "person", key: "bot" })
        : toBot(t("menu.hand_over")),
      button(t("menu.resign"), () => resign(screen, seat, menu), { icon: "flag" }),
    );
  } else if (table.is_host && seat.kind !== "bot" && !seat.stand_in && (awaited || isAway(seat))) {
    options.push(toBot(t("menu.fill")));
  }
  if (table.is_host && !seat.ready && seat.kind !== "open") {
    options.push(button(t("menu.free"), () => command("free"), { icon: "plus" }));
  }
  const about = playedBy(seat) || (isAway(seat) && t("seat.away"));
  return (
    options.length > 0 &&
    h(
      "section.seat-options",
      { key: seat.seat, "data-seat": seat.seat },
      h(
        "h3.with-dragon",
        null,
        dragon(seat.seat),
        fullName(table, seat.seat),
        h("small", null, about),
      ),
      options,
    )
  );
}

/**
 * @param {TableScreen} screen
 * @param {Seat} seat
 * @param {Dialog} menu
 */
async function resign({ table, connection }, { seat }, menu) {
  const title = t("menu.resign_title", { name: nameOf(table, seat) });
  const text = t(table.players > 2 ? "menu.resign_bot" : "menu.resign_ends");
  if (!(await confirmed(title, text, t("menu.resign")))) return;
  await connection.command(`/seats/${seat}/resign`);
  menu.close();
}

/**
 * @param {TableScreen} screen
 * @param {Dialog} menu
 */
async function abandon({ connection }, menu) {
  if (!(await confirmed(t("menu.abandon"), t("menu.abandon_text"), t("menu.abandon")))) return;
  await connection.command("/abandon");
  menu.close();
}
