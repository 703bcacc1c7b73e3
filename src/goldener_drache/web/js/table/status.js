/** The line that always says what is wanted now, and from whom. */

/** @import { TableScreen } from "./screen.js" */

import { isAway } from "../game/seats.js";
import { endStatus, playStatus } from "../game/status.js";
import { nameOf } from "../game/words.js";
import { listed, t } from "../lib/i18n.js";

/**
 * @param {TableScreen} screen
 * @returns {import("../game/stage.js").Status}
 */
export function status({ table, own, acting, connection }) {
  if (!connection.online) return { seat: null, text: t("offline"), detail: t("offline_detail") };
  if (table.is_over) return endStatus(table, table.ending, own);
  if (table.phase === "setup") {
    const late = table.seats.filter(({ ready, kind }) => !ready && kind !== "bot");
    const open = late.filter(({ kind }) => kind === "open").length;
    if (open) return { seat: null, text: t("status.open_seats", { count: open }) };
    const names = listed(late.map(({ seat }) => nameOf(table, seat)));
    const text = late.length ? t("status.others_set_up", { names }) : t("status.starting");
    return { seat: late[0]?.seat ?? null, text };
  }
  const line = playStatus(table, own, Boolean(acting));
  if (!table.holds.length && !table.question) line.detail = t("status.watching");
  if (table.waiting_for_engine) return { ...line, detail: t("status.engine") };
  if (table.to_act && !own.includes(table.to_act) && isAway(table.seats[table.to_act - 1])) {
    return { ...line, detail: t("status.away", { name: nameOf(table, table.to_act) }) };
  }
  return line;
}
