/** The replay of a finished table. Its address is the link to share. */

/** @import { TableDocument as Table } from "../api/types.js" */
/** @import { Visit } from "../types.js" */
/** @import { State } from "./state.js" */

import { keepKey, keyFor } from "../api/keys.js";
import { Refused } from "../api/refusal.js";
import { call, offers, watch } from "../api/transport.js";
import { confirmed, Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { report } from "../lib/notice.js";
import { shareLink } from "../lib/share.js";
import { sound } from "../lib/sound.js";
import { button, link } from "../lib/widgets.js";
import { saveRecord } from "./save-record.js";
import { placeOf, ReplayScreen } from "./screen.js";
import { changed } from "./state.js";

/** @param {Visit} visit */
export async function open(visit) {
  const { id, signal } = visit;
  const [replay, table] = await Promise.all([
    call("replay", { table: id }),
    call("read_table", { table: id, screen: true }),
  ]);
  if (signal.aborted) return undefined;
  const links = (/** @type {State} */ state) => [
    offers("invitation", id) &&
      button(t("replay.share"), () => share(id, placeOf(state)), { icon: "link" }),
    button(t("replay.save"), () => saveRecord(id), { icon: "download" }),
    link(t("replay.table"), `#/table/${id}`, { icon: "again" }),
  ];
  const screen = new ReplayScreen(visit, replay, links, table);
  listenForRematch(table, signal);
  keepMissedWins(table, screen).catch(report);
  return () => screen.draw();
}

/**
 * The table's last screen does this too, but a player may have left before the game ended.
 * @param {Table} table
 * @param {ReplayScreen} screen
 */
async function keepMissedWins({ id, seats }, { store, signal }) {
  if (!seats.some(({ player }) => player)) return;
  const { puzzles } = await call("keep_missed_wins", { table: id }, { signal });
  store.update(changed, { puzzles });
}

/**
 * The others may begin the next game while this player looks back at the last, or just before.
 * @param {Table} table
 * @param {AbortSignal} signal
 */
function listenForRematch(table, signal) {
  const { id, seats, holds } = table;
  const others = seats.some(({ seat, kind }) => kind !== "bot" && !holds.includes(seat));
  if (!holds.length || !others) return;
  /** @type {string | null} */
  let offered = null;
  const news = (/** @type {Table} */ { next_table: next }) => {
    if (!next || next === offered) return;
    offered = next;
    keepKey(next, keyFor(id));
    offerRematch(next, signal).catch(report);
  };
  news(table);
  watch(table, { news, online() {}, gone() {} }, signal);
}

/**
 * @param {string} table
 * @param {AbortSignal} signal
 */
async function offerRematch(table, signal) {
  try {
    const { is_over, holds } = await call("read_table", { table, screen: true }, { signal });
    if (is_over || !holds.length) return;
  } catch (error) {
    if (error instanceof Refused && error.status === 404) return; // it has been deleted
    throw error;
  }
  sound("turn");
  if (await confirmed(t("event.rematch"), t("replay.rematch_text"), t("replay.rematch_go"))) {
    location.hash = `#/table/${table}`;
  }
}

/**
 * @param {string} table
 * @param {string} place
 */
async function share(table, place) {
  // The invitation has the address by which other devices reach this server.
  const { url, reachable } = await call("invitation", { table });
  new Dialog(
    () => t("replay.share"),
    () => [
      h("p", null, t(reachable ? "replay.share_text" : "replay.share_local")),
      shareLink(`${url.split("#")[0]}#/replay/${table}${place}`),
    ],
  );
}
