/** The page in place of a screen that cannot be shown, with the ways on from there. */

/** @import { RefusalDocument as Refusal } from "../api/types.js" */

import { refusalText } from "../api/refusal.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { offline } from "../lib/offline.js";
import { button, link, page } from "../lib/widgets.js";

/**
 * @param {Refusal} refusal
 * @param {string} table the id in the address
 */
export function failurePage(refusal, table) {
  const app = refusal.code === "unreachable" && offline.app;
  if (app) {
    // The app has no server to miss, so one of its files did not load. It tells the cause itself.
    app.mendPage();
    return page(t("failure"), null, button(t("try_again"), app.mendPage, { icon: "again" }));
  }
  const isGone = refusal.code === "no_such_table";
  const save = async () => (await import("../coach/save-record.js")).saveRecord(table);
  const ways = [
    refusal.code === "table_damaged" && button(t("save_record"), save, { icon: "download" }),
    isGone
      ? link(t("failure_leave"), "#/", { class: "primary" })
      : button(t("try_again"), () => location.reload(), { icon: "again" }),
  ];
  return page(
    t(isGone ? "failure_gone" : "failure"),
    null,
    h("section.card", null, h("p", null, refusalText(refusal)), ways),
  );
}
