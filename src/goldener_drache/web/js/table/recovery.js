/** The ways to a seat from another browser: its private link, its code, or the table's approval. */

/** @import { SeatRequest, Sitter, TableDocument as Table } from "../api/types.js" */
/** @import { Dialog } from "../lib/dialog.js" */
/** @import { Visit } from "../types.js" */
/** @import { Commands } from "./commands.js" */
/** @import { State } from "./state.js" */

import { keepKey, keyFor } from "../api/keys.js";
import { call } from "../api/transport.js";
import { dragon, lookOf } from "../board/pieces.js";
import { nameOf, reason } from "../game/words.js";
import { h, render } from "../lib/dom.js";
import { listed, t } from "../lib/i18n.js";
import { report } from "../lib/notice.js";
import { inTheApp, shownCode } from "../lib/share.js";
import { button, link, page, submit, textField, toggle } from "../lib/widgets.js";
import { portraitButton } from "../players/portrait.js";
import { botButton } from "./seating.js";
import { sharing } from "./sharing.js";

/**
 * The screen of a private link. Messengers load links to preview them, so only a press takes the
 * seat, and the secret stays in the address until that has worked.
 * @param {Visit} visit
 * @param {string} secret
 */
export async function offerLinkedSeat({ root, id: table, signal }, secret) {
  const { held, host, ...linked } = await call("check_link", { table, secret });
  if (signal.aborted) return;
  const goThere = (/** @type {string} */ latest) => {
    for (const id of [table, latest]) keepKey(id, keyFor(table));
    location.replace(`#/table/${latest}`);
  };
  const claim = async () => goThere((await call("claim", { table, secret })).table);
  // The link has been used here, or was made here: there is nothing to move.
  if (held.some(({ seat }) => seat === linked.seat)) return goThere(linked.table);
  const called = (/** @type {Sitter} */ one) => one.name ?? t(`dragon.${one.look}`);
  const [name, names] = [called(linked), listed(held.map(called))];
  const card = h(
    "section.card.stack",
    null,
    held.length > 0 && h("p", null, h("strong", null, t("link.playing", { names }))),
    h("p.with-dragon", null, dragon(linked.look), t("link.text", { name })),
    held.length > 0 && h("p", null, t("link.shared", { name })),
    host && h("p", null, t("link.with_host")),
    h(
      "div.row",
      null,
      held.length > 0
        ? [
            button(t("link.too"), claim),
            button(t("link.back"), () => goThere(linked.table), { class: "primary" }),
          ]
        : [
            link(t("join.watch"), `#/table/${table}`),
            button(t("link.yes"), claim, { class: "primary" }),
          ],
    ),
    inTheApp(),
  );
  render(root, page(t("link.title"), null, card));
}

/**
 * @param {Commands} commands
 * @param {number} seat
 */
export async function openSeatLink(commands, seat) {
  const { is_host, holds } = commands.state.latest;
  let host = false;
  const shared = await sharing(() => commands.send("seat_link", { seat, host }));
  commands.dialog(
    "menu.move_seat",
    (_, dialog) => {
      const change = async (/** @type {boolean} */ wanted) => {
        host = wanted;
        await shared.renew(dialog).catch((error) => {
          host = !wanted;
          dialog.draw();
          report(error);
        });
      };
      return [
        h("p", null, t("invite.private")),
        // The host's rights go along with their last seat in any case.
        is_host && holds.length > 1 && toggle(t("link.take_host"), host, change),
        shared.scene(dialog),
      ];
    },
    ({ holds }) => holds.includes(seat),
  );
}

/** @param {Commands} commands */
export async function openCode(commands) {
  const { code } = await commands.send("seat_code", {});
  commands.dialog("code.title", () => [
    shownCode(code),
    h("p", null, t("code.text", { button: t("enter.game.title") })),
  ]);
}

/**
 * For someone whose seat is in another browser.
 * @param {Commands} commands
 */
export function openWayBack(commands) {
  let code = "";
  const change = (/** @type {string} */ typed) => {
    code = typed;
  };
  const enter = async (/** @type {Dialog} */ dialog) => {
    const table = await (await import("../screens/join.js")).takeSeat(commands.id, code);
    dialog.close();
    commands.goTo(table);
  };
  commands.dialog(
    "back.title",
    ({ latest: table }, dialog) => {
      const own = table.seat_requests.find(({ is_yours }) => is_yours);
      const people = table.seats.filter(({ kind, resigned }) => kind === "human" && !resigned);
      const ask = (/** @type {number} */ seat) => {
        keepKey(table.id);
        return commands.send("ask_for_seat", { seat });
      };
      const field = {
        autocapitalize: "characters",
        spellcheck: "false",
        maxlength: 40,
        required: true,
        "data-focus": true,
      };
      return [
        h(
          "form.stack",
          { onsubmit: submit(() => enter(dialog)) },
          textField(t("back.code"), code, change, field),
          h("p.muted", null, t("back.code_help")),
          h("button.button.primary", { type: "submit" }, t("back.enter")),
        ),
        table.is_over
          ? h("p", null, t("back.ask_later"))
          : h(
              "section.seat-options",
              null,
              h("p", { role: "status" }, own ? askedInWords(table, own) : t("back.ask")),
              own
                ? button(t("back.withdraw"), () => answer(commands, own, false))
                : people.map(({ seat }) =>
                    portraitButton(
                      lookOf(table, seat),
                      t("back.i_am", { name: nameOf(table, seat) }),
                      () => ask(seat),
                    ),
                  ),
            ),
      ];
    },
    ({ holds }) => !holds.length,
  );
}

/**
 * @param {Table} table
 * @param {SeatRequest} request this browser's own
 */
export function askedInWords(table, { seat, obstacle }) {
  const name = nameOf(table, seat);
  if (obstacle?.code === "seat_has_days") return t("slow.asked", { name, ...obstacle.params });
  return t(obstacle?.code === "seat_has_secrets" ? "back.asked_secrets" : "back.asked", { name });
}

/**
 * Others' requests for a seat, which the people at this screen should look at now. If the seat's
 * player is connected, only they are asked. A dialog must not use up a running clock.
 * @param {State} state
 */
export function requestsToAnswer({ latest, seat, clock }) {
  if (latest.is_over || (seat && clock)) return [];
  return latest.seat_requests.filter(
    ({ is_yours, obstacle }) => !is_yours && obstacle?.code !== "seat_in_use",
  );
}

/**
 * @param {Commands} commands
 * @param {SeatRequest} asked
 */
export function openRequest(commands, asked) {
  const { request, seat, obstacle } = asked;
  commands.dialog(
    "request.title",
    (state, dialog) => {
      const table = state.latest;
      const name = nameOf(table, seat);
      const hasSecrets = obstacle?.code === "seat_has_secrets";
      const needsBot = hasSecrets && !table.seats[seat - 1].stand_in;
      const advice = hasSecrets
        ? t(needsBot ? "request.secrets" : "request.playing", { name })
        : t(table.holds.includes(seat) ? "request.own" : "request.check", { name });
      const callBot = async () => {
        await commands.send("seat_bot", { seat });
        dialog.close();
      };
      const primary = { class: "primary" };
      const bot = needsBot && botButton(state, seat, t("menu.stand_in"), callBot, primary);
      return [
        h("p.with-dragon", null, dragon(lookOf(table, seat)), t("request.text", { name })),
        h("p", null, obstacle && !hasSecrets ? reason(table, obstacle) : advice),
        h(
          "div.row",
          null,
          button(t("request.no"), () => answer(commands, asked, false)),
          bot,
          obstacle && !bot && button(t("request.later"), () => dialog.close()),
          !obstacle && button(t("request.yes"), () => answer(commands, asked, true), primary),
        ),
      ];
    },
    (table) =>
      !table.is_over &&
      table.seat_requests.some(
        (now) => now.request === request && now.obstacle?.code === obstacle?.code,
      ),
  );
}

/**
 * @param {Commands} commands
 * @param {SeatRequest} asked
 * @param {boolean} approve
 */
function answer(commands, { request }, approve) {
  return commands.send("answer_request", { request, approve });
}
