/** The table's menu: the position in words, the log, the seats, and ways to leave. */

/** @import { TableDocument as Table } from "../api/types.js" */
/** @import { Dialog } from "../lib/dialog.js" */
/** @import { Seat } from "../types.js" */
/** @import { Commands } from "./commands.js" */
/** @import { State } from "./state.js" */

import { offers } from "../api/transport.js";
import { lookOf } from "../board/pieces.js";
import { log } from "../game/log.js";
import { isAway } from "../game/seats.js";
import { boardInWords, fullName, nameOf, playedBy, seatInWords, shortName } from "../game/words.js";
import { confirmed } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { report, reportUnloaded } from "../lib/notice.js";
import { openSettings } from "../lib/preferences.js";
import { button, link, select, toggle } from "../lib/widgets.js";
import { face } from "../players/portrait.js";
import { botName } from "../players/rivals.js";
import { askToGiveUp } from "../players/stakes.js";
import { openCode, openRequest, openSeatLink } from "./recovery.js";
import { botButton, canInvite, openInvitation, standIn } from "./seating.js";
import { standingAnswers, stepIn } from "./slow.js";
import { botWait, canSitAround, peeked } from "./state.js";

/** @param {Commands} commands */
export function openMenu(commands) {
  commands.update(peeked, null);
  const openLog = () => commands.dialog("log.title", ({ shown, events }) => log(shown, events));
  const openPosition = () => commands.dialog("menu.position", position);
  commands.dialog("menu.title", (state, menu) => {
    const { shown: table } = state;
    const abandon = async () => {
      const title = t("menu.abandon");
      const who = await askToGiveUp(table, { title, text: t("menu.abandon_text"), yes: title });
      if (!who) return;
      await commands.send("abandon", who);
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
        canInvite(table) &&
          button(t("invite.button"), () => openInvitation(commands), { icon: "link" }),
      ),
      canSitAround(state) &&
        toggle(
          t("around.button"),
          state.tablet.flat,
          (on) => commands.sitAround(on),
          t("around.help"),
        ),
      (table.is_host || table.holds.length > 0) &&
        offers("seat_code", table.id) &&
        button(t("code.title"), () => openCode(commands), { icon: "phone" }),
      !table.is_over && [
        ownFirst(table).map((seat) =>
          seatSection(table, seat, seatOptions(state, seat, commands, menu)),
        ),
        table.is_host && !isDuel(table) && button(t("menu.abandon"), abandon, { icon: "trash" }),
      ],
    ];
  });
}

/**
 * Against one computer, stopping the game is the same as giving up.
 * @param {Table} table
 */
function isDuel({ seats, holds }) {
  return seats.length === 2 && holds.length > 0 && seats.some(({ kind }) => kind === "bot");
}

/** @param {Table} table */
function ownFirst({ seats, holds }) {
  const own = seats.filter(({ seat }) => holds.includes(seat));
  return [...own, ...seats.filter((seat) => !own.includes(seat))];
}

/** In a dialog, so that the reader stays at the table and misses no question. */
function openRules() {
  return import("../teach/rules.js").then((rules) => rules.openInDialog()).catch(reportUnloaded);
}

/** @param {State} state */
function position({ shown: table }) {
  return [
    table.seats.map((seat) =>
      h("p.with-dragon", null, face(table, seat.seat), seatInWords(table, seat)),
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
  const about = playedBy(seat) || (isAway(table, seat) && t("seat.away"));
  const name = [face(table, seat.seat), fullName(table, seat.seat)];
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
 * @param {State} state
 * @param {Seat} one
 * @param {Commands} commands
 * @param {Dialog} menu
 */
function seatOptions(state, one, commands, menu) {
  const { shown: table, events } = state;
  const { seat } = one;
  const name = nameOf(table, seat);
  const send = (/** @type {"come_back" | "free_seat"} */ what) => commands.send(what, { seat });
  const resign = async () => {
    const text = t(table.resigning_ends ? "menu.resign_ends" : "menu.resign_bot");
    const words = { title: t("menu.resign_title", { name }), text, yes: t("menu.resign") };
    if (!(await askToGiveUp(table, words, [seat]))) return;
    await commands.send("resign", { seat });
    menu.close();
  };
  const free = async () => {
    const asking = () =>
      confirmed(t("menu.free_title", { name }), t("menu.free_text", { name }), t("menu.free_yes"));
    if (one.kind === "bot" || (await asking())) await send("free_seat");
  };
  const isOwn = table.holds.includes(seat);
  const plays = table.is_host || table.holds.length > 0;
  const awaited = table.phase === "setup" ? !one.ready : table.to_act === seat;
  const missed = one.kind !== "bot" && !one.stand_in && (awaited || isAway(table, one));
  // A slow game says nothing of stepping in until that is allowed.
  const isSlow = table.pace === "slow" && one.kind === "human" && !isOwn;
  const isKept = table.pace === "slow" && botWait(state, seat, Date.now()) !== 0;
  const fill = () => (isSlow ? stepIn : standIn)(commands, seat);
  const began = events.findLast((event) => event.kind === "stand_in" && event.seat === seat);
  const imposed = one.stand_in && !one.resigned && began && "by_host" in began && began.by_host;
  const returning = (/** @type {string} */ label) =>
    button(label, () => send("come_back"), { icon: "person" });
  const asked = table.seat_requests.find((request) => request.seat === seat && !request.is_yours);
  const { former } = one;
  const colour = t(`dragon.${lookOf(table, seat)}`);
  return [
    asked && button(t("request.title"), () => openRequest(commands, asked), { class: "primary" }),
    isOwn && !one.resigned
      ? [
          !table.options.as_in_box &&
            select(
              t("standing.title"),
              one.standing ?? "ask",
              standingAnswers(one).map((answer) => [answer, t(`standing.${answer}`)]),
              (answer) =>
                commands
                  .send("set_standing", { seat, answer: /** @type {"ask"} */ (answer) })
                  .catch(report),
            ),
          offers("seat_link", table.id) &&
            button(t("menu.move_seat"), () => openSeatLink(commands, seat), { icon: "phone" }),
          one.stand_in
            ? returning(t("menu.return"))
            : button(t("menu.hand_over"), () => standIn(commands, seat), {
                icon: "bot",
                key: "person",
              }),
          button(t("menu.resign"), resign, { icon: "flag" }),
        ]
      : plays && [
          missed && !isKept && botButton(state, seat, t("menu.fill"), fill, { icon: "bot" }),
          imposed && returning(t("menu.give_back", { name })),
          one.level && one.stand_in && returning(t("menu.retry", { name: botName(one.level) })),
        ],
    former?.can_return &&
      returning(
        former.is_you
          ? t("menu.return")
          : t("menu.give_back", { name: former.name ? shortName(former.name) : colour }),
      ),
    table.is_host &&
      offers("free_seat", table.id) &&
      !one.ready &&
      one.kind !== "open" &&
      !(isSlow && isKept) &&
      !(isOwn && table.holds.length === 1) &&
      button(t("menu.free"), free, { icon: "plus" }),
  ].flat();
}
