/** The replay of a finished table. Its address is the link to share. */

/** @import { Visit } from "../types.js" */

import { tableRequest } from "../lib/api.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shareLink } from "../lib/share.js";
import { button, link } from "../lib/widgets.js";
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
  return () => screen.draw();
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
