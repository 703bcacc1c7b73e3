/** Getting people to the table: the invitation, joining, and moving a seat to another device. */

/** @import { Table } from "../types.js" */
/** @import { Commands } from "./commands.js" */
/** @import { State } from "./state.js" */

import { keepKey } from "../api/keys.js";
import { h } from "../lib/dom.js";
import { listed, t } from "../lib/i18n.js";
import { report } from "../lib/notice.js";
import { offline } from "../lib/offline.js";
import { remember, setting } from "../lib/settings.js";
import { shareLink } from "../lib/share.js";
import { button, submit, textField } from "../lib/widgets.js";

/** @param {Table} table */
export function openSeats({ is_over, seats }) {
  return is_over ? 0 : seats.filter(({ kind }) => kind === "open").length;
}

/**
 * The buttons of a screen from which nothing is wanted.
 * @param {State} state
 * @param {Commands} commands
 */
export function seatingButtons({ shown: table }, commands) {
  const { holds, seats } = table;
  const handedOver = holds.filter((n) => seats[n - 1].stand_in && !seats[n - 1].resigned);
  return [
    handedOver.map((seat) =>
      button(t("menu.return"), () => commands.send("come_back", { seat }), {
        icon: "person",
        key: seat,
        class: "primary",
      }),
    ),
    openSeats(table) > 0 && [
      !holds.length && button(t("join.yes"), () => openJoin(commands), { icon: "person" }),
      button(t("invite.title"), () => openInvitation(commands), { icon: "link" }),
    ],
  ];
}

/**
 * On arrival a host is shown the invitation, and a guest is offered a seat.
 * @param {Commands} commands
 */
export function welcome(commands) {
  const { latest: table } = commands.state;
  if (!openSeats(table)) return;
  if (table.is_host) openInvitation(commands).catch(report);
  else openJoin(commands);
}

/** @param {Commands} commands */
export async function openInvitation(commands) {
  if (offline.app) return offline.app.explainServer();
  const toPlay = openSeats(commands.state.latest) > 0;
  const { url, qr, reachable } = await commands.send("invitation");
  commands.dialog(
    toPlay ? "invite.title" : "invite.watch_title",
    ({ latest }) => [
      reachable ? h("p", null, t("invite.text")) : lanAdvice(),
      shareLink(url, reachable ? qr : null),
      toPlay && h("p.muted", null, t("status.open_seats", { count: openSeats(latest) })),
    ],
    (table) => !toPlay || openSeats(table) > 0,
  );
}

/**
 * @param {Commands} commands
 * @param {number} seat
 */
export async function openSeatLink(commands, seat) {
  if (offline.app) return offline.app.explainServer();
  const { url, qr, reachable } = await commands.send("seat_link", { seat });
  commands.dialog(
    "menu.move_seat",
    () => [
      h("p", null, t("invite.private")),
      !reachable && lanAdvice(),
      shareLink(url, reachable ? qr : null),
    ],
    ({ holds }) => holds.includes(seat),
  );
}

function lanAdvice() {
  return h(
    "div.advice",
    null,
    h("p", null, t("invite.lan")),
    h("p", null, h("code", null, "scripts/play --lan"), " · ", h("code", null, "drache --lan")),
  );
}

/**
 * It closes once this browser has a seat, even if another tab took it.
 * @param {Commands} commands
 */
function openJoin(commands) {
  let name = setting("name");
  const change = (/** @type {string} */ typed) => {
    name = typed;
  };
  const join = submit(async () => {
    remember("name", name.trim());
    await commands.send("join", { name: name.trim() || null });
    keepKey(commands.id);
  });
  commands.dialog(
    "join.title",
    ({ latest: table }, dialog) => {
      const names = table.seats.flatMap((seat) => seat.name ?? []);
      const watch = button(t("join.watch"), () => dialog.close());
      if (!openSeats(table)) return [h("p", { role: "alert" }, t("join.too_late")), watch];
      return h(
        "form.stack",
        { onsubmit: join },
        names.length > 0 && h("p", null, t("join.with", { names: listed(names) })),
        textField(t("join.name"), name, change, { maxlength: 40, "data-focus": true }),
        h("div.row", null, watch, h("button.button.primary", { type: "submit" }, t("join.yes"))),
      );
    },
    ({ holds }) => !holds.length,
  );
}
