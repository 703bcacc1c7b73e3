/** The replay of a finished table. Its address is the link to share. */

/** @import { Seat, Table, Visit } from "../types.js" */

import { keepKey, keyFor, tableRequest } from "../lib/api.js";
import { confirmed, Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { report } from "../lib/notice.js";
import { shareLink } from "../lib/share.js";
import { button, link } from "../lib/widgets.js";
import { Connection } from "../table/connection.js";
import { ReplayScreen } from "./screen.js";

/** @param {Visit} visit */
export async function open(visit) {
  const { id } = visit;
  const replay = await tableRequest("GET", id, "/replay");
  if (visit.signal.aborted) return undefined;
  const screen = new ReplayScreen(visit, replay, () => [
    button(t("replay.share"), () => share(id), { icon: "link" }),
    link(t("replay.save"), `api/tables/${id}/record`, { icon: "download", download: true }),
    link(t("replay.table"), `#/table/${id}`, { icon: "again" }),
  ]);
  listenForRematch(visit).catch(report);
  return () => screen.draw();
}

/**
 * The others may begin the next game while this player looks back at the last.
 * @param {Visit} visit
 */
async function listenForRematch({ id, signal }) {
  const table = await tableRequest("GET", id, "?screen=true");
  const guests = table.seats.some(
    (/** @type {Seat} */ { seat, kind }) => kind !== "bot" && !table.holds.includes(seat),
  );
  if (signal.aborted || table.next_table || !table.holds.length || !guests) return;
  const asked = new AbortController();
  signal.addEventListener("abort", () => asked.abort());
  const news = async (/** @type {Table} */ { next_table: next }) => {
    if (!next) return;
    asked.abort();
    keepKey(next, keyFor(id));
    if (await confirmed(t("event.rematch"), t("replay.rematch_text"), t("replay.rematch_go"))) {
      location.hash = `#/table/${next}`;
    }
  };
  new Connection(table, asked.signal, { news, state: () => {}, gone: () => asked.abort() });
}

/** @param {string} id */
async function share(id) {
  // The invitation has the address by which other devices reach this server.
  const { url, reachable } = await tableRequest("GET", id, "/invitation");
  new Dialog(
    () => t("replay.share"),
    () => [
      h("p", null, t(reachable ? "replay.share_text" : "replay.share_local")),
      shareLink(url.replace("#/table/", "#/replay/")),
    ],
  );
}
