/** The end of a game: the winner's banner and what to do next. */

/** @import { TableScreen } from "./screen.js" */

import { victory } from "../game/victory.js";
import { nameOf } from "../game/words.js";
import { t } from "../lib/i18n.js";
import { button, link } from "../lib/widgets.js";

/** @param {TableScreen} screen */
export function banner({ table }) {
  if (!table.winner) return null;
  const scored = table.seats.filter(({ wins }) => wins || table.players === 2);
  const score = scored.map(({ seat, wins }) => `${nameOf(table, seat)}\u00a0${wins}`);
  return victory(table, table.winner, t("end.score", { score: score.join(" · ") }));
}

/** @param {TableScreen} screen */
export function endActions(screen) {
  const { id, next_table, holds, is_host } = screen.table;
  const rematch = async () => {
    screen.goToRematch(next_table ?? (await screen.connection.command("/rematch")).id);
  };
  return [
    (next_table || holds.length > 0 || is_host) &&
      button(t(next_table ? "end.next" : "end.rematch"), rematch, {
        icon: "again",
        class: "primary",
      }),
    link(t("end.review"), `#/replay/${id}`, { icon: "chart" }),
    link(t("end.record"), `api/tables/${id}/record`, { icon: "download", download: true }),
  ];
}
