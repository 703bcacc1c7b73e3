/** Getting people to the table: the invitation, joining, and moving a seat to another device. */

/** @import { Table } from "../types.js" */
/** @import { TableScreen } from "./screen.js" */

import { keepKey, tableRequest } from "../lib/api.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { listed, t } from "../lib/i18n.js";
import { report } from "../lib/notice.js";
import { remember, setting } from "../lib/settings.js";
import { shareLink } from "../lib/share.js";
import { button, submit, textField } from "../lib/widgets.js";

/** @param {Table} table */
export function canInvite(table) {
  return !table.is_over && table.seats.some(({ kind }) => kind === "open");
}

/** @param {Table} table */
export function canJoin(table) {
  return canInvite(table) && !table.holds.length;
}

/**
 * On arrival a host is shown the invitation, and a guest is offered a seat.
 * @param {TableScreen} screen
 */
export function welcome(screen) {
  const { table } = screen;
  if (table.is_host && canInvite(table)) openInvitation(screen).catch(report);
  else if (canJoin(table)) openJoin(screen);
}

/** @param {TableScreen} screen */
export async function openInvitation(screen) {
  const { url, qr, reachable } = await tableRequest("GET", screen.id, "/invitation");
  const wasOpen = canInvite(screen.table);
  new Dialog(
    () => t(wasOpen ? "invite.title" : "invite.watch_title"),
    (dialog) => {
      if (wasOpen && !canInvite(screen.table)) queueMicrotask(() => dialog.close());
      const open = screen.table.seats.filter(({ kind }) => kind === "open").length;
      return [
        reachable ? h("p", null, t("invite.text")) : lanAdvice(),
        shareLink(url, reachable ? qr : null),
        open > 0 && h("p.muted", null, t("status.open_seats", { count: open })),
      ];
    },
  );
}

/**
 * @param {TableScreen} screen
 * @param {number} seat
 */
export async function openSeatLink(screen, seat) {
  const path = `/seats/${seat}/link`;
  const { url, qr, reachable } = await tableRequest("POST", screen.id, path, {});
  new Dialog(
    () => t("menu.move_seat"),
    (dialog) => {
      if (!screen.table.holds.includes(seat)) queueMicrotask(() => dialog.close());
      return [
        h("p", null, t("invite.private")),
        !reachable && lanAdvice(),
        shareLink(url, reachable ? qr : null),
      ];
    },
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

/** @param {TableScreen} screen */
export function openJoin(screen) {
  let name = setting("name");
  const join = submit(async () => {
    await screen.connection.command("/join", { name: name.trim() || null });
    remember("name", name.trim());
    keepKey(screen.id);
    dialog.close();
  });
  const dialog = new Dialog(
    () => t("join.title"),
    (self) => {
      if (!canInvite(screen.table)) queueMicrotask(() => self.close());
      const names = screen.table.seats.flatMap((seat) => (seat.name ? [seat.name] : []));
      const change = (/** @type {string} */ typed) => {
        name = typed;
      };
      return h(
        "form.stack",
        { onsubmit: join },
        names.length > 0 && h("p", null, t("join.with", { names: listed(names) })),
        textField(t("join.name"), name, change, { maxlength: 40, "data-focus": true }),
        h(
          "div.row",
          null,
          button(t("join.watch"), () => self.close()),
          h("button.button.primary", { type: "submit" }, t("join.yes")),
        ),
      );
    },
  );
}
